//! A search for better settings, in words and tables.

use gridloom_base::text::{count, counted, duration, percent};
use gridloom_base::{Named, Unit};
use gridloom_schema::report::{Advice, Choice, EffectBreakdown, GroupEffect, Paired, TuningReport};
use gridloom_schema::scenario::{Grouping, Limit};

use crate::log::grouping_label;
use crate::{Cell, Datum, Heading, Table};

/// Of the groups of one kind that lose, a sentence names this many.
const GROUPS_NAMED: usize = 3;
const INTERVAL: &str = "The ratio lies here with 95% confidence, judging by how it differs between ten stretches \
    of the held-out part.";
const SEEN: &str = "The ratio on the part that the search saw. It tends to flatter.";

/// Writes a ratio as `0.42×`.
pub fn factor(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

fn interval_text((low, high): (f64, f64)) -> String {
    format!("{low:.2} to {high:.2}")
}

/// Says how the log was split, and how much was tried.
pub fn summary(report: &TuningReport) -> String {
    format!(
        "Tried {} in {}, on the first {} jobs ({}). The last {} ({}) were held out.",
        counted(report.candidates, "candidate"),
        counted(report.evaluations, "evaluation"),
        count(report.tuned_on.jobs),
        duration(report.tuned_on.seconds),
        count(report.held_out.jobs),
        duration(report.held_out.seconds)
    )
}

/// Says how far a search has come.
pub fn stage(report: &TuningReport) -> String {
    format!("{} of {} evaluations", count(report.evaluations), count(report.budget()))
}

/// The choice's name, with that of its strategy or preset if it has one.
pub fn title(choice: &Choice) -> String {
    if choice.known_as.is_empty() {
        return choice.name.clone();
    }
    format!("{} ({})", choice.name, choice.known_as)
}

/// Says what to do, and why. Until the search has ended, it gives the best so far.
pub fn verdict(report: &TuningReport) -> String {
    let Some(winner) = report.choices.get(report.winner) else {
        return "The baseline is being replayed.".into();
    };
    let goal = winner.metrics[0];
    match report.advice {
        Advice::Searching if report.winner == 0 => "Nothing has beaten the baseline so far.".into(),
        Advice::Searching => format!(
            "The best so far has {} and {}, on the part that the search sees.",
            of_baseline(goal),
            of_baseline(winner.metrics[1])
        ),
        Advice::Adopt => format!(
            "The winner is clearly better on jobs that the search never saw. {} {}",
            change(goal),
            change(winner.metrics[1])
        ),
        Advice::NothingBetter => {
            "Keep what you have: the search found nothing better that keeps the limits.".into()
        }
        Advice::Unclear => format!(
            "Keep what you have: the winner shows no clear gain on jobs that the search never saw. {}",
            change(goal)
        ),
        Advice::BreaksLimit => format!(
            "Keep what you have: on jobs that the search never saw, the winner {}. {}",
            breach(report, winner),
            change(goal)
        ),
    }
}

fn of_baseline(figure: Paired) -> String {
    format!("{} the baseline's {}", factor(figure.ratio), figure.metric.label().to_lowercase())
}

fn change(Paired { metric, baseline, value, ratio, interval }: Paired) -> String {
    let doubt = interval.map(|ends| format!(", 95% interval {}", interval_text(ends)));
    format!(
        "The {} goes from {} to {} ({}{}).",
        metric.label().to_lowercase(),
        metric.show(Some(baseline)),
        metric.show(Some(value)),
        factor(ratio),
        doubt.unwrap_or_default()
    )
}

/// Gives words that complete "The winner".
fn breach(report: &TuningReport, choice: &Choice) -> String {
    let limits = report.scenario.tune.iter().flat_map(|tune| &tune.limits);
    let describe = |limit: &Limit| {
        let figure = choice.metrics.iter().find(|figure| figure.metric == limit.metric)?;
        let words = format!("breaks the limit {limit}, with {}", of_baseline(*figure));
        (!limit.allows(figure.value, figure.baseline)).then_some(words)
    };
    let breaches: Vec<String> = limits.filter_map(describe).collect();
    if breaches.is_empty() {
        return "loses jobs that the baseline runs".into();
    }
    breaches.join(", and ")
}

/// A row for each choice, with the tuned metric and the one that it is traded against.
pub fn choices_table(report: &TuningReport) -> Table {
    let mut table = Table::new([if report.is_final() { "Held out" } else { "So far" }]);
    let Some(baseline) = report.choices.first() else { return table };
    let (goal, rival) = (baseline.metrics[0].metric, baseline.metrics[1].metric);
    // The page tells columns apart by their labels when it sorts.
    let ratio_of =
        |short: &str, label: &str| Heading::from(short).saved_as([format!("{label}: ratio")]);
    table.headings.extend([
        Heading::of_metric(goal),
        ratio_of("Ratio", goal.label()),
        interval_heading(),
        Heading::from("In search").explained(SEEN),
        Heading::of_metric(rival),
        ratio_of("Its ratio", rival.label()),
        "Limits".into(),
    ]);
    for choice in &report.choices {
        let (goal, rival) = (choice.metrics[0], choice.metrics[1]);
        let cells = [
            Cell::figure(goal.metric.unit(), goal.value),
            Cell::formatted(goal.ratio, factor),
            interval_cell(goal.interval.filter(|_| !choice.lines.is_empty())),
            Cell::formatted(choice.seen_ratio, factor),
            Cell::figure(rival.metric.unit(), rival.value),
            Cell::formatted(rival.ratio, factor),
            if choice.keeps_limits { "kept" } else { "broken" }.into(),
        ];
        table.push(Cell::term(title(choice), choice.lines.join("\n")), cells);
    }
    table
}

fn interval_heading() -> Heading {
    Heading::from("95% interval").explained(INTERVAL).saved_as(["From", "To"])
}

fn interval_cell(interval: Option<(f64, f64)>) -> Cell {
    let ends = [interval.map(|(low, _)| low), interval.map(|(_, high)| high)];
    Cell::new(interval.map_or("–".into(), interval_text), ends.map(Datum::Number))
}

/// Each metric under the baseline and under one choice.
pub fn metrics_table(choice: &Choice) -> Table {
    let mut table = Table::new(["Metric", "Baseline", &choice.name, "Ratio"]);
    table.headings.push(interval_heading());
    for &Paired { metric, baseline, value, ratio, interval } in &choice.metrics {
        let cells = [
            Cell::figure(metric.unit(), baseline),
            Cell::figure(metric.unit(), value),
            Cell::formatted(ratio, factor),
            interval_cell(interval),
        ];
        table.push(Cell::term(metric.label(), metric.summary()), cells);
    }
    table
}

/// Each group's mean wait under the baseline and under the choice, with the group that loses most first.
pub fn group_table(breakdown: &EffectBreakdown) -> Table {
    let mut table = Table::new([grouping_label(breakdown.by), "Jobs"]);
    let waits = ["Mean wait before", "Mean wait after"];
    table.headings.extend(waits.map(|label| Heading::with_unit(label, Unit::Seconds)));
    for GroupEffect { name, jobs, mean_wait } in breakdown.groups.iter().rev() {
        let waits = [mean_wait.baseline, mean_wait.changed];
        let waits = waits.map(|seconds| Cell::figure(Unit::Seconds, seconds));
        table.push(name, [Cell::count(*jobs)].into_iter().chain(waits));
    }
    table
}

/// Says which users and which sizes of job wait longer, beyond what the shakes explain.
pub fn losers_lines(choice: &Choice) -> Vec<String> {
    choice.groups.iter().filter(|breakdown| breakdown.groups.len() > 1).map(losers_line).collect()
}

fn losers_line(breakdown: &EffectBreakdown) -> String {
    let kind = if breakdown.by == Grouping::User { "user" } else { "job size" };
    let loses =
        |group: &&GroupEffect| group.mean_wait.is_clear() && group.mean_wait.difference() > 0.0;
    let losers: Vec<&GroupEffect> = breakdown.groups.iter().rev().filter(loses).collect();
    if losers.is_empty() {
        return format!("No {kind} clearly waits longer.");
    }
    let describe = |GroupEffect { name, mean_wait, .. }: &&GroupEffect| {
        let subject = match (breakdown.by, name.as_str()) {
            (Grouping::User, _) => format!("user {name}"),
            (_, "1") => "1 processor".into(),
            _ => format!("{name} processors"),
        };
        format!("{subject} ({} to {})", duration(mean_wait.baseline), duration(mean_wait.changed))
    };
    let worst: Vec<String> = losers.iter().take(GROUPS_NAMED).map(describe).collect();
    let losing_jobs: u32 = losers.iter().map(|group| group.jobs).sum();
    let all_jobs: u32 = breakdown.groups.iter().map(|group| group.jobs).sum();
    format!(
        "The mean wait rises for {} of {}, with {} of the jobs. It rises most for {}.",
        count(losers.len() as u64),
        counted(breakdown.groups.len() as u64, kind),
        percent(f64::from(losing_jobs) / f64::from(all_jobs)),
        worst.join(", ")
    )
}
