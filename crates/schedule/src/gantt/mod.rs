//! Answers a chart's questions about a schedule, so that the page's thread never walks the jobs.

mod coverage;
mod index;
mod levels;
mod logged;
mod names;
mod node_use;
mod overview;
mod view;

use std::ops::Range;

use gridloom_jobs::Workload;
use gridloom_schema::view::{JobDetails, SpanFigures};
pub use index::Index;
pub use levels::{Levels, SpanLevels};
pub use node_use::{Grant, NodeUse};

use crate::{ProcessorRange, Schedule};

/// The figures of a span list at most this many of its jobs.
const JOBS_LISTED: usize = 200;

/// Times are seconds on the trace's clock, and an attempt is named by its index in the schedule.
pub struct Gantt<'a> {
    pub workload: &'a Workload,
    pub schedule: &'a Schedule,
    pub index: &'a Index,
}

impl Gantt<'_> {
    /// Gives a range that holds every attempt which touches `[from, to]`, and some that end earlier.
    fn attempts_around(&self, from: f64, to: f64) -> Range<usize> {
        let first = self.index.latest_finishes.partition_point(|finish| finish.secs() < from);
        first..self.schedule.attempts.partition_point(|attempt| attempt.start.secs() <= to)
    }

    fn attempts_during(&self, from: f64, to: f64) -> impl Iterator<Item = usize> {
        let attempts = &self.schedule.attempts;
        self.attempts_around(from, to).filter(move |&index| attempts[index].finish.secs() >= from)
    }

    pub fn attempt_at(&self, time: f64, processor: u32) -> Option<usize> {
        let holds = |&(low, high): &ProcessorRange| (low..high).contains(&processor);
        let is_there = |&index: &usize| self.index.placements.of(index).iter().any(holds);
        self.attempts_during(time, time).filter(is_there).last()
    }

    /// Gives the last attempt of each job, if that started in `[from, to]`.
    pub fn started_in(&self, from: f64, to: f64) -> Vec<usize> {
        let attempts = &self.schedule.attempts;
        let first = attempts.partition_point(|attempt| attempt.start.secs() < from);
        let end = attempts.partition_point(|attempt| attempt.start.secs() <= to.max(from));
        (first..end).filter(|&index| attempts[index].is_last()).collect()
    }

    pub fn details(&self, index: usize) -> JobDetails {
        let attempt = &self.schedule.attempts[index];
        let job = self.schedule.job(attempt.job);
        let mut record = self.workload.record(attempt.job.index());
        let user = record.labels.user;
        let processors = self.index.placements.of(index);
        let mut facts = Vec::new();
        if let Some(node_use) = &self.index.node_use {
            let grant = node_use.grants[index];
            record.labels.partition = node_use.partition_of(index);
            record.details.milli_gpus = grant.gpus.saturating_mul(1_000);
            facts.push(("Nodes".into(), node_use.names_of(processors)));
            if grant.is_backfilled {
                facts.push(("Started by".into(), "backfill".into()));
            }
        }
        facts.extend(logged::facts(&record));
        JobDetails {
            attempt: index,
            job: attempt.job.index(),
            id: record.id.to_string(),
            user: (!user.is_empty()).then(|| user.into()),
            priority: record.priority,
            site: attempt.site.index() as u32,
            width: job.width,
            processors: processors.to_vec(),
            submit: job.submit.secs(),
            start: attempt.start.secs(),
            finish: attempt.finish.secs(),
            estimate: job.estimate.secs(),
            recorded_wait: record.recorded_wait.map(|wait| wait.secs()),
            wait: self.schedule.wait(attempt).secs(),
            logged: facts,
            ending: attempt.ending,
        }
    }

    /// Measures `[from, to]`, and the jobs whose last attempt started in it. The run's metrics count jobs likewise.
    pub fn span(&self, from: f64, to: f64) -> SpanFigures {
        let attempts = &self.schedule.attempts;
        let started = self.started_in(from, to);
        let waits = || started.iter().map(|&index| self.schedule.wait(&attempts[index]).secs());
        let backfilled = started.iter().filter(|&&index| self.index.backfilled[index]).count();
        let levels = self.index.levels.over(from..to);
        SpanFigures {
            utilization: levels.utilization.into(),
            longest_queue: levels.longest_queue,
            started: started.len() as u32,
            backfilled: backfilled as u32,
            mean_wait: (!started.is_empty()).then(|| waits().sum::<f64>() / started.len() as f64),
            max_wait: waits().reduce(f64::max),
            first_jobs: started
                .iter()
                .take(JOBS_LISTED)
                .map(|&index| self.details(index))
                .collect(),
        }
    }
}
