//! Sites that fail as a whole, and what that costs their jobs.

mod calendar;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub use calendar::DownTimes;
use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_jobs::Job;
use gridloom_schedule::{Attempt, Ending, Interruption, Outage, Setbacks};
use gridloom_schema::scenario::{Outages, Restart};

/// Within an instant, failures sort before repairs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Failure,
    Repair,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ComingChange {
    time: Time,
    change: Change,
    site: SiteId,
    outage_end: Time,
}

/// A job saves its progress after each `interval` of work, which takes `cost`.
#[derive(Clone, Copy)]
struct Checkpoints {
    interval: Time,
    cost: Time,
}

impl Checkpoints {
    /// The time that `work` takes with its checkpoints. None is taken at the very end.
    fn lengthen(self, work: Time) -> Time {
        let count = (work.millis() - 1).max(0) / self.interval.millis();
        work + Time::from_millis(count * self.cost.millis())
    }

    /// The part of an attempt of this length that ends with its last whole checkpoint, and the work done in it.
    fn saved_of(self, length: Time) -> (Time, Time) {
        let cycle = (self.interval + self.cost).millis();
        let count = length.millis() / cycle;
        (Time::from_millis(count * cycle), Time::from_millis(count * self.interval.millis()))
    }
}

pub(crate) struct Failures {
    pub restart: Restart,
    retries: u32,
    checkpoints: Option<Checkpoints>,
    /// There is one for each site, or none if no site can fail.
    calendars: Vec<DownTimes>,
    /// Each site's next failure or repair.
    coming: BinaryHeap<Reverse<ComingChange>>,
    /// The work that each interrupted job has saved, as a time at a speed of 1.
    saved: BTreeMap<JobId, Time>,
}

impl Failures {
    pub fn new(outages: &Outages, seed: u64, sites: usize, first_submit: Time) -> Self {
        let mut failures = Self {
            restart: outages.restart,
            retries: outages.retries,
            checkpoints: None,
            calendars: Vec::new(),
            coming: BinaryHeap::new(),
            saved: BTreeMap::new(),
        };
        if !outages.can_occur() {
            return failures;
        }
        failures.checkpoints = outages.checkpoint_interval.map(|interval| Checkpoints {
            interval: interval.into(),
            cost: outages.checkpoint_cost.into(),
        });
        for site in 0..sites {
            failures.calendars.push(DownTimes::new(outages, seed, site, first_submit));
            failures.draw_next(SiteId::new(site));
        }
        failures
    }

    fn draw_next(&mut self, site: SiteId) {
        if let Some((time, outage_end)) = self.calendars[site.index()].next() {
            self.coming.push(Reverse(ComingChange {
                time,
                change: Change::Failure,
                site,
                outage_end,
            }));
        }
    }

    /// It is `Time::MAX` if no site will fail or be repaired again.
    pub fn next_change(&self) -> Time {
        self.coming.peek().map_or(Time::MAX, |Reverse(next)| next.time)
    }

    /// Takes out a change that is due, and lists a failure in `setbacks`.
    pub fn pop_due(&mut self, now: Time, setbacks: &mut Setbacks) -> Option<(Change, SiteId)> {
        if self.next_change() != now {
            return None;
        }
        let Reverse(due) = self.coming.pop()?;
        match due.change {
            Change::Failure => {
                setbacks.outages.push(Outage { site: due.site, from: now, to: due.outage_end });
                let repair = ComingChange { time: due.outage_end, change: Change::Repair, ..due };
                self.coming.push(Reverse(repair));
            }
            Change::Repair => self.draw_next(due.site),
        }
        Some((due.change, due.site))
    }

    /// What is left of a job at a site of this speed, with the checkpoints that it has yet to take.
    #[inline(always)]
    pub fn remainder(&self, id: JobId, job: Job, speed: Speed) -> Job {
        let Some(checkpoints) = self.checkpoints else {
            return Job {
                run: speed.time_for(job.run),
                estimate: speed.time_for(job.estimate),
                ..job
            };
        };
        let saved = self.saved.get(&id).copied().unwrap_or_default();
        let left =
            |time: Time| checkpoints.lengthen(speed.time_for((time - saved).max(Time::ZERO)));
        Job { run: left(job.run), estimate: left(job.estimate), ..job }
    }

    /// Accounts for the attempt at `index`, which was cut short, and gives its ending.
    pub fn interrupt(
        &mut self,
        index: usize,
        attempt: &Attempt,
        speed: Speed,
        setbacks: &mut Setbacks,
    ) -> Ending {
        let retries_used = setbacks.interruptions.get(&attempt.job).map_or(0, Vec::len);
        if retries_used >= self.retries as usize {
            return Ending::Failed;
        }
        let (saved, work) =
            self.checkpoints.map(|rule| rule.saved_of(attempt.length())).unwrap_or_default();
        *self.saved.entry(attempt.job).or_default() += speed.logged_time(work);
        let interruption = Interruption { attempt: index as u32, saved };
        setbacks.interruptions.entry(attempt.job).or_default().push(interruption);
        Ending::Interrupted
    }
}
