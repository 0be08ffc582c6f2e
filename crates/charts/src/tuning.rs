//! A search's choices: the tuned metric against the one that it is traded for.

use gridloom_schema::report::{Choice, TuningReport};

use crate::legend::Entry;
use crate::plot::{Axis, Plot, Scale};
use crate::{Anchor, Ink, Label, Point, Scene};

fn position(choice: &Choice) -> (f64, f64) {
    (choice.metrics[1].value, choice.metrics[0].value)
}

/// The ends of the tuned metric's interval, in its own unit.
fn doubt(choice: &Choice) -> Option<[f64; 2]> {
    let goal = choice.metrics[0];
    goal.interval.map(|(low, high)| [low * goal.baseline, high * goal.baseline])
}

/// Draws a point for each choice, and returns where each lies. `chosen` gets a ring.
pub fn front(report: &TuningReport, chosen: usize) -> (Scene<'static>, Vec<Point>) {
    let tune = report.scenario.tune.clone().unwrap_or_default();
    let (goal, rival) = (tune.metric, tune.rival());
    let choices = &report.choices;
    let limit = tune.limits.iter().find(|limit| limit.metric == rival).zip(choices.first());
    let bound = limit.map(|(limit, baseline)| limit.bound(baseline.metrics[1].value));

    let across = choices.iter().map(|choice| position(choice).0).chain(bound);
    let mut heights: Vec<f64> = choices.iter().map(|choice| position(choice).1).collect();
    heights.extend(choices.iter().filter_map(doubt).flatten());
    let part = if report.is_final() { "held out" } else { "in the search" };
    let x = Axis::new(rival.label(), Scale::of(rival.unit()), across);
    let y =
        Axis::new(&format!("{}, {part}", goal.label()), Scale::of(goal.unit()), heights.clone());
    let mut entries = vec![Entry::swatch(Ink::Busy, "within the limits")];
    entries.push(Entry::swatch(Ink::Queue, "past a limit"));
    let mut plot = Plot::new(x, y, &entries, 60.0);

    if let Some(bound) = bound {
        let lowest = heights.iter().copied().fold(f64::MAX, f64::min);
        let highest = heights.iter().copied().fold(0.0, f64::max);
        plot.line([(bound, lowest), (bound, highest)], Ink::Queue, 1.0);
    }
    for choice in choices {
        if let Some(ends) = doubt(choice) {
            plot.line(ends.map(|end| (position(choice).0, end)), Ink::BusyFill, 2.0);
        }
    }
    if let Some(choice) = choices.get(chosen) {
        plot.dot(position(choice), 8.5, Ink::Text);
        plot.dot(position(choice), 6.5, Ink::Paper);
    }
    for choice in choices {
        plot.dot(position(choice), 4.0, if choice.keeps_limits { Ink::Busy } else { Ink::Queue });
    }
    let places: Vec<Point> = choices.iter().map(|choice| plot.at(position(choice))).collect();
    let mut scene =
        plot.finish(&format!("{} against {}", goal.label(), rival.label().to_lowercase()));
    scene.shapes.extend(names(choices, &places).map(Into::into));
    (scene, places)
}

/// Each name stands to the right of its point. One that would cover an earlier name moves up.
fn names(choices: &[Choice], places: &[Point]) -> impl Iterator<Item = Label> {
    let mut labels: Vec<Label> = Vec::new();
    for (choice, &(x, y)) in choices.iter().zip(places) {
        let mut label = Label::new(&choice.name, (x + 11.0, y), Anchor::Start);
        while labels.iter().any(|earlier| overlap(earlier, &label)) {
            label.y -= Label::SIZE / 2.0;
        }
        labels.push(label);
    }
    labels.into_iter()
}

fn overlap(a: &Label, b: &Label) -> bool {
    let right = |label: &Label| label.x + Label::width_of(&label.text);
    a.x < right(b) && b.x < right(a) && (a.y - b.y).abs() < Label::SIZE
}
