//! Jobs as a policy or a broker sees them: without their run times.

use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;

use gridloom_base::Time;
use gridloom_batch::outside::Walk;
use gridloom_batch::{Running, Waiting};
use gridloom_jobs::Record;

use super::host::RunContext;

/// No clock of a run is ever below 0.
pub(super) fn duration(time: Time) -> Duration {
    Duration::from_millis(time.millis().unsigned_abs())
}

/// A job as schedulers know it. It is a small handle, which reads the workload only when asked.
///
/// Times are whole milliseconds, so that sums of them compare exactly. An instant is the time since 0 on the
/// workload's clock.
#[derive(Clone, Copy)]
pub struct QueuedJob<'a> {
    pub(super) waiting: Waiting,
    pub(super) context: &'a RunContext,
}

impl fmt::Debug for QueuedJob<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QueuedJob")
            .field("id", &self.id())
            .field("width", &self.width())
            .field("estimate", &self.estimate())
            .finish_non_exhaustive()
    }
}

impl<'a> QueuedJob<'a> {
    fn record(&self) -> Record<'a> {
        self.context.trace.workload.record(self.index())
    }

    /// Its place among the run's jobs, from 0, in order of submit time. A policy can keep this from call to call.
    pub fn index(&self) -> usize {
        self.waiting.job.index()
    }

    /// The id that the workload gives it.
    pub fn id(&self) -> String {
        self.record().id.to_string()
    }

    /// It is empty if the workload does not say.
    pub fn user(&self) -> &'a str {
        self.record().labels.user
    }

    /// When it first arrived.
    pub fn submit(&self) -> Duration {
        duration(self.context.jobs[self.index()].submit)
    }

    /// How long it is said to take. That is less after a checkpoint, and never more than a limit on wall time.
    pub fn estimate(&self) -> Duration {
        duration(self.waiting.estimate)
    }

    /// The number of processors that it needs.
    pub fn width(&self) -> u32 {
        self.waiting.width
    }

    /// It is 0 if the workload does not say.
    pub fn priority(&self) -> i32 {
        self.record().priority
    }

    /// Its value in one of the workload's own numeric columns.
    pub fn column(&self, name: &str) -> Option<f64> {
        self.record().details.numbers.get(name)
    }

    /// The name and the value of each such column in which it has one.
    pub fn columns(&self) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        let numbers = self.record().details.numbers;
        let all = numbers.headings.iter().map(String::as_str).zip(numbers.values.iter().copied());
        all.filter(|(_, value)| !value.is_nan())
    }
}

/// A job that holds processors.
#[derive(Clone, Copy, Debug)]
pub struct RunningJob<'a> {
    job: QueuedJob<'a>,
    start: Time,
}

impl<'a> RunningJob<'a> {
    pub(super) fn new(running: &Running, context: &'a RunContext) -> Self {
        Self { job: QueuedJob { waiting: running.as_waiting(), context }, start: running.start }
    }

    /// All else that is known of it.
    pub fn job(&self) -> QueuedJob<'a> {
        self.job
    }

    /// The number of processors that it holds.
    pub fn width(&self) -> u32 {
        self.job.width()
    }

    /// When it started.
    pub fn start(&self) -> Duration {
        duration(self.start)
    }

    /// Its start plus its estimate. That has passed for a job that outlasts its estimate.
    pub fn planned_end(&self) -> Duration {
        self.start() + self.job.estimate()
    }
}

/// A job that has ended, been killed, or been cut short by an outage.
#[derive(Clone, Copy, Debug)]
pub struct EndedJob<'a> {
    running: RunningJob<'a>,
    finish: Time,
}

impl<'a> EndedJob<'a> {
    pub(super) fn new(running: &Running, finish: Time, context: &'a RunContext) -> Self {
        Self { running: RunningJob::new(running, context), finish }
    }

    /// All else that is known of it.
    pub fn job(&self) -> QueuedJob<'a> {
        self.running.job()
    }

    /// When it started.
    pub fn start(&self) -> Duration {
        self.running.start()
    }

    /// When it gave its processors back.
    pub fn finish(&self) -> Duration {
        duration(self.finish)
    }
}

/// A walk along a site's queue. Jobs can be started while it is under way, and it skips them.
#[derive(Clone)]
pub struct Queue<'a> {
    pub(super) walk: Walk<'a>,
    pub(super) context: &'a RunContext,
}

impl fmt::Debug for Queue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'a> Iterator for Queue<'a> {
    type Item = QueuedJob<'a>;

    #[inline]
    fn next(&mut self) -> Option<QueuedJob<'a>> {
        Some(QueuedJob { waiting: self.walk.next()?, context: self.context })
    }
}

impl FusedIterator for Queue<'_> {}
