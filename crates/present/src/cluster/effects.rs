//! What a what-if changes, and for whom.

use gridloom_base::text::{count, counted, duration, percent};
use gridloom_base::{Named, Unit};
use gridloom_schema::Metric;
use gridloom_schema::report::{Effect, EffectBreakdown, GroupEffect, WhatIfEffect};
use gridloom_schema::scenario::Grouping;

use super::signed;
use crate::log::grouping_label;
use crate::{Cell, Datum, Heading, Table};

/// Of the groups of one kind that gain, or that lose, a sentence names this many.
const GROUPS_NAMED: usize = 3;
const INTERVAL: &str = "The true change lies here with 95% confidence, as far as the scheduler's own timing goes. \
    It says nothing of how well the model fits the site.";

/// Words the effect on the mean wait. It reads all of `what_if` but its sentence.
pub fn effect_sentence(what_if: &WhatIfEffect) -> String {
    let mean_wait = what_if.metrics.iter().find(|figure| figure.metric == Metric::MeanWait);
    let mut sentences = vec![match mean_wait {
        Some(figure) => mean_wait_sentence(figure.effect),
        None => "No job runs both with this change and without it.".into(),
    }];
    if what_if.lost_jobs > 0 {
        sentences.push(format!("{} can no longer run.", counted(what_if.lost_jobs, "job")));
    }
    if what_if.gained_jobs > 0 {
        sentences.push(format!("{} can run only now.", counted(what_if.gained_jobs, "job")));
    }
    if what_if.lost_jobs + what_if.gained_jobs > 0 && mean_wait.is_some() {
        let compared = count(what_if.compared_jobs);
        sentences.push(format!("The waits are of the {compared} that run either way."));
    }
    if what_if.lost_jobs > 0 && mean_wait.is_some() {
        sentences.push("They have less to compete with, which flatters the change.".into());
    }
    sentences.join(" ")
}

fn mean_wait_sentence(effect: Effect) -> String {
    let before = duration(effect.baseline);
    let after = duration(effect.changed);
    let Some((low, high)) = effect.interval else {
        return format!(
            "The mean wait goes from {before} to {after}. One repeat cannot tell that from chance."
        );
    };
    if (low, high) == (0.0, 0.0) {
        return format!("The mean wait stays at {before} in every repeat.");
    }
    let interval = format!("95% interval {}", interval_text(Unit::Seconds, (low, high)));
    if !effect.is_clear() {
        return format!(
            "The mean wait shows no clear change: from {before} to {after} ({interval})."
        );
    }
    let verb = if effect.difference() < 0.0 { "falls" } else { "rises" };
    let share = if effect.baseline > 0.0 {
        format!(" by {},", percent(effect.difference().abs() / effect.baseline))
    } else {
        String::new()
    };
    format!("The mean wait {verb}{share} from {before} to {after} ({interval}).")
}

fn interval_text(unit: Unit, (low, high): (f64, f64)) -> String {
    format!("{} to {}", signed(unit, low), signed(unit, high))
}

/// Each main metric without the change and with it.
pub fn effect_table(what_if: &WhatIfEffect) -> Table {
    let mut table = Table::new(["Metric"]);
    table.headings.extend(effect_headings());
    for figure in &what_if.metrics {
        let name = Cell::term(figure.metric.label(), figure.metric.summary());
        table.push(name, effect_cells(figure.metric.unit(), figure.effect));
    }
    table
}

/// Each group's mean wait without the change and with it.
pub fn group_effect_table(breakdown: &EffectBreakdown) -> Table {
    let mut table = Table::new([grouping_label(breakdown.by), "Jobs"]);
    table.headings.extend(effect_headings());
    for group in &breakdown.groups {
        let waits = effect_cells(Unit::Seconds, group.mean_wait);
        table.push(&group.name, [Cell::count(group.jobs)].into_iter().chain(waits));
    }
    table
}

fn effect_headings() -> [Heading; 4] {
    let interval = Heading::from("95% interval").explained(INTERVAL).saved_as(["From", "To"]);
    ["Baseline".into(), "What-if".into(), "Change".into(), interval]
}

fn effect_cells(unit: Unit, effect: Effect) -> [Cell; 4] {
    let interval = match effect.interval {
        Some((low, high)) => {
            let data = [low, high].map(|end| Datum::Number(Some(end)));
            Cell::new(interval_text(unit, (low, high)), data)
        }
        None => Cell::new("–", [Datum::Number(None), Datum::Number(None)]),
    };
    [
        Cell::figure(unit, effect.baseline),
        Cell::figure(unit, effect.changed),
        Cell::formatted(effect.difference(), |difference| signed(unit, difference)),
        interval,
    ]
}

/// Says who gains and who loses. Only a group whose interval leaves out 0 is named.
pub fn movers_lines(what_if: &WhatIfEffect) -> Vec<String> {
    if what_if.metrics.iter().all(|figure| figure.effect.interval.is_none()) {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for (heading, sign) in [("Who gains", -1.0), ("Who loses", 1.0)] {
        let lines_before = lines.len();
        for breakdown in &what_if.groups {
            let by = match breakdown.by {
                Grouping::Width => "CPUs",
                Grouping::Qos => "QOS",
                other => other.name(),
            };
            lines.extend(
                most_moved(breakdown, sign).map(|named| format!("{heading}, by {by}: {named}.")),
            );
        }
        if lines.len() == lines_before {
            lines.push(format!("{heading}: no group, beyond chance."));
        }
    }
    lines
}

/// Names the groups whose mean wait clearly moves furthest in the direction of `sign`.
fn most_moved(breakdown: &EffectBreakdown, sign: f64) -> Option<String> {
    // A single group only repeats the main sentence. Users are kept, so that a clear change always names someone.
    if breakdown.groups.len() < 2 && breakdown.by != Grouping::User {
        return None;
    }
    let distance = |group: &GroupEffect| sign * group.mean_wait.difference();
    let has_moved = |group: &&GroupEffect| group.mean_wait.is_clear() && distance(group) > 0.0;
    let mut moved: Vec<&GroupEffect> = breakdown.groups.iter().filter(has_moved).collect();
    moved.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    let describe = |group: &&GroupEffect| {
        format!("{} ({})", group.name, signed(Unit::Seconds, group.mean_wait.difference()))
    };
    let named: Vec<String> = moved.iter().take(GROUPS_NAMED).map(describe).collect();
    match moved.len() - named.len() {
        _ if named.is_empty() => None,
        0 => Some(named.join(", ")),
        others => Some(format!("{} and {} more", named.join(", "), count(others as u64))),
    }
}
