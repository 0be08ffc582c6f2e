//! The event loop.

use std::collections::VecDeque;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::scenario::{Formulas, Outages, Restart};
use gridloom_schema::{Overrun, Strategy};

use crate::broker::{Arrival, Brokering};
use crate::gate::Gate;
use crate::job::Waiting;
use crate::local::Policy;
use crate::machine::Running;
use crate::outages::{Change, Failures};
use crate::site::Site;
use crate::timeline::Timeline;
use crate::{Attempt, Ending, Job, Observer, Schedule, Setbacks, Undefined, UserLimits};

#[derive(Clone, Debug)]
pub struct Setup {
    pub sizes: Vec<u32>,
    pub strategy: Strategy,
    pub formulas: Formulas,
    pub overrun: Overrun,
    pub outages: Outages,
    /// An attempt is killed after this long, and no estimate passes it.
    pub wall_limit: Time,
    pub user_limits: Option<UserLimits>,
    pub seed: u64,
}

impl Setup {
    pub fn new(sizes: &[u32], strategy: Strategy) -> Self {
        Self {
            sizes: sizes.to_vec(),
            strategy,
            formulas: Formulas::default(),
            overrun: Overrun::default(),
            outages: Outages::default(),
            wall_limit: Time::MAX,
            user_limits: None,
            seed: 0,
        }
    }
}

/// Runs a simulation to its end.
pub fn simulate(jobs: impl Into<Arc<Vec<Job>>>, setup: &Setup) -> Schedule {
    let mut simulation = Simulation::new(jobs.into(), setup);
    simulation.advance(u64::MAX, &mut ());
    simulation.into_schedule()
}

pub struct Simulation {
    jobs: Arc<Vec<Job>>,
    sites: Vec<Site>,
    policy: Policy,
    broker: Brokering,
    timeline: Timeline,
    failures: Failures,
    gate: Option<Gate>,
    /// By job, if the broker's choices are known beforehand.
    allocation: Option<Arc<[Option<SiteId>]>>,
    arrived: usize,
    /// Jobs that have not ended for good.
    unsettled: usize,
    /// These go to the broker before any new job.
    returning: VecDeque<JobId>,
    awaiting_pass: Vec<SiteId>,
    started: Vec<Waiting>,
}

impl Simulation {
    /// `jobs` must be in order of submit time.
    pub fn new(jobs: Arc<Vec<Job>>, setup: &Setup) -> Self {
        debug_assert!(jobs.is_sorted_by_key(|job| job.submit));
        let mut timeline = Timeline::new(jobs.len(), setup);
        timeline.schedule.setbacks = setup.outages.can_occur().then(Setbacks::default);
        let policy = Policy::new(setup.strategy.local(), &setup.formulas, &jobs);
        let origin = jobs.first().map_or(Time::ZERO, |job| job.submit);
        Self {
            sites: setup.sizes.iter().map(|&size| Site::new(size, policy.clone())).collect(),
            broker: Brokering::new(setup, &policy),
            policy,
            timeline,
            failures: Failures::new(&setup.outages, setup.seed, setup.sizes.len(), origin),
            gate: setup.user_limits.as_ref().map(Gate::new),
            allocation: None,
            arrived: 0,
            unsettled: jobs.len(),
            returning: VecDeque::new(),
            awaiting_pass: Vec::new(),
            started: Vec::new(),
            jobs,
        }
    }

    /// Builds every tentative schedule afresh. That changes no result, so tests and benchmarks compare with it.
    pub fn without_forecasts(mut self) -> Self {
        self.broker.forget_plans();
        self
    }

    pub fn with_allocation(self, allocation: Option<Arc<[Option<SiteId>]>>) -> Self {
        Self { allocation, ..self }
    }

    /// Goes on for about `effort` units, each the cost of one simple event, and says whether the
    /// simulation has ended. Where it pauses does not change the result.
    pub fn advance(&mut self, effort: u64, observer: &mut impl Observer) -> bool {
        let mut spent = 0;
        while spent < effort {
            if let Some(job) = self.returning.pop_front() {
                spent += self.send_to_broker(job, observer);
            } else if self.next_submit() == self.timeline.now {
                let job = JobId::new(self.arrived);
                self.arrived += 1;
                if self.gate.as_mut().is_none_or(|gate| gate.lets_through(job)) {
                    spent += self.send_to_broker(job, observer);
                }
            } else if self.unsettled == 0 {
                return true;
            } else {
                spent += 1 + self.run_passes(observer);
                self.begin_round(observer);
            }
        }
        false
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.timeline.progress(self.arrived, self.jobs.len())
    }

