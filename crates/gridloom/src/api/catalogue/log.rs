//! A log's analysis.

use gridloom_charts::log as charts;
use gridloom_present::log;
use gridloom_schema::report::LogAnalysis;
use gridloom_schema::scenario::Grouping;
use gridloom_study::GridResult;

use super::Catalogue;
use crate::api::table::text;
use crate::{GanttOptions, Table};

pub fn add<'a>(catalogue: &mut Catalogue<'a>, result: &'a GridResult, analysis: &'a LogAnalysis) {
    let report = &result.report;
    catalogue.tables.add("findings", || findings(analysis));
    for breakdown in &analysis.breakdowns {
        catalogue.add_shown(format!("by/{}", breakdown.by), || log::breakdown_table(breakdown));
    }
    catalogue.add_shown("idle", || log::idle_table(report, &analysis.idle));
    if let Some(table) = log::lost_work_table(analysis) {
        catalogue.add_shown("lost_work", || table);
    }
    if let Some(limit_use) = &analysis.limit_use {
        catalogue.add_shown("limits", || log::limit_table(limit_use));
        catalogue.add_scene("limits", || charts::limit_use(limit_use));
    }
    for (name, scene) in usage_names(analysis).zip(charts::usage_charts(report, analysis)) {
        catalogue.add_scene(format!("usage/{name}"), || scene);
    }
    if let Some(hours) = analysis.breakdown(Grouping::Hour) {
        catalogue.add_scene("waits_by_hour", || charts::waits_by_hour(hours).scene);
    }
    catalogue.html =
        Some(Box::new(|| charts::log_report_html(report, &GanttOptions::new().draw(result, 0))));
}

/// They are in the order of [`charts::usage_charts`].
fn usage_names(analysis: &LogAnalysis) -> impl Iterator<Item = &'static str> {
    let gpus = analysis.timeline.gpus.as_ref().map(|_| "gpus");
    let memory = analysis.timeline.memory_gib.as_ref().map(|_| "memory");
    [Some("processors"), gpus, memory, Some("queue")].into_iter().flatten()
}

fn findings(analysis: &LogAnalysis) -> Table {
    let mut table = Table::new(["finding"]);
    for finding in &analysis.findings {
        table.push([text(&finding.text)]);
    }
    table
}
