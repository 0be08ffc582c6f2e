//! Folds the repeats and the futures into a report, which keeps each run's typical schedule.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_base::calendar::Calendar;
use gridloom_base::text::counted;
use gridloom_schedule::agreement;
use gridloom_schema::report::{ClusterAnalysis, Report, Run, Warning, WarningKind};
use gridloom_schema::scenario::Site;

use super::ClusterStudy;
use super::analysis::{Replays, analysis};
use super::repeats::Repeat;
use super::shown::ShownReplay;
use crate::models::grid::{
    Dates, MeasuredSchedule, Origin, PreparedWorkload, add_distances, of_energy,
};
use crate::{GridResult, Selection};

/// The name of the chart's one site.
const SITE_NAME: &str = "Cluster";

pub(super) fn result(
    study: &ClusterStudy,
    repeats: &[Repeat],
    futures: &[Vec<Option<Time>>],
) -> GridResult {
    let scenario = &study.scenario;
    let each_variant = study.variants.iter().zip(repeats.chunks(study.plan.count));
    let replays: Vec<Replays<'_>> =
        each_variant.map(|(variant, repeats)| Replays::new(variant, repeats)).collect();
    let baseline = replays[0].variant;
    let mut analysis = analysis(&replays[0], &replays[1..], scenario.workload.load);
    let mut forecast = None;
    if let Some(outlooks) = &study.outlooks {
        let starts = outlooks.starts(&baseline.site, futures);
        analysis.outlook = Some(outlooks.outlook(&starts));
        forecast = Some(starts);
    }

    let trace = &baseline.site.trace;
    let workload = PreparedWorkload {
        meter: Dates::new(trace, &trace.workload.jobs).meter(&scenario.grid.energy).into(),
        selection: Selection::whole(Arc::clone(trace), baseline.measured()),
        jobs: Arc::clone(&trace.workload.jobs),
        by: scenario.by,
        slowdown_bound: scenario.slowdown_bound.into(),
    };
    let calendar = calendar(&replays, futures);
    let mut rows: Vec<MeasuredSchedule> =
        replays.iter().map(|replays| row(replays, &workload, calendar.clone())).collect();
    if analysis.trust.overall.recorded.is_some() {
        let measured = &workload.selection.measured;
        rows[0].run.agreement = agreement(workload.records(), measured, &rows[0].schedule);
    }
    let sites = sites_of(&rows[0]);
    for row in &mut rows {
        row.run.resized = Some(sites_of(row)).filter(|own| *own != sites);
    }
    let mut runs: Vec<Run> = rows.iter().map(|row| row.run.clone()).collect();
    add_distances(&mut runs, &scenario.compare);

    let report = Report {
        gridloom: crate::VERSION.into(),
        scenario: scenario.clone(),
        workload: workload.selection.summary(),
        sites,
        offered_load: None,
        warnings: [warnings(&baseline.site, &analysis), of_energy(&workload, &runs)].concat(),
        runs,
        optimization: None,
        analysis: None,
        cluster: Some(analysis.into()),
        forecast,
        calendar,
    };
    GridResult::new(report, workload, rows)
}

fn row(
    replays: &Replays<'_>,
    workload: &PreparedWorkload,
    calendar: Option<Calendar>,
) -> MeasuredSchedule {
    let kept = Arc::clone(replays.typical.kept);
    let schedule = kept.replayed.schedule.clone();
    let shown = ShownReplay::new(&replays.variant.site, kept, calendar);
    workload.measure(replays.variant.name, schedule, Origin::Cluster(Arc::new(shown)))
}

fn sites_of(row: &MeasuredSchedule) -> Vec<Site> {
    vec![Site { name: SITE_NAME.into(), processors: row.schedule.sizes[0] }]
}

/// The calendar runs until the last time that the report tells of.
fn calendar(replays: &[Replays<'_>], futures: &[Vec<Option<Time>>]) -> Option<Calendar> {
    let site = &replays[0].variant.site;
    let attempts = replays.iter().flat_map(|run| &run.typical.kept.replayed.schedule.attempts);
    let finishes = attempts.map(|attempt| attempt.finish);
    let forecast_starts = futures.iter().flatten().flatten().copied();
    site.trace.calendar(finishes.chain(forecast_starts).fold(site.last_moment, Time::max))
}

fn warnings(site: &gridloom_slurm::Site, analysis: &ClusterAnalysis) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut warn = |kind, message: String| warnings.push(Warning { kind, message });
    for note in &site.notes {
        warn(WarningKind::DoubtfulReading, note.clone());
    }
    for remark in &site.not_modelled {
        warn(WarningKind::NotModelled, remark.clone());
    }
    let stuck: u32 = analysis.never_ran.iter().map(|reason| reason.jobs).sum();
    if stuck > 0 {
        let reasons: Vec<&str> = analysis.never_ran.iter().map(|one| one.reason.as_str()).collect();
        let message = format!(
            "The figures leave out {} that can never run ({}).",
            counted(stuck, "job"),
            reasons.join("; ")
        );
        warn(WarningKind::NeverRan, message);
    }
    warnings
}
