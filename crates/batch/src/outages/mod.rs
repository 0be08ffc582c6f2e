//! Sites that fail as a whole, and what that costs their jobs.

mod calendar;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub use calendar::DownTimes;
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::scenario::{Outages, Restart};

use crate::{Attempt, Ending, Job, Outage, Setbacks};

/// Failures sort before repairs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Failure,
    Repair,
}

pub(crate) struct Failures {
    pub restart: Restart,
    retries: u32,
    /// The interval and the cost.
    checkpoints: Option<(Time, Time)>,
    calendars: Vec<DownTimes>,
    /// With the end of the outage.
    changes: BinaryHeap<Reverse<(Time, Change, SiteId, Time)>>,
    saved: BTreeMap<JobId, Time>,
}

impl Failures {
    /// `origin` is the first submit.
    pub fn new(outages: &Outages, seed: u64, sites: usize, origin: Time) -> Self {
        let interval = outages.checkpoint_interval.filter(|_| outages.can_occur());
        let mut failures = Self {
            restart: outages.restart,
            retries: outages.retries,
            checkpoints: interval.map(|interval| (interval.into(), outages.checkpoint_cost.into())),
            calendars: (0..sites)
                .filter(|_| outages.can_occur())
                .map(|site| DownTimes::new(outages, seed, site, origin))
                .collect(),
            changes: BinaryHeap::new(),
            saved: BTreeMap::new(),
        };
        (0..failures.calendars.len()).for_each(|site| failures.draw_next(SiteId::new(site)));
        failures
    }

    fn draw_next(&mut self, site: SiteId) {
        self.changes.extend(
            self.calendars[site.index()]
                .next()
                .map(|(from, to)| Reverse((from, Change::Failure, site, to))),
        );
    }

    /// `Time::MAX` if there is none.
    pub fn next_change(&self) -> Time {
        self.changes.peek().map_or(Time::MAX, |next| next.0.0)
    }

    pub fn pop_change(&mut self, setbacks: &mut Setbacks) -> Option<(Change, SiteId)> {
        let Reverse((from, change, site, to)) = self.changes.pop()?;
        match change {
            Change::Failure => {
                setbacks.outages.push(Outage { site, from, to });
                self.changes.push(Reverse((to, Change::Repair, site, to)));
            }
            Change::Repair => self.draw_next(site),
        }
        Some((change, site))
    }

    /// What is left of a job, with the checkpoints that it has yet to take.
    #[inline]
    pub fn remainder(&self, id: JobId, job: Job) -> Job {
        let Some((interval, cost)) = self.checkpoints else { return job };
        let saved = self.saved.get(&id).copied().unwrap_or_default();
        let left = |time: Time| {
            let checkpoints = (time.millis() - 1).max(0) / interval.millis();
            (time + Time::from_millis(checkpoints * cost.millis()) - saved).max(Time::ZERO)
        };
        Job { run: left(job.run), estimate: left(job.estimate), ..job }
    }

    /// Gives an attempt that was cut short its ending.
    pub fn settle(&mut self, index: u32, attempt: &mut Attempt, setbacks: &mut Setbacks) {
        if setbacks.interruptions.get(&attempt.job).map_or(0, Vec::len) >= self.retries as usize {
            attempt.ending = Ending::Failed;
            return;
        }
        let cycles = |(interval, cost): (Time, Time)| {
            attempt.length().millis() / (interval + cost).millis() * (interval + cost).millis()
        };
        let saved = Time::from_millis(self.checkpoints.map_or(0, cycles));
        *self.saved.entry(attempt.job).or_default() += saved;
        setbacks.interruptions.entry(attempt.job).or_default().push((index, saved));
        attempt.ending = Ending::Interrupted;
    }
}
