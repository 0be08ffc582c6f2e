//! The analysis of a log: its schedule as it ran, and what stands out in it.

mod breakdowns;
mod findings;
mod idleness;
mod timeline;
mod timetable;

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_formats::Trace;
use gridloom_jobs::{Record, Workload};
use gridloom_schema::Scenario;
use gridloom_schema::report::{LimitUse, LogAnalysis, Report};
use gridloom_schema::scenario::Command;
use timetable::Timetable;

use super::grid::{GridRun, MeasuredSchedule, accuracy};
use crate::{Driver, GridResult, GridStudy, Inputs, Runnable, Selection, Study, StudyError};

pub struct Analyse;

impl Runnable for Analyse {
    const COMMAND: Command = Command::Analyse;
    type Result = GridResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<GridResult>, StudyError> {
        let traces = inputs.traces(&scenario)?;
        driver.together(LogStudy::new(scenario, &traces)?)
    }
}

/// A grid's study whose one run is the recorded schedule.
pub struct LogStudy {
    grid: GridStudy,
}

impl LogStudy {
    pub fn new(scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        let scenario = Scenario { command: Command::Analyse, ..scenario };
        Ok(Self { grid: GridStudy::new(scenario, traces)? })
    }
}

impl Study for LogStudy {
    type Run = GridRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        1
    }

    fn label(&self, index: usize) -> String {
        self.grid.label(index)
    }

    fn start(&self, index: usize) -> GridRun {
        self.grid.start(index)
    }

    fn fold(&self, rows: Vec<MeasuredSchedule>) -> GridResult {
        let mut result = self.grid.fold(rows);
        result.report.analysis = Some(analyse(&self.grid.workload.selection, &result.report));
        result
    }
}

fn analyse(selection: &Selection, report: &Report) -> LogAnalysis {
    let processors = report.sites_of(0).iter().map(|site| u64::from(site.processors)).sum();
    let timetable = Timetable::new(&selection.trace.workload);
    let period = timetable.period(&selection.measured);
    // Jobs that a filter leaves out still held their processors.
    let is_filtered = !Arc::ptr_eq(&selection.trace, &selection.whole);
    let whole = is_filtered.then(|| Timetable::new(&selection.whole.workload));
    let idle =
        idleness::idleness(whole.as_ref().unwrap_or(&timetable), &timetable, processors, &period);
    let timeline = timeline::timeline(&timetable, &period);
    drop(timetable);

    let mut totals = Totals::default();
    for record in started(selection) {
        totals.add(&record);
    }
    let mut analysis = LogAnalysis {
        findings: Vec::new(),
        timeline,
        breakdowns: report
            .workload
            .groupings
            .iter()
            .map(|&by| breakdowns::breakdown(by, selection))
            .collect(),
        limit_use: limit_use(selection, totals.shares_of_limits),
        lost_work: totals.lost_work,
        idle,
        mean_hold: totals.held / f64::from(totals.jobs),
    };
    let log = findings::Log {
        report,
        analysis: &analysis,
        processors,
        work: totals.work,
        jobs: totals.jobs,
        is_filtered,
        last_submission: last_submission(&selection.whole.workload).secs(),
    };
    analysis.findings = log.findings();
    analysis
}

fn last_submission(workload: &Workload) -> Time {
    let submission = |job: usize| workload.jobs[job].submit - workload.details(job).held;
    (0..workload.len()).map(submission).max().unwrap_or_default()
}

/// The jobs that an analysis covers: those that are measured, and have a start.
fn started(selection: &Selection) -> impl Iterator<Item = Record<'_>> {
    let measured = selection.measured.clone().map(|job| selection.record(job));
    measured.filter(|record| record.recorded_wait.is_some())
}

/// Work is in processor-seconds, and the time held in seconds.
#[derive(Default)]
struct Totals {
    jobs: u32,
    work: f64,
    lost_work: f64,
    held: f64,
    /// For each job with a limit, its run time over that limit.
    shares_of_limits: Vec<f64>,
}

impl Totals {
    fn add(&mut self, Record { job, labels, details, .. }: &Record<'_>) {
        let work = job.run.secs() * f64::from(job.width);
        self.jobs += 1;
        self.work += work;
        self.held += details.held.secs();
        if labels.status.is_loss() {
            self.lost_work += work;
        }
        if !labels.estimate_missing && job.estimate > Time::ZERO {
            self.shares_of_limits.push(job.run.secs() / job.estimate.secs());
        }
    }
}

fn limit_use(selection: &Selection, mut shares: Vec<f64>) -> Option<LimitUse> {
    let jobs = shares.len();
    let median_rank = jobs.div_ceil(2).checked_sub(1)?;
    let (_, &mut median_share, _) = shares.select_nth_unstable_by(median_rank, f64::total_cmp);
    let mut histogram = accuracy(started(selection));
    histogram.title = "Share of the time limit used, up to".into();
    Some(LimitUse { jobs: jobs as u32, median_share, histogram })
}
