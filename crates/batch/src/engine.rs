//! The event loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::{Overrun, Strategy};

use crate::broker::{Arrival, Brokering};
use crate::job::Waiting;
use crate::machine::Running;
use crate::site::Site;
use crate::{Attempt, Job, Observer, Outcome, Schedule};

#[derive(Clone, Debug)]
pub struct Setup {
    pub sizes: Vec<u32>,
    pub strategy: Strategy,
    pub overrun: Overrun,
    pub seed: u64,
}

impl Setup {
    pub fn new(sizes: &[u32], strategy: Strategy) -> Self {
        Self { sizes: sizes.to_vec(), strategy, overrun: Overrun::default(), seed: 0 }
    }
}

/// Runs a simulation to its end.
pub fn simulate(jobs: impl Into<Arc<[Job]>>, setup: &Setup) -> Schedule {
    let mut simulation = Simulation::new(jobs.into(), setup);
    simulation.advance(u64::MAX, &mut ());
    simulation.into_schedule()
}

pub struct Simulation {
    jobs: Arc<[Job]>,
    overrun: Overrun,
    sites: Vec<Site>,
    broker: Brokering,
    now: Time,
    round: u32,
    arrived: usize,
    /// The running attempts, by finish and index.
    finishes: BinaryHeap<Reverse<(Time, u32)>>,
    awaiting_pass: Vec<SiteId>,
    started: Vec<Waiting>,
    schedule: Schedule,
}

impl Simulation {
    /// `jobs` must be in order of submit time.
    pub fn new(jobs: Arc<[Job]>, setup: &Setup) -> Self {
        debug_assert!(jobs.is_sorted_by_key(|job| job.submit));
        Self {
            overrun: setup.overrun,
            sites: setup
                .sizes
                .iter()
                .map(|&size| Site::new(size, setup.strategy.local()))
                .collect(),
            broker: Brokering::new(setup.strategy, setup.seed),
            now: Time::MIN,
            round: 0,
            arrived: 0,
            finishes: BinaryHeap::new(),
            awaiting_pass: Vec::new(),
            started: Vec::new(),
            schedule: Schedule { attempts: Vec::with_capacity(jobs.len()), rejected: Vec::new() },
            jobs,
        }
    }

    /// Goes on for about `effort` units, each the cost of one simple event, and says whether the
    /// simulation has ended. Where it pauses does not change the result.
    pub fn advance(&mut self, effort: u64, observer: &mut impl Observer) -> bool {
        let mut spent = 0;
        while spent < effort {
            if self.next_submit() == Some(self.now) {
                spent += self.admit_next(observer);
                continue;
            }
            spent += self.run_passes(observer);
            let next_finish = self.finishes.peek().map(|&Reverse((finish, _))| finish);
            match next_finish.into_iter().chain(self.next_submit()).min() {
                Some(next) => self.begin_round(next, observer),
                None => return true,
            }
        }
        false
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let settled = self.schedule.attempts.len() + self.schedule.rejected.len();
        (self.arrived + settled) as f64 / (2 * self.jobs.len()).max(1) as f64
    }

    pub fn into_schedule(self) -> Schedule {
        self.schedule
    }

    fn next_submit(&self) -> Option<Time> {
        self.jobs.get(self.arrived).map(|job| job.submit)
    }

    fn begin_round(&mut self, now: Time, observer: &mut impl Observer) {
        self.round = if now == self.now { self.round + 1 } else { 0 };
        self.now = now;
        while let Some(&Reverse((finish, index))) = self.finishes.peek()
            && finish == now
        {
            self.finishes.pop();
            let attempt = &self.schedule.attempts[index as usize];
            let Job { estimate, width, .. } = self.jobs[attempt.job.index()];
            let running =
                Running { planned_end: attempt.start + estimate, job: attempt.job, width };
            self.sites[attempt.site.index()].finish(running, now);
            self.awaiting_pass.push(attempt.site);
            observer.finished(attempt);
        }
    }

    fn admit_next(&mut self, observer: &mut impl Observer) -> u64 {
        let Job { width, estimate, .. } = self.jobs[self.arrived];
        let job = Waiting { job: JobId::new(self.arrived), width, estimate };
        self.arrived += 1;
        let arrival = Arrival { job, now: self.now, jobs: &self.jobs };
        let (chosen, effort) = self.broker.choose(&arrival, &self.sites, observer);
        observer.arrived(self.now, job.job, chosen);
        match chosen {
            Some(site) => {
                self.sites[site.index()].admit(job);
                self.awaiting_pass.push(site);
            }
            None => self.schedule.rejected.push(job.job),
        }
        effort
    }

    fn run_passes(&mut self, observer: &mut impl Observer) -> u64 {
        self.awaiting_pass.sort_unstable();
        self.awaiting_pass.dedup();
        let mut effort = 0;
        for site in self.awaiting_pass.drain(..) {
            effort += self.sites[site.index()].pass(self.now, &mut self.started);
            for waiting in &self.started {
                let job = &self.jobs[waiting.job.index()];
                let length = job.time_run(self.overrun);
                let attempt = Attempt {
                    job: waiting.job,
                    site,
                    start: self.now,
                    finish: self.now + length,
                    round: self.round,
                    outcome: if length < job.run { Outcome::Killed } else { Outcome::Completed },
                };
                observer.started(&attempt);
                self.finishes.push(Reverse((attempt.finish, self.schedule.attempts.len() as u32)));
                self.schedule.attempts.push(attempt);
            }
        }
        effort
    }
}
