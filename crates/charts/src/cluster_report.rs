//! A cluster's replay as one HTML file that needs nothing else.

use gridloom_present::{Table, cluster, log};
use gridloom_schema::report::{ClusterAnalysis, NeverRan, Report, WhatIfEffect};
use gridloom_schema::scenario::Grouping;

use crate::cluster::{effects, starts, waits_by_group, waits_over_time};
use crate::log_report::list;
use crate::report::{START, element, side_by_side, style, table};

const MOST_ROWS: usize = 1_000;

/// The whole file. `gantt_svg` is the baseline, as [`Figure::to_svg`](crate::gantt::Figure::to_svg) draws it.
pub fn cluster_report_html(report: &Report, analysis: &ClusterAnalysis, gantt_svg: &str) -> String {
    let title = format!("{}, replayed", report.workload.name);
    let subtitle = format!("{}. Gridloom {}.", cluster::summary(report), report.gridloom);
    let mut parts = vec![
        START.into(),
        element("title", &title),
        style(),
        element("h1", &title),
        element("p class=faint", &subtitle),
        trust(report, analysis),
    ];
    parts.extend((1..).zip(&analysis.what_ifs).map(|(number, effect)| what_if(number, effect)));
    parts.extend(forecast(report, analysis));
    parts.extend([
        element("h2", "The baseline"),
        side_by_side(gantt_svg),
        side_by_side(
            &(table("", &cluster::metrics_table(analysis))
                + &table("", &cluster::partition_table(analysis))),
        ),
        "</main></html>\n".into(),
    ]);
    parts.join("\n")
}

fn trust(report: &Report, analysis: &ClusterAnalysis) -> String {
    let mut html = element("h2", "How far to trust it");
    html += &element("p", &analysis.trust.sentence);
    html += &list("notes", report.warnings.iter().map(|warning| warning.message.as_str()));
    html += &never_ran(&analysis.never_ran);
    let over_time = waits_over_time(&analysis.trust.over_time, report.calendar.as_ref());
    let by_partition = waits_by_group(analysis, Grouping::Partition);
    html += &side_by_side(&(over_time.to_svg() + &by_partition.to_svg()));
    for breakdown in &analysis.waits {
        let waits = cluster::waits_table(analysis, breakdown.by);
        html += &folded(log::grouping_label(breakdown.by), waits);
    }
    html += &folded("Over time", cluster::over_time_table(report, analysis));
    if !analysis.guesses.is_empty() {
        html += &table("What no file stated", &cluster::guess_table(&analysis.guesses));
    }
    html
}

fn what_if(number: u32, what_if: &WhatIfEffect) -> String {
    let mut html = element("h2", &format!("What-if {number}: {}", what_if.name));
    html += &element("p", &what_if.sentence);
    html += &list("findings", cluster::movers_lines(what_if).iter().map(String::as_str));
    html += &never_ran(&what_if.never_ran);
    html += &table("", &cluster::effect_table(what_if));
    let charted = what_if.groups.iter().filter(|breakdown| breakdown.groups.len() > 1);
    html += &side_by_side(&charted.map(|groups| effects(groups).to_svg()).collect::<String>());
    for breakdown in &what_if.groups {
        html += &folded(log::grouping_label(breakdown.by), cluster::group_effect_table(breakdown));
    }
    for (heading, lines) in [("In slurm.conf", &what_if.conf_lines), ("To run", &what_if.commands)]
    {
        if !lines.is_empty() {
            html += &element("h3", heading);
            html += &element("pre", &lines.join("\n"));
        }
    }
    html
}

fn forecast(report: &Report, analysis: &ClusterAnalysis) -> Option<String> {
    let jobs = report.forecast.as_ref()?;
    let mut html = element("h2", "When the pending jobs will start");
    html += &element("p", &cluster::forecast_summary(report)?);
    html += &side_by_side(&starts(jobs, analysis.outlook?.now).to_svg());
    html += &folded("Each job", cluster::forecast_table(report, jobs));
    Some(html)
}

fn never_ran(reasons: &[NeverRan]) -> String {
    list("notes", cluster::never_ran_lines(reasons).iter().map(String::as_str))
}

/// A table that opens with a click on its `summary`.
pub(crate) fn folded(summary: &str, mut rows: Table) -> String {
    let caption =
        if rows.rows.len() > MOST_ROWS { "The first rows. The JSON has all." } else { "" };
    rows.rows.truncate(MOST_ROWS);
    format!("<details>{}{}</details>\n", element("summary", summary), table(caption, &rows))
}
