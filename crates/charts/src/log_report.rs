//! A log's analysis as one HTML file that needs nothing else.

use gridloom_present::{Fact, log, workload};
use gridloom_schema::report::{Breakdown, LogAnalysis, Report};
use gridloom_schema::scenario::Grouping;

use crate::log::{limit_use, usage_charts, waits_by_hour};
use crate::report::{START, element, side_by_side, style, table};

/// A longer table is folded away.
const MOST_OPEN_ROWS: usize = 15;
const MOST_ROWS: usize = 1_000;

/// The whole file. `gantt_svg` is the recorded schedule, as [`Figure::to_svg`](crate::gantt::Figure::to_svg) draws it.
pub fn log_report_html(report: &Report, gantt_svg: &str) -> String {
    let title = format!("{}, as it ran", report.workload.name);
    let subtitle = format!("{}. Gridloom {}.", log::summary(report), report.gridloom);
    let warnings = report.warnings.iter().map(|warning| warning.message.as_str());
    let analysis = report.analysis.as_ref();
    let findings = analysis.iter().flat_map(|analysis| &analysis.findings);
    let parts = [
        START.into(),
        element("title", &title),
        style(),
        element("h1", &title),
        element("p class=faint", &subtitle),
        list("findings", findings.map(|finding| finding.text.as_str())),
        list("notes", warnings),
        element("h2", "The schedule"),
        side_by_side(gantt_svg),
        analysis.map(|analysis| sections(report, analysis)).unwrap_or_default(),
        reading(report),
        "</main></html>\n".into(),
    ];
    parts.join("\n")
}

fn sections(report: &Report, analysis: &LogAnalysis) -> String {
    let mut html = element("h2", "Use over time");
    html += &fact_table(&log::facts(report, analysis));
    let charts: String =
        usage_charts(report, analysis).iter().map(|scene| scene.to_svg()).collect();
    html += &side_by_side(&charts);

    html += &element("h2", "Waits");
    if let Some(hours) = analysis.breakdown(Grouping::Hour) {
        html += &side_by_side(&waits_by_hour(hours).scene.to_svg());
    }
    html.extend(analysis.breakdowns.iter().map(groups));

    if let Some(limits) = &analysis.limit_use {
        html += &element("h2", "Time limits");
        html += &element("p", &log::limit_summary(limits));
        html += &side_by_side(&limit_use(limits).to_svg());
    }
    if let Some(lost) = log::lost_work_table(analysis) {
        html += &element("h2", "Lost work");
        html += &table("", &lost);
    }
    html += &element("h2", "Idle while jobs waited");
    html += &element("p", &log::idle_summary(&analysis.idle));
    if !analysis.idle.spans.is_empty() {
        html += &table("The spans that left most undone", &log::idle_table(report, &analysis.idle));
    }
    html
}

fn groups(breakdown: &Breakdown) -> String {
    let mut groups = log::breakdown_table(breakdown);
    let is_open = groups.rows.len() <= MOST_OPEN_ROWS;
    let is_cut = groups.rows.len() > MOST_ROWS;
    groups.rows.truncate(MOST_ROWS);
    let caption = if is_cut { "The groups with the most work" } else { "" };
    let summary = element("summary", log::grouping_label(breakdown.by));
    let opening = if is_open { "<details open>" } else { "<details>" };
    format!("{opening}{summary}{}</details>\n", table(caption, &groups))
}

/// Says what was read, from which columns, and what was skipped.
fn reading(report: &Report) -> String {
    let summary = &report.workload;
    let columns = log::column_table(summary).map(|columns| table("", &columns));
    let tables = fact_table(&workload::facts(summary)) + &columns.unwrap_or_default();
    let notes = workload::notes(summary);
    let parts = [
        element("h2", "How the log was read"),
        side_by_side(&tables),
        list("faint", notes.iter().map(String::as_str)),
    ];
    parts.concat()
}

fn fact_table(facts: &[Fact]) -> String {
    let mut rows = String::new();
    for (label, value) in facts {
        rows += &format!("<tr>{}{}</tr>\n", element("th scope=row", label), element("td", value));
    }
    format!("<table class=facts>{rows}</table>\n")
}

/// A list of sentences, or nothing if there are none.
pub(crate) fn list<'a>(class: &str, sentences: impl Iterator<Item = &'a str>) -> String {
    let items: String = sentences.map(|sentence| element("li", sentence)).collect();
    if items.is_empty() { items } else { format!("<ul class={class}>{items}</ul>") }
}
