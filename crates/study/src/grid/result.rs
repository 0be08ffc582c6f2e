//! A finished study, which answers questions about its schedules.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use gridloom_batch::{Job, Outcome, Schedule};
use gridloom_formats::jobs_csv::{self, Row};
use gridloom_schema::report::Report;
use gridloom_schema::view::{GanttView, JobDetails, Viewport};

use crate::Selection;
use crate::gantt::{Gantt, Index};

/// Methods that take a `row` panic if the report has no such run.
pub struct GridResult {
    pub report: Report,
    selection: Selection,
    jobs: Arc<[Job]>,
    sizes: Vec<u32>,
    /// Most schedules are never drawn, so each index is built on first use.
    schedules: Vec<(Schedule, OnceLock<Index>)>,
}

impl GridResult {
    pub(crate) fn new(
        report: Report,
        selection: Selection,
        jobs: Arc<[Job]>,
        schedules: Vec<Schedule>,
    ) -> Self {
        let sizes = report.sites.iter().map(|site| site.processors).collect();
        let schedules = schedules.into_iter().map(|schedule| (schedule, OnceLock::new())).collect();
        Self { report, selection, jobs, sizes, schedules }
    }

    pub fn schedule(&self, row: usize) -> &Schedule {
        &self.schedules[row].0
    }

    fn gantt(&self, row: usize) -> Gantt<'_> {
        let (schedule, index) = &self.schedules[row];
        let index = index.get_or_init(|| Index::new(&self.jobs, &self.sizes, schedule));
        Gantt { selection: &self.selection, jobs: &self.jobs, attempts: &schedule.attempts, index }
    }

    pub fn view(&self, row: usize, viewport: Viewport) -> GanttView {
        self.gantt(row).view(viewport)
    }

    pub fn job_at(&self, row: usize, time: f64, processor: u32) -> Option<JobDetails> {
        let gantt = self.gantt(row);
        let index = gantt.attempt_at(time, processor)?;
        let attempt = &gantt.attempts[index];
        let (job, record) =
            (&self.jobs[attempt.job.index()], self.selection.record(attempt.job.index()));
        Some(JobDetails {
            id: record.id.into(),
            user: record.user.map(Into::into),
            priority: record.priority,
            site: attempt.site.index() as u32,
            width: job.width,
            processors: gantt.index.processors.of(index).to_vec(),
            submit: job.submit.secs(),
            start: attempt.start.secs(),
            finish: attempt.finish.secs(),
            estimate: job.estimate.secs(),
            recorded_wait: record.recorded_wait.map(|wait| wait.secs()),
            killed: attempt.outcome == Outcome::Killed,
        })
    }

    pub fn write_jobs_csv(&self, row: usize, out: impl Write) -> io::Result<()> {
        let Gantt { attempts, index, .. } = self.gantt(row);
        let attempt_of = self.schedule(row).attempt_of_each_job(self.jobs.len());
        let rows = self.selection.records().zip(self.jobs.iter()).zip(attempt_of).map(
            |((record, job), at)| Row {
                id: record.id,
                workload: &self.report.workload.name,
                job,
                attempt: at.map(|at| (&attempts[at as usize], index.processors.of(at as usize))),
            },
        );
        jobs_csv::write(out, rows)
    }
}
