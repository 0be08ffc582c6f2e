//! A log's analysis, for the terminal.

use gridloom_present::log;
use gridloom_schema::report::Report;

use crate::cli::table::{fact_list, text_table};

/// The findings come first, then the main figures, and then the groups that `--by` asked for.
pub fn describe(report: &Report) -> String {
    let mut text = format!("{}: {}\n", report.workload.name, log::summary(report));
    let Some(analysis) = &report.analysis else { return text };
    text.push('\n');
    for finding in &analysis.findings {
        text += &format!("- {}\n", finding.text);
    }
    text.push('\n');
    text += &fact_list(&log::facts(report, analysis));
    if let Some(breakdown) = report.scenario.by.and_then(|by| analysis.breakdown(by)) {
        text.push('\n');
        text += &text_table(&log::breakdown_table(breakdown));
    }
    text
}
