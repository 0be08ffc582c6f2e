//! A cluster's replay, for the terminal.

use gridloom_present::cluster;
use gridloom_schema::report::{ClusterAnalysis, Guess, Report, WhatIfEffect};
use gridloom_schema::scenario::Grouping;

use crate::cli::table::text_table;

/// How far to trust the replay comes first, and then the answers to what was asked.
pub fn describe(report: &Report, analysis: &ClusterAnalysis) -> String {
    let by = report.scenario.by;
    let mut parts = vec![
        format!("{}: {}\n", report.workload.name, cluster::summary(report)),
        format!("{}\n", analysis.trust.sentence),
    ];
    if analysis.trust.overall.jobs > 0 {
        parts.push(text_table(&cluster::waits_table(analysis, by.unwrap_or(Grouping::Partition))));
        parts.push(text_table(&cluster::over_time_table(report, analysis)));
    }
    parts.push(guesses(&analysis.guesses));
    parts.push(lines(&cluster::never_ran_lines(&analysis.never_ran)));
    if analysis.what_ifs.is_empty() && report.forecast.is_none() && !analysis.metrics.is_empty() {
        parts.push(text_table(&cluster::metrics_table(analysis)));
    }
    for (number, what_if) in (1..).zip(&analysis.what_ifs) {
        parts.push(format!("What-if {number}: {}\n{}\n", what_if.name, what_if.sentence));
        parts.extend(effects(what_if, by));
    }
    if let Some((summary, jobs)) = cluster::forecast_summary(report).zip(report.forecast.as_ref()) {
        parts.push(format!("{summary}\n"));
        parts.push(text_table(&cluster::forecast_table(report, jobs)));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn effects(what_if: &WhatIfEffect, by: Option<Grouping>) -> Vec<String> {
    let mut parts = Vec::new();
    if what_if.lost_jobs > 0 {
        parts.push(lines(&cluster::never_ran_lines(&what_if.never_ran)));
    }
    if !what_if.metrics.is_empty() {
        parts.push(text_table(&cluster::effect_table(what_if)));
    }
    parts.push(lines(&cluster::movers_lines(what_if)));
    if let Some(breakdown) = what_if.groups.iter().find(|breakdown| Some(breakdown.by) == by) {
        parts.push(text_table(&cluster::group_effect_table(breakdown)));
    }
    parts.push(indented("In slurm.conf:", &what_if.conf_lines));
    parts.push(indented("To run:", &what_if.commands));
    parts
}

fn guesses(guesses: &[Guess]) -> String {
    let mut items = Vec::new();
    for Guess { text, edit } in guesses {
        items.push(text.clone());
        // Within single quotes, a shell takes all but another single quote as it is.
        items.push(format!("  --set '{}'", edit.replace('\'', r"'\''")));
    }
    indented(
        "Guessed, as no file says. To correct a guess, give its flag with other values:",
        &items,
    )
}

fn lines(sentences: &[String]) -> String {
    sentences.iter().map(|sentence| format!("{sentence}\n")).collect()
}

/// A heading over its items, or nothing if there are none.
fn indented(heading: &str, items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!("{heading}\n  {}\n", items.join("\n  ")) }
}
