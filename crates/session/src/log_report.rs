//! Writes the HTML report of a log or a cluster. The worker does this, to keep it out of the page's first load.

use gridloom_charts::cluster_report::cluster_report_html;
use gridloom_charts::gantt::{Camera, Figure, Marks};
use gridloom_charts::log::log_report_html;
use gridloom_messages::{Query, Reply};
use gridloom_schema::report::AnyReport;
use gridloom_study::Outcome;

/// Returns None for an outcome that has no schedule of jobs.
pub fn html(outcome: &dyn Outcome) -> Option<String> {
    let AnyReport::Grid(report) = outcome.charted_report() else { return None };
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
