//! The event loop.

use std::collections::VecDeque;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::scenario::{Outages, Restart};
use gridloom_schema::{Overrun, Strategy};

use crate::broker::{Arrival, Brokering};
use crate::job::Waiting;
use crate::machine::Running;
use crate::outages::{Change, Failures};
use crate::site::Site;
use crate::timeline::Timeline;
use crate::{Attempt, Ending, Job, Observer, Schedule, Setbacks};

#[derive(Clone, Debug)]
pub struct Setup {
    pub sizes: Vec<u32>,
    pub strategy: Strategy,
    pub overrun: Overrun,
    pub outages: Outages,
    pub seed: u64,
}

impl Setup {
    pub fn new(sizes: &[u32], strategy: Strategy) -> Self {
        Self {
            sizes: sizes.to_vec(),
            strategy,
            overrun: Overrun::default(),
            outages: Outages::default(),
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
    broker: Brokering,
    timeline: Timeline,
    failures: Failures,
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
        let mut timeline = Timeline::new(jobs.len(), setup.overrun);
        timeline.schedule.setbacks = setup.outages.can_occur().then(Setbacks::default);
        let origin = jobs.first().map_or(Time::ZERO, |job| job.submit);
        Self {
            sites: setup
                .sizes
                .iter()
                .map(|&size| Site::new(size, setup.strategy.local()))
                .collect(),
            broker: Brokering::new(setup.strategy, setup.seed),
            timeline,
            failures: Failures::new(&setup.outages, setup.seed, setup.sizes.len(), origin),
            arrived: 0,
            unsettled: jobs.len(),
            returning: VecDeque::new(),
            awaiting_pass: Vec::new(),
            started: Vec::new(),
            jobs,
        }
    }

    /// Goes on for about `effort` units, each the cost of one simple event, and says whether the
    /// simulation has ended. Where it pauses does not change the result.
    pub fn advance(&mut self, effort: u64, observer: &mut impl Observer) -> bool {
        let mut spent = 0;
        while spent < effort {
            if let Some(job) = self.returning.pop_front() {
                spent += self.send_to_broker(job, observer);
            } else if self.next_submit() == self.timeline.now {
                self.arrived += 1;
                spent += self.send_to_broker(JobId::new(self.arrived - 1), observer);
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

    pub fn into_schedule(self) -> Schedule {
        self.timeline.schedule
    }

    fn next_submit(&self) -> Time {
        self.jobs.get(self.arrived).map_or(Time::MAX, |job| job.submit)
    }

    fn remainder(&self, id: JobId) -> Job {
        self.failures.remainder(id, self.jobs[id.index()])
    }

    fn begin_round(&mut self, observer: &mut impl Observer) {
        let now =
            self.timeline.next_finish().min(self.next_submit()).min(self.failures.next_change());
        self.timeline.begin_round(now);
        while let Some(attempt) = self.timeline.pop_finished() {
            self.release(&attempt);
            self.unsettled -= 1;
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

    fn release(&mut self, attempt: &Attempt) {
        let running =
            Running::new(Waiting::new(attempt.job, &self.remainder(attempt.job)), attempt.start);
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
            match attempt.ending {
                Ending::Failed => self.unsettled -= 1,
                _ => restarting.push(attempt.job),
            }
        }
        match self.failures.restart {
            Restart::Broker => self.returning.extend(restarting),
            Restart::Site => {
                let jobs: Vec<Waiting> = restarting
                    .into_iter()
                    .map(|id| Waiting::new(id, &self.remainder(id)))
                    .collect();
                self.sites[site.index()].admit_at_head(&jobs);
            }
        }
    }

    fn send_to_broker(&mut self, id: JobId, observer: &mut impl Observer) -> u64 {
        let (job, now) = (Waiting::new(id, &self.remainder(id)), self.timeline.now);
        let (chosen, effort) =
            self.broker.choose(&Arrival { job, now, jobs: &self.jobs }, &self.sites, observer);
        observer.arrived(now, id, chosen);
        match chosen {
            Some(site) => {
                self.sites[site.index()].admit(job);
                self.awaiting_pass.push(site);
            }
            None => {
                self.timeline.schedule.rejected.push(id);
                self.unsettled -= 1;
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
