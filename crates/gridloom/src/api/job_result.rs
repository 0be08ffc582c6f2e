//! What became of one job in one run.

use std::fmt;

use gridloom_jobs::{Job, Workload};
use gridloom_schedule::{self as schedule, Attempt, Schedule};

/// How a job ended in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It ran to its end.
    Completed,
    /// It was stopped at its estimate, or at a limit on wall time.
    Killed,
    /// An outage cut it short, and it was not run again.
    Failed,
    /// It never started, as when no site is wide enough.
    NeverStarted,
}

/// Its name in a report's `jobs` table, such as `completed`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Completed => "completed",
            Self::Killed => "killed",
            Self::Failed => "failed",
            Self::NeverStarted => "never_started",
        })
    }
}

/// What became of a job. Times are in seconds, on the workload's clock.
///
/// A job that an outage cut short may run several times. Its start, finish and site are those of its last attempt.
#[derive(Clone, Copy)]
pub struct JobResult<'a> {
    workload: &'a Workload,
    schedule: &'a Schedule,
    index: usize,
    last_attempt: Option<&'a Attempt>,
}

impl fmt::Debug for JobResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobResult")
            .field("id", &self.id())
            .field("start", &self.start())
            .field("ending", &self.ending())
            .finish_non_exhaustive()
    }
}

impl<'a> JobResult<'a> {
    pub(super) fn all_of(
        workload: &'a Workload,
        schedule: &'a Schedule,
    ) -> impl ExactSizeIterator<Item = Self> {
        schedule.last_attempts().into_iter().enumerate().map(move |(index, attempt)| {
            let last_attempt = attempt.map(|attempt| &schedule.attempts[attempt as usize]);
            Self { workload, schedule, index, last_attempt }
        })
    }

    fn job(&self) -> &'a Job {
        &self.schedule.jobs[self.index]
    }

    /// The id that the workload gives it.
    pub fn id(&self) -> String {
        self.workload.record(self.index).id.to_string()
    }

    /// It is empty if the workload does not say.
    pub fn user(&self) -> &'a str {
        self.workload.record(self.index).labels.user
    }

    /// When it arrived.
    pub fn submit(&self) -> f64 {
        self.job().submit.secs()
    }

    /// The number of processors that it needs.
    pub fn width(&self) -> u32 {
        self.job().width
    }

    /// How long schedulers were told that it takes.
    pub fn estimate(&self) -> f64 {
        self.job().estimate.secs()
    }

    /// When it started, if it did.
    pub fn start(&self) -> Option<f64> {
        Some(self.last_attempt?.start.secs())
    }

    /// When it gave its processors back.
    pub fn finish(&self) -> Option<f64> {
        Some(self.last_attempt?.finish.secs())
    }

    /// All its time in queues.
    pub fn wait(&self) -> Option<f64> {
        Some(self.schedule.wait(self.last_attempt?).secs())
    }

    /// The site on which it ran, from 0.
    pub fn site(&self) -> Option<usize> {
        Some(self.last_attempt?.site.index())
    }

    /// How it ended.
    pub fn ending(&self) -> Ending {
        match self.last_attempt.map(|attempt| attempt.ending) {
            Some(schedule::Ending::Completed) => Ending::Completed,
            Some(schedule::Ending::Killed) => Ending::Killed,
            Some(schedule::Ending::Failed | schedule::Ending::Interrupted) => Ending::Failed,
            None => Ending::NeverStarted,
        }
    }
}
