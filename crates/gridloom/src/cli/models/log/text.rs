//! A log's analysis, for the terminal.

use gridloom_present::log;
use gridloom_schema::report::Report;

use crate::cli::printout::Printout;

/// The findings come first, then the main figures, and then the groups that `--by` asked for.
pub fn describe(report: &Report) -> Printout {
    let mut printout =
        Printout::from(format!("{}: {}\n", report.workload.name, log::summary(report)));
    let Some(analysis) = &report.analysis else { return printout };
    printout.gap();
    for finding in &analysis.findings {
        printout.text(&format!("- {}\n", finding.text));
    }
    printout.gap();
    printout.facts(&log::facts(report, analysis));
    if let Some(breakdown) = report.scenario.by.and_then(|by| analysis.breakdown(by)) {
        printout.table(log::breakdown_table(breakdown));
    }
    printout
}
