//! A cluster's replay, for the terminal.

use gridloom_present::cluster;
use gridloom_schema::report::{ClusterAnalysis, Guess, Report, WhatIfEffect};
use gridloom_schema::scenario::Grouping;

use crate::cli::printout::Printout;

/// How far to trust the replay comes first, and then the answers to what was asked.
pub fn describe(report: &Report, analysis: &ClusterAnalysis) -> Printout {
    let by = report.scenario.by;
    let mut printout = Printout::default();
    printout.paragraph(&format!("{}: {}\n", report.workload.name, cluster::summary(report)));
    printout.paragraph(&format!("{}\n", analysis.trust.sentence));
    if analysis.trust.overall.jobs > 0 {
        printout.table(cluster::waits_table(analysis, by.unwrap_or(Grouping::Partition)));
        printout.table(cluster::over_time_table(report, analysis));
    }
    printout.paragraph(&guesses(&analysis.guesses));
    printout.paragraph(&lines(&cluster::never_ran_lines(&analysis.never_ran)));
    if analysis.what_ifs.is_empty() && report.forecast.is_none() && !analysis.metrics.is_empty() {
        printout.table(cluster::metrics_table(analysis));
    }
    if let Some(energy) = gridloom_present::energy::table(report) {
        printout.table(energy);
    }
    for (number, what_if) in (1..).zip(&analysis.what_ifs) {
        let title = format!("What-if {number}: {}", what_if.name);
        printout.paragraph(&format!("{title}\n{}\n", what_if.sentence));
        add_effects(&mut printout, &title, what_if, by);
    }
    if let Some((summary, jobs)) = cluster::forecast_summary(report).zip(report.forecast.as_ref()) {
        printout.paragraph(&format!("{summary}\n"));
        printout.table(cluster::forecast_table(report, jobs));
    }
    printout
}

fn add_effects(printout: &mut Printout, title: &str, what_if: &WhatIfEffect, by: Option<Grouping>) {
    if what_if.lost_jobs > 0 {
        printout.paragraph(&lines(&cluster::never_ran_lines(&what_if.never_ran)));
    }
    if !what_if.metrics.is_empty() {
        printout.table_about(title, cluster::effect_table(what_if));
    }
    printout.paragraph(&lines(&cluster::movers_lines(what_if)));
    if let Some(breakdown) = what_if.groups.iter().find(|breakdown| Some(breakdown.by) == by) {
        printout.table_about(title, cluster::group_effect_table(breakdown));
    }
    printout.paragraph(&indented("In slurm.conf:", &what_if.conf_lines));
    printout.paragraph(&indented("To run:", &what_if.commands));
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
