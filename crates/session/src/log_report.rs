//! Writes a log's HTML report. The worker does this, so that the page's first load is without the code for it.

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
    Some(log_report_html(&report, &figure.to_svg(&[*view], &[Marks::default()])))
}
