//! The clock, the attempts under way and the schedule so far, for a grid and a federation alike.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Event, Happening};
use gridloom_schedule::{Attempt, Ending, Schedule};
use gridloom_schema::Overrun;

use crate::Setup;

/// An attempt's finish and its index in one number, which compares without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finish(i128);

impl Finish {
    fn new(time: Time, attempt: usize) -> Self {
        Self(i128::from(time.millis()) << 64 | attempt as i128)
    }

    fn time(self) -> Time {
        Time::from_millis((self.0 >> 64) as i64)
    }

    fn attempt(self) -> usize {
        self.0 as u32 as usize
    }
}

pub(crate) struct Timeline {
    pub now: Time,
    /// The round of the present instant, from 0.
    round: u32,
    overrun: Overrun,
    pub wall_limit: Time,
    /// The running attempts, the first to finish on top.
    finishes: BinaryHeap<Reverse<Finish>>,
    pub schedule: Schedule,
}

impl Timeline {
    pub fn new(jobs: &Arc<Vec<Job>>, setup: &Setup) -> Self {
        Self {
            now: Time::MIN,
            round: 0,
            overrun: setup.overrun,
            wall_limit: setup.wall_limit,
            finishes: BinaryHeap::new(),
            schedule: Schedule {
                speeds: setup.speeds.clone(),
                ..Schedule::new(Arc::clone(jobs), &setup.sizes)
            },
        }
    }

    /// It is `Time::MAX` if nothing runs.
    pub fn next_finish(&self) -> Time {
        self.finishes.peek().map_or(Time::MAX, |Reverse(next)| next.time())
    }

    pub fn begin_round(&mut self, now: Time) {
        self.round = if now == self.now { self.round + 1 } else { 0 };
        self.now = now;
    }

    /// Takes out an attempt that finishes now, if there is one.
    pub fn pop_finished(&mut self) -> Option<Attempt> {
        if self.next_finish() != self.now {
            return None;
        }
        let Reverse(next) = self.finishes.pop()?;
        Some(self.schedule.attempts[next.attempt()])
    }

    /// `job` is what is left of the job `id`.
    pub fn start(&mut self, id: JobId, job: &Job, site: SiteId) {
        let length = job.time_run(self.overrun).min(self.wall_limit);
        let ending = if length < job.run { Ending::Killed } else { Ending::Completed };
        let finish = self.now + length;
        let attempts = &mut self.schedule.attempts;
        self.finishes.push(Reverse(Finish::new(finish, attempts.len())));
        attempts.push(Attempt {
            job: id,
            site,
            start: self.now,
            finish,
            round: self.round,
            ending,
        });
    }

    /// Ends now all that runs at a site, and gives the attempts' indices, oldest job first.
    pub fn cut_short(&mut self, site: SiteId) -> Vec<usize> {
        let attempts = &mut self.schedule.attempts;
        let is_at_site =
            |Reverse(finish): &Reverse<Finish>| attempts[finish.attempt()].site == site;
        let at_site = self.finishes.iter().filter(|finish| is_at_site(finish));
        let mut cut: Vec<usize> = at_site.map(|Reverse(finish)| finish.attempt()).collect();
        self.finishes.retain(|finish| !is_at_site(finish));
        for &index in &cut {
            attempts[index].finish = self.now;
        }
        cut.sort_unstable_by_key(|&index| attempts[index].job);
        cut
    }

    /// Something that happens now.
    #[inline(always)]
    pub fn event(&self, job: JobId, site: Option<SiteId>, what: Happening) -> Event {
        Event { time: self.now, job, site, what }
    }

    /// From 0 to 1. A job's arrival counts as much as its last start.
    pub fn progress(&self, arrived: usize) -> f64 {
        let Schedule { jobs, attempts, rejected, setbacks, .. } = &self.schedule;
        let restarts: usize = match setbacks {
            Some(setbacks) => setbacks.interruptions.values().map(Vec::len).sum(),
            None => 0,
        };
        let settled = attempts.len() - restarts + rejected.len();
        (arrived + settled) as f64 / (2 * jobs.len()).max(1) as f64
    }
}
