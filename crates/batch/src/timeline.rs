//! The clock, the attempts under way and the schedule so far, for a grid and a federation alike.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::Overrun;

use crate::{Attempt, Ending, Job, Schedule, Setup};

/// A time and an index in one number, which compares without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finish(i128);

impl Finish {
    fn new(time: Time, index: usize) -> Self {
        Self(i128::from(time.millis()) << 64 | index as i128)
    }

    fn time(self) -> Time {
        Time::from_millis((self.0 >> 64) as i64)
    }

    fn index(self) -> u32 {
        self.0 as u32
    }
}

pub(crate) struct Timeline {
    pub now: Time,
    round: u32,
    overrun: Overrun,
    pub wall_limit: Time,
    /// The running attempts, by finish and index.
    finishes: BinaryHeap<Reverse<Finish>>,
    pub schedule: Schedule,
}

impl Timeline {
    pub fn new(job_count: usize, setup: &Setup) -> Self {
        let schedule = Schedule { attempts: Vec::with_capacity(job_count), ..Schedule::default() };
        Self {
            now: Time::MIN,
            round: 0,
            overrun: setup.overrun,
            wall_limit: setup.wall_limit,
            finishes: BinaryHeap::new(),
            schedule,
        }
    }

    /// `Time::MAX` if nothing runs.
    pub fn next_finish(&self) -> Time {
        self.finishes.peek().map_or(Time::MAX, |next| next.0.time())
    }

    pub fn begin_round(&mut self, now: Time) {
        self.round = if now == self.now { self.round + 1 } else { 0 };
        self.now = now;
    }

    pub fn pop_finished(&mut self) -> Option<Attempt> {
        if self.next_finish() != self.now {
            return None;
        }
        self.finishes.pop().map(|next| self.schedule.attempts[next.0.index() as usize])
    }

    pub fn start(&mut self, id: JobId, job: &Job, site: SiteId) -> Attempt {
        let length = job.time_run(self.overrun).min(self.wall_limit);
        let ending = if length < job.run { Ending::Killed } else { Ending::Completed };
        let attempt = Attempt {
            job: id,
            site,
            start: self.now,
            finish: self.now + length,
            round: self.round,
            ending,
        };
        self.finishes.push(Reverse(Finish::new(attempt.finish, self.schedule.attempts.len())));
        self.schedule.attempts.push(attempt);
        attempt
    }

    /// Ends now all that runs at a site, and gives the attempts' indices, oldest job first.
    pub fn cut_short(&mut self, site: SiteId) -> Vec<u32> {
        let (attempts, mut cut) = (&mut self.schedule.attempts, Vec::new());
        self.finishes.retain(|Reverse(finish)| {
            let index = finish.index();
            let attempt = &mut attempts[index as usize];
            if attempt.site == site {
                attempt.finish = self.now;
                cut.push(index);
            }
            attempt.site != site
        });
        cut.sort_unstable_by_key(|&index| attempts[index as usize].job);
        cut
    }

    /// From 0 to 1.
    pub fn progress(&self, arrived: usize, job_count: usize) -> f64 {
        let restarts = self
            .schedule
            .setbacks
            .iter()
            .flat_map(|setbacks| setbacks.interruptions.values())
            .map(Vec::len)
            .sum::<usize>();
        let settled = self.schedule.attempts.len() - restarts + self.schedule.rejected.len();
        (arrived + settled) as f64 / (2 * job_count).max(1) as f64
    }
}
