//! A finished study, which answers questions about its schedules.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use gridloom_batch::Schedule;
use gridloom_batch::federation::Entrant;
use gridloom_batch::story::Story;
use gridloom_formats::{Trace, jobs_csv};
use gridloom_schema::Metric;
use gridloom_schema::report::{Profile, Report};
use gridloom_schema::view::{GanttView, JobDetails, Viewport};

use super::{Ground, Row};
use crate::gantt::{Gantt, Index};

/// Methods that take a `row` panic if the report has no such row.
pub struct GridResult {
    pub report: Report,
    pub(super) ground: Ground,
    /// Empty unless it is a federation's.
    pub(crate) entrants: Arc<[Entrant]>,
    /// Most schedules are never drawn or explained, so each index and story is built on first use.
    pub(super) rows: Vec<(Row, OnceLock<Index>, OnceLock<Story>)>,
}

impl GridResult {
    pub(super) fn new(report: Report, ground: Ground, rows: Vec<Row>) -> Self {
        Self {
            report,
            ground,
            entrants: Arc::default(),
            rows: rows.into_iter().map(|row| (row, OnceLock::new(), OnceLock::new())).collect(),
        }
    }

    pub fn schedule(&self, row: usize) -> &Schedule {
        &self.rows[row].0.schedule
    }

    pub fn trace(&self) -> &Trace {
        &self.ground.selection.trace
    }

    pub fn profile(&self, row: usize) -> Profile {
        Profile {
            offered_load: self.report.offered_load,
            simulated_mean_wait: self.report.row(row).metric(Metric::MeanWait),
            histograms: super::profile::histograms(&self.ground, self.schedule(row)),
        }
    }

    pub(super) fn gantt(&self, row: usize) -> Gantt<'_> {
        let (Ground { selection, jobs, .. }, schedule) = (&self.ground, self.schedule(row));
        let index = self.rows[row].1.get_or_init(|| {
            Index::new(
                selection,
                jobs,
                &self.report.sites_of(row).iter().map(|site| site.processors).collect::<Vec<_>>(),
                schedule,
            )
        });
        Gantt { selection, jobs, schedule, index }
    }

    pub fn view(&self, row: usize, viewport: Viewport) -> GanttView {
        self.gantt(row).view(viewport)
    }

    pub fn job_at(&self, row: usize, time: f64, processor: u32) -> Option<JobDetails> {
        self.gantt(row).attempt_at(time, processor).map(|index| self.details(row, index))
    }

    pub(super) fn details(&self, row: usize, index: usize) -> JobDetails {
        let gantt = self.gantt(row);
        let attempt = &gantt.schedule.attempts[index];
        let (job, record) =
            (&gantt.jobs[attempt.job.index()], gantt.selection.record(attempt.job.index()));
        JobDetails {
            attempt: index,
            id: record.id.to_string(),
            user: Some(record.labels.user.to_owned()).filter(|user| !user.is_empty()),
            priority: self
                .entrants
                .get(attempt.job.index())
                .map_or(record.priority, |entrant| entrant.priority),
            site: attempt.site.index() as u32,
            width: job.width,
            processors: gantt.index.processors.of(index).to_vec(),
            submit: job.submit.secs(),
            start: attempt.start.secs(),
            finish: attempt.finish.secs(),
            estimate: job.estimate.secs(),
            recorded_wait: record.recorded_wait.map(|wait| wait.secs()),
            wait: gantt.schedule.wait(job, attempt).secs(),
            ending: attempt.ending,
        }
    }

    pub fn write_jobs_csv(&self, row: usize, out: impl Write) -> io::Result<()> {
        let Gantt { selection, jobs, schedule, index } = self.gantt(row);
        let attempt_of = self.schedule(row).attempt_of_each_job(jobs.len());
        let positions = &self.rows[row].0.queue_positions;
        let rows = selection.records().enumerate().map(|(job, record)| jobs_csv::Row {
            id: record.id,
            workload: if record.labels.log.is_empty() {
                &self.report.workload.name
            } else {
                record.labels.log
            },
            job: &jobs[job],
            attempt: attempt_of[job].map(|at| {
                let attempt = &schedule.attempts[at as usize];
                (attempt, index.processors.of(at as usize), schedule.wait(&jobs[job], attempt))
            }),
            queue_position: positions.get(job).copied().flatten(),
        });
        let extra = jobs_csv::ExtraColumns {
            queue_position: !positions.is_empty(),
            time_in_queues: schedule.setbacks.is_some(),
        };
        jobs_csv::write(out, extra, rows)
    }
}
