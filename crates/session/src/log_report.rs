//! Writes the HTML report of a log, a cluster or a tuning. The worker does this, to keep the page's first load small.

use gridloom_charts::cluster_report::cluster_report_html;
use gridloom_charts::gantt::{Camera, Figure, Marks};
use gridloom_charts::log::log_report_html;
use gridloom_charts::tuning_report::tuning_report_html;
use gridloom_messages::{Query, Reply};
use gridloom_schema::report::AnyReport;
use gridloom_study::Outcome;

/// Returns None for an outcome that has no such report.
pub fn html(outcome: &dyn Outcome) -> Option<String> {
    let report = match outcome.charted_report() {
        AnyReport::Grid(report) => report,
        AnyReport::Tuning(report) => return Some(tuning_report_html(&report)),
        _ => return None,
    };
    let camera = Camera::whole(report.row(0).charted_period());
    let figure = Figure::new(&report, &[0], camera);
    let viewport = figure.viewports().next()?;
    let Reply::View(view) = outcome.answer(Query::View { row: 0, viewport })? else { return None };
    let chart = figure.to_svg(&[*view], &[Marks::default()]);
    Some(match &report.cluster {
        Some(analysis) => cluster_report_html(&report, analysis, &chart),
        None => log_report_html(&report, &chart),
    })
}
