//! An optimiser's convergence and front, and a calibration's means.

use gridloom_schema::Metric;
use gridloom_schema::report::{Analysis, LevelMean, Optimization, Run, Standing};

use crate::legend::Entry;
use crate::plot::{Axis, Plot, ReferenceLine, Scale};
use crate::{Ink, Point, Scene};

/// A figure that an optimiser tracks as it searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Owa,
    Makespan,
    MeanTurnaround,
}

impl Objective {
    fn metric(self) -> Metric {
        match self {
            Self::Owa => Metric::Owa,
            Self::Makespan => Metric::Makespan,
            Self::MeanTurnaround => Metric::MeanTurnaround,
        }
    }

    fn value_in(self, standing: Standing) -> f64 {
        match self {
            Self::Owa => standing.owa,
            Self::Makespan => standing.makespan,
            Self::MeanTurnaround => standing.mean_turnaround,
        }
    }
}

/// The best value so far against the evaluations. It is scored on actual run times, as the `heuristics` are.
pub fn convergence(
    search: &Optimization,
    heuristics: &[Run],
    objective: Objective,
) -> Scene<'static> {
    let metric = objective.metric();
    let mut staircase: Vec<(f64, f64)> = Vec::new();
    for milestone in &search.convergence {
        let evaluations = f64::from(milestone.evaluations);
        if let Some(&(_, earlier_best)) = staircase.last() {
            staircase.push((evaluations, earlier_best));
        }
        staircase.push((evaluations, objective.value_in(milestone.actual)));
    }

    let mut references = Vec::new();
    for run in heuristics {
        if let Some(value) = run.metric(metric) {
            let name = run.strategy.to_string().replace("-EASY", "");
            references.push(ReferenceLine { value, name, ink: Ink::FaintText });
        }
    }
    let bound = objective.value_in(search.lower_bound);
    references.push(ReferenceLine { value: bound, name: "Lower bound".into(), ink: Ink::Queue });

    let bests = staircase.iter().map(|&(_, best)| best);
    let values = bests.chain(references.iter().map(|line| line.value));
    let x = Axis::new("Evaluations", Scale::Logarithmic, [search.evaluations.into()]);
    let y = Axis::new(metric.label(), Scale::of(metric.unit()), values);
    let entries = [Entry::swatch(Ink::Busy, "best so far, on actual run times")];
    let mut plot = Plot::new(x, y, &entries, 76.0);
    plot.reference_lines(references);
    if let Some(&last) = staircase.last() {
        plot.dot(last, 3.5, Ink::Busy);
    }
    plot.line(staircase, Ink::Busy, 2.0);
    plot.finish("Convergence")
}

/// Draws the Pareto front as the optimiser believed it to be, and returns where each of its points lies.
pub fn front(search: &Optimization, chosen: Option<usize>) -> (Scene<'static>, Vec<Point>) {
    let standings = || search.front.iter().map(|point| point.believed);
    let beliefs_held =
        search.convergence.iter().all(|milestone| milestone.believed == milestone.actual);
    let caveat = if beliefs_held { "" } else { ", as believed" };
    let axis = |objective: Objective| {
        let metric = objective.metric();
        let values = standings().map(|standing| objective.value_in(standing));
        Axis::new(&format!("{}{caveat}", metric.label()), Scale::of(metric.unit()), values)
    };
    let mut entries = vec![Entry::swatch(Ink::Queue, format!("least OWA: point {}", search.best))];
    if let Some(chosen) = chosen {
        entries.push(Entry::Frame(Ink::Text, format!("charted: point {chosen}")));
    }
    let mut plot =
        Plot::new(axis(Objective::Makespan), axis(Objective::MeanTurnaround), &entries, 12.0);

    let points: Vec<(f64, f64)> =
        standings().map(|standing| (standing.makespan, standing.mean_turnaround)).collect();
    plot.line(points.iter().copied(), Ink::BusyFill, 2.0);
    for &point in &points {
        plot.dot(point, 4.0, Ink::Busy);
    }
    if let Some(chosen) = chosen {
        // Three discs, one on another, make a ring around the point.
        plot.dot(points[chosen], 8.5, Ink::Text);
        plot.dot(points[chosen], 6.5, Ink::Paper);
        plot.dot(points[chosen], 4.0, Ink::Busy);
    }
    plot.dot(points[search.best], 4.5, Ink::Queue);
    let places = points.iter().map(|&point| plot.at(point)).collect();
    (plot.finish("Pareto front"), places)
}

/// The point of a front that a click means: the nearest. Where several look like one, each click takes the next.
pub fn point_near(places: &[Point], click: Point, chosen: Option<usize>) -> Option<usize> {
    const LOOKS_THE_SAME: f64 = 1.5;
    let distance = |(x, y): Point, (other_x, other_y): Point| libm::hypot(x - other_x, y - other_y);
    let from_click = |&index: &usize| distance(places[index], click);
    let nearest = (0..places.len()).min_by(|a, b| from_click(a).total_cmp(&from_click(b)))?;
    let is_alike = |&index: &usize| distance(places[index], places[nearest]) < LOOKS_THE_SAME;
    let alike: Vec<usize> = (0..places.len()).filter(is_alike).collect();
    match alike.iter().position(|&index| Some(index) == chosen) {
        Some(place) => Some(alike[(place + 1) % alike.len()]),
        None => Some(nearest),
    }
}

/// Each operator's mean, with its 95% interval.
pub fn level_means(analysis: &Analysis) -> Scene<'static> {
    const CAP_REACH: f64 = 0.12;
    let levels = || analysis.crossovers.iter().chain(&analysis.mutations);
    let names = levels().map(|level| level.level.replace("Queue_", "")).collect();
    let title = format!("{}: % above the best", analysis.metric.label());
    let x = Axis::new("Means, with 95% intervals", Scale::Names(names), []);
    let y = Axis::new(&title, Scale::Number, levels().flat_map(interval));
    let entries = [Entry::swatch(Ink::Busy, "crossover"), Entry::swatch(Ink::Queue, "mutation")];
    let mut plot = Plot::new(x, y, &entries, 0.0);

    for (index, level) in levels().enumerate() {
        let ink = if index < analysis.crossovers.len() { Ink::Busy } else { Ink::Queue };
        let x = index as f64;
        let [low, high] = interval(level);
        plot.line([(x, low), (x, high)], ink, 1.5);
        for end in [low, high] {
            plot.line([(x - CAP_REACH, end), (x + CAP_REACH, end)], ink, 1.5);
        }
        plot.dot((x, level.mean), 3.5, ink);
    }
    plot.finish(&title)
}

fn interval(level: &LevelMean) -> [f64; 2] {
    let margin = level.margin.unwrap_or(0.0);
    [level.mean - margin, level.mean + margin]
}
