//! Repeats the decisions of a finished run from its schedule, so that the code which made them is not called again.

use std::collections::VecDeque;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schedule::{Attempt, Ending, Schedule};
use gridloom_schema::scenario::Restart;

use super::{ArrivalQueue, Broker, SiteState};
use crate::{Pass, Policy, Waiting};

/// Starts a site's jobs when they started before.
pub(crate) struct RepeatedStarts {
    starts: VecDeque<(Time, JobId)>,
    queue: ArrivalQueue,
    /// The latest time at which it has asked to be woken.
    wake_time: Time,
}

impl RepeatedStarts {
    pub fn new(schedule: &Schedule, site: SiteId) -> Self {
        let at_site = schedule.attempts.iter().filter(|attempt| attempt.site == site);
        let starts = at_site.map(|attempt| (attempt.start, attempt.job)).collect();
        Self { starts, queue: ArrivalQueue::default(), wake_time: Time::MIN }
    }
}

impl Policy for RepeatedStarts {
    fn push(&mut self, job: Waiting) {
        self.queue.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(&(start, id)) = self.starts.front() {
            if start > pass.now() {
                if std::mem::replace(&mut self.wake_time, start) != start {
                    pass.wake_at(start);
                }
                return;
            }
            // A job that is not here yet, or does not fit, started in a later round of this instant.
            let Some(job) = self.queue.find(id).filter(|job| pass.fits(job)) else { return };
            self.queue.start(job, pass);
            self.starts.pop_front();
        }
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.queue.walk());
    }

    fn clear(&mut self) {
        self.queue = ArrivalQueue::default();
    }
}

/// Sends each job where it went before.
pub(crate) struct RepeatedChoices {
    /// For each job, the sites that are yet to be chosen. The next comes last.
    sites: Vec<Vec<SiteId>>,
}

impl RepeatedChoices {
    pub fn new(schedule: &Schedule, restart: Restart) -> Self {
        // A job that restarts at its own site meets the broker only once.
        let is_choice = |attempt: &&Attempt| {
            restart == Restart::Broker || attempt.ending != Ending::Interrupted
        };
        let mut sites = vec![Vec::new(); schedule.jobs.len()];
        for attempt in schedule.attempts.iter().rev().filter(is_choice) {
            sites[attempt.job.index()].push(attempt.site);
        }
        Self { sites }
    }
}

impl Broker for RepeatedChoices {
    fn choose(&mut self, job: Waiting, _: Time, _: &[SiteState<'_>]) -> SiteId {
        self.sites[job.job.index()].pop().expect("each choice led to an attempt")
    }
}
