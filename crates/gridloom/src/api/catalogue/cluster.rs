//! A Slurm cluster's replay, its what-ifs and its forecast.

use gridloom_charts::cluster as charts;
use gridloom_charts::cluster_report::cluster_report_html;
use gridloom_present::cluster;
use gridloom_schema::report::ClusterAnalysis;
use gridloom_schema::view::Colouring;
use gridloom_study::GridResult;

use super::Catalogue;
use crate::api::gantt::gantt_svg;

pub fn add<'a>(
    catalogue: &mut Catalogue<'a>,
    result: &'a GridResult,
    analysis: &'a ClusterAnalysis,
) {
    let report = &result.report;
    catalogue.add_shown("baseline", || cluster::metrics_table(analysis));
    catalogue.add_shown("partitions", || cluster::partition_table(analysis));
    catalogue.add_shown("guesses", || cluster::guess_table(&analysis.guesses));
    catalogue.add_shown("waits_over_time", || cluster::over_time_table(report, analysis));
    catalogue.add_scene("waits_over_time", || {
        charts::waits_over_time(&analysis.trust.over_time, report.calendar.as_ref())
    });
    for by in analysis.waits.iter().map(|breakdown| breakdown.by) {
        catalogue.add_shown(format!("waits/{by}"), move || cluster::waits_table(analysis, by));
        catalogue.add_scene(format!("waits/{by}"), move || charts::waits_by_group(analysis, by));
    }
    for (number, what_if) in (1..).zip(&analysis.what_ifs) {
        catalogue.add_shown(format!("effects/{number}"), || cluster::effect_table(what_if));
        for breakdown in &what_if.groups {
            let name = format!("effects/{number}/{}", breakdown.by);
            catalogue.add_shown(&name, || cluster::group_effect_table(breakdown));
            catalogue.add_scene(name, || charts::effects(breakdown));
        }
    }
    if let Some(jobs) = &report.forecast {
        catalogue.add_shown("forecast", || cluster::forecast_table(report, jobs));
    }
    catalogue.html = Some(Box::new(|| {
        let chart = gantt_svg(result, 0, Colouring::Partition, |whole| whole);
        cluster_report_html(report, analysis, &chart)
    }));
}