    pub fn undefined(&self) -> Undefined {
        Undefined { order: self.policy.undefined(), score: self.broker.undefined.clone() }
    }

    pub fn into_schedule(self) -> Schedule {
        self.timeline.schedule
    }

    fn next_submit(&self) -> Time {
        self.jobs.get(self.arrived).map_or(Time::MAX, |job| job.submit)
    }

    #[inline(always)]
    fn waiting(&self, id: JobId) -> Waiting {
        let job = self.failures.remainder(id, self.jobs[id.index()]);
        Waiting { job: id, width: job.width, estimate: job.estimate.min(self.timeline.wall_limit) }
    }

    #[inline(always)]
    fn settle(&mut self, job: JobId) {
        self.unsettled -= 1;
        if let Some(gate) = &mut self.gate {
            self.returning.extend(gate.successor(job));
        }
    }

    fn begin_round(&mut self, observer: &mut impl Observer) {
        let now =
            self.timeline.next_finish().min(self.next_submit()).min(self.failures.next_change());
        self.timeline.begin_round(now);
        while let Some(attempt) = self.timeline.pop_finished() {
            self.release(&attempt);
            self.settle(attempt.job);
            observer.finished(&attempt);
        }
        while self.failures.next_change() == now
            && let Some((change, site)) =
                self.failures.pop_change(self.timeline.schedule.setbacks.get_or_insert_default())
        {
            self.sites[site.index()].is_up = change == Change::Repair;
            match change {
                Change::Failure => self.interrupt(site, observer),
                Change::Repair => self.awaiting_pass.push(site),
            }
        }
    }

    #[inline(always)]
    fn release(&mut self, attempt: &Attempt) {
        let running = Running::new(self.waiting(attempt.job), attempt.start);
        self.sites[attempt.site.index()].finish(running, attempt.finish);
        self.awaiting_pass.push(attempt.site);
    }

    fn interrupt(&mut self, site: SiteId, observer: &mut impl Observer) {
        let mut restarting = Vec::new();
        for index in self.timeline.cut_short(site) {
            self.release(&{ self.timeline.schedule.attempts[index as usize] });
            let Schedule { attempts, setbacks, .. } = &mut self.timeline.schedule;
            let attempt = &mut attempts[index as usize];
            self.failures.settle(index, attempt, setbacks.get_or_insert_default());
            observer.finished(attempt);
            match *attempt {
                Attempt { ending: Ending::Failed, job, .. } => self.settle(job),
                Attempt { job, .. } => restarting.push(job),
            }
        }
        match self.failures.restart {
            Restart::Broker => self.returning.extend(restarting),
            Restart::Site => {
                let jobs: Vec<Waiting> =
                    restarting.into_iter().map(|id| self.waiting(id)).collect();
                jobs.iter().rev().for_each(|job| {
                    observer.requeued(self.timeline.now, job.job, job.estimate, site)
                });
                self.sites[site.index()].admit_at_head(&jobs);
            }
        }
    }

    fn send_to_broker(&mut self, id: JobId, observer: &mut impl Observer) -> u64 {
        let (job, now) = (self.waiting(id), self.timeline.now);
        let (chosen, effort) = match &self.allocation {
            Some(known) => (known[id.index()], 1),
            None if let [only] = &self.sites[..] => {
                ((job.width <= only.size).then_some(SiteId::new(0)), 1)
            }
            None => {
                self.broker.choose(&Arrival { job, now, jobs: &self.jobs }, &self.sites, observer)
            }
        };
        observer.arrived(now, id, job.estimate, chosen);
        match chosen {
            Some(site) => {
                self.sites[site.index()].admit(job);
                self.awaiting_pass.push(site);
            }
            None => {
                self.timeline.schedule.rejected.push(id);
                self.settle(id);
            }
        }
        effort
    }

    fn run_passes(&mut self, observer: &mut impl Observer) -> u64 {
        if self.awaiting_pass.len() > 1 {
            self.awaiting_pass.sort_unstable();
            self.awaiting_pass.dedup();
        }
        let mut effort = 0;
        for site in self.awaiting_pass.drain(..) {
            effort += self.sites[site.index()].pass(self.timeline.now, &mut self.started);
            for &Waiting { job, .. } in &self.started {
                observer.started(&self.timeline.start(
                    job,
                    &self.failures.remainder(job, self.jobs[job.index()]),
                    site,
                ));
            }
        }
        effort
    }
}
