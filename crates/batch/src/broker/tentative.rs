//! The tentative schedule: a site run forward on estimates, with the new job last and no more arrivals.

use gridloom_base::Time;
use gridloom_schema::LocalPolicy;

use super::Arrival;
use crate::job::Waiting;
use crate::local::{self, Pass, Queue};
use crate::site::Site;

/// Sums over the jobs that the site holds and the new one, in milliseconds.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub last_finish: Time,
    pub new_start: Time,
    pub waits: u128,
    pub turnarounds: u128,
    pub weighted_completions: u128,
    pub weighted_waits: u128,
}

impl Plan {
    fn add(&mut self, arrival: &Arrival<'_>, job: Waiting, start: Time) {
        let submit = arrival.jobs[job.job.index()].submit;
        let finish = (start + job.estimate).max(arrival.now);
        let wait = (start - submit).wide();
        // No real log comes near 2^128; saturating keeps an absurd one from wrapping round.
        let weigh = |sum: u128, time: u128| {
            sum.saturating_add(job.estimate.on(job.width).saturating_mul(time))
        };
        self.last_finish = self.last_finish.max(finish);
        self.waits += wait;
        self.turnarounds += (finish - submit).wide();
        self.weighted_completions = weigh(self.weighted_completions, (finish - arrival.now).wide());
        self.weighted_waits = weigh(self.weighted_waits, wait);
        if job.job == arrival.job.job {
            self.new_start = start;
        }
    }
}

pub(super) struct Planner {
    /// Empty between plans.
    queue: Box<dyn Queue>,
    scratch: Vec<Waiting>,
    effort: u64,
}

impl Planner {
    pub fn new(policy: LocalPolicy) -> Self {
        Self { queue: local::queue(policy), scratch: Vec::new(), effort: 0 }
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    /// Costs as much as simulating every job that the site holds.
    pub fn plan(&mut self, arrival: &Arrival<'_>, site: &Site) -> Plan {
        let mut plan = Plan::default();
        let mut machine = site.machine.clone();
        for running in machine.running() {
            plan.add(arrival, running.as_waiting(), running.start);
        }

        self.scratch.clear();
        site.queue.list(&mut self.scratch);

        self.scratch.push(arrival.job);
        self.scratch.iter().for_each(|&waiting| self.queue.push(waiting));
        let mut unstarted = self.scratch.len();

        let mut now = arrival.now;
        loop {
            machine.release_due(now);
            self.effort += Pass::run(self.queue.as_mut(), &mut machine, now, &mut self.scratch);
            self.scratch.iter().for_each(|started| plan.add(arrival, *started, now));
            unstarted -= self.scratch.len();
            if unstarted == 0 {
                return plan;
            }
            now = machine.running().next().expect("an idle site starts a job").planned_end;
        }
    }
}
