//! The event loop. Policies decide, and the engine applies what they decided.

mod arrival;
mod belief;
mod decision;
mod interruption;
mod steering;
mod timers;

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use belief::Request;
pub use decision::{Action, Decision};
use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Happening, Observer};
use gridloom_schedule::{Attempt, Schedule, Setbacks};
use timers::Timers;

use crate::broker::Brokering;
use crate::holds::Holds;
use crate::knowledge::Knowledge;
use crate::local::Rules;
use crate::outages::Failures;
use crate::policy::{Decided, Start};
use crate::predictor::Predictor;
use crate::site::Site;
use crate::timeline::Timeline;
use crate::user_limits::UserLimiter;
use crate::{Policy, PolicyError, Running, Setup, SitesOfJobs, Undefined, outside};

/// Runs one of the built-in strategies to its end.
pub fn simulate(jobs: impl Into<Arc<Vec<Job>>>, setup: &Setup) -> Schedule {
    let mut simulation = Simulation::new(jobs.into(), setup);
    simulation.advance(u64::MAX, &mut ()).expect("a built-in policy starts every job, and legally");
    simulation.into_schedule()
}

/// Why [`Simulation::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has spent the effort that it was given.
    Paused,
    /// It waits for its caller to act: see [`Simulation::decision`].
    Deciding,
    Ended,
}

pub struct Simulation {
    jobs: Arc<Vec<Job>>,
    sites: Vec<Site>,
    knowledge: Rc<Knowledge>,
    predictor: Option<Box<Predictor>>,
    broker: Brokering,
    /// It takes the place of the setup's broker.
    outside_broker: Option<Box<dyn outside::Broker>>,
    /// The broker's choices, if they are known beforehand.
    allocation: Option<SitesOfJobs>,
    /// It is working memory for the broker's choices.
    requests: Vec<Request>,
    holds: Option<Holds>,
    timeline: Timeline,
    failures: Failures,
    /// How often an outage has sent a job back.
    restarts: usize,
    timers: Timers,
    user_limiter: Option<UserLimiter>,
    /// The number of jobs that have been submitted.
    arrived: usize,
    /// The number of jobs that have not ended for good.
    unsettled: usize,
    /// Jobs that an outage or a user's limit has let go. They meet the broker before any new job.
    returning: VecDeque<JobId>,
    /// The sites at which something has happened in this round.
    awaiting_pass: Vec<SiteId>,
    decided: Decided,
    stops_at_decisions: bool,
    /// The site about which the caller is to decide.
    deciding: Option<SiteId>,
}

impl Simulation {
    /// `jobs` must be in order of submit time.
    pub fn new(jobs: Arc<Vec<Job>>, setup: &Setup) -> Self {
        debug_assert!(jobs.is_sorted_by_key(|job| job.submit));
        let mut timeline = Timeline::new(&jobs, setup);
        timeline.schedule.setbacks = setup.outages.can_occur().then(Setbacks::default);
        let knowledge = Rc::new(Knowledge::new(&jobs, setup));
        let rules = Rules::of(setup.strategy.local());
        let first_submit = jobs.first().map_or(Time::ZERO, |job| job.submit);
        let site = |(index, &size): (usize, &u32)| {
            Site::new(SiteId::new(index), size, setup.speed(index), rules.policy(setup, &knowledge))
        };
        Self {
            sites: setup.sizes.iter().enumerate().map(site).collect(),
            broker: Brokering::new(setup, &knowledge),
            knowledge,
            predictor: Predictor::new(jobs.len(), setup).map(Box::new),
            outside_broker: None,
            allocation: None,
            requests: Vec::new(),
            holds: Holds::new(setup),
            restarts: 0,
            timeline,
            failures: Failures::new(&setup.outages, setup.seed, setup.sizes.len(), first_submit),
            timers: Timers::default(),
            user_limiter: setup.user_limits.as_ref().map(UserLimiter::new),
            arrived: 0,
            unsettled: jobs.len(),
            returning: VecDeque::new(),
            awaiting_pass: Vec::new(),
            decided: Decided::default(),
            stops_at_decisions: false,
            deciding: None,
            jobs,
        }
    }

    /// Gives each site a policy of the caller's, in place of the setup's. Each of its actions is checked.
    pub fn with_policies(mut self, mut policy_of: impl FnMut(SiteId) -> Box<dyn Policy>) -> Self {
        for (index, site) in self.sites.iter_mut().enumerate() {
            site.take_outside_policy(policy_of(SiteId::new(index)));
        }
        self
    }

    /// Asks a broker of the caller's, in place of the setup's.
    pub fn with_broker(self, broker: Box<dyn outside::Broker>) -> Self {
        Self { outside_broker: Some(broker), ..self }
    }

    /// Sends each job to a site that is known beforehand, in place of asking the broker.
    pub fn with_allocation(mut self, sites: SitesOfJobs) -> Self {
        self.follow_allocation(sites);
        self
    }

    /// As [`Self::with_allocation`], for a simulation that has not begun.
    pub fn follow_allocation(&mut self, sites: SitesOfJobs) {
        self.allocation = Some(sites);
    }

    /// Builds every tentative schedule afresh. That changes no result, so tests and benchmarks compare with it.
    pub fn without_forecasts(mut self) -> Self {
        self.broker.forget_plans();
        self
    }

    /// Goes on for about `effort` units, each the cost of one simple event. Where it pauses does not change
    /// the result. After an error, the simulation is of no further use.
    pub fn advance(
        &mut self,
        effort: u64,
        observer: &mut impl Observer,
    ) -> Result<Status, PolicyError> {
        self.deciding = None;
        let mut spent = 0;
        while spent < effort {
            if let Some(job) = self.returning.pop_front() {
                spent += self.send_to_broker(job, observer);
            } else if self.next_submit() == self.timeline.now {
                spent += self.submit_next(observer);
            } else if self.unsettled == 0 {
                return Ok(Status::Ended);
            } else if self.stops_at_decisions && self.open_next_decision() {
                return Ok(Status::Deciding);
            } else {
                spent += 1 + self.run_passes(observer)?;
                if self.timeline.next_finish().min(self.next_submit()) == Time::MAX {
                    self.check_idle_grid()?;
                }
                self.begin_round(self.next_event(), observer);
            }
        }
        Ok(Status::Paused)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.timeline.progress(self.arrived)
    }

    /// The jobs for which a user's formula has had no value so far.
    pub fn undefined(&self) -> Undefined {
        Undefined { order: self.knowledge.undefined(), score: self.broker.undefined.clone() }
    }

    pub fn into_schedule(self) -> Schedule {
        self.timeline.schedule
    }

    pub(crate) fn next_submit(&self) -> Time {
        self.jobs.get(self.arrived).map_or(Time::MAX, |job| job.submit)
    }

    /// What is left of a job after its checkpoints, at a site of this speed.
    #[inline(always)]
    fn remainder(&self, id: JobId, speed: Speed) -> Job {
        self.failures.remainder(id, self.jobs[id.index()], speed)
    }

    /// Tells the observer, and whatever the orders read, of something that happens to a job now.
    #[inline(always)]
    pub(crate) fn tell(
        &self,
        job: JobId,
        site: SiteId,
        what: Happening,
        observer: &mut impl Observer,
    ) {
        self.knowledge.hear(job, what);
        observer.event(self.timeline.event(job, Some(site), what));
    }

    /// Notes that a job has ended for good.
    #[inline(always)]
    fn settle(&mut self, job: JobId) {
        self.unsettled -= 1;
        if let Some(limiter) = &mut self.user_limiter
            && let Some(successor) = limiter.successor(job)
        {
            self.returning.push_back(successor);
        }
    }

    /// Moves the clock, and deals with all that comes before the arrivals. No event may lie before `now`.
    #[inline]
    pub(crate) fn begin_round(&mut self, now: Time, observer: &mut impl Observer) {
        self.timeline.begin_round(now);
        self.knowledge.set_present(now);
        while let Some(attempt) = self.timeline.pop_finished() {
            self.release(&attempt);
            self.settle(attempt.job);
            self.learn_from(&attempt);
            self.tell(attempt.job, attempt.site, Happening::Ended(attempt.ending), observer);
        }
        if self.failures.next_change() == now {
            self.fail_and_repair(observer);
        }
        self.correct_predictions(observer);
        while let Some(site) = self.timers.pop_due(now) {
            self.end_holds(site, observer);
            self.awaiting_pass.push(site);
        }
    }

    /// Nothing runs and nothing is to arrive, so only a repair or a timer can still start a job.
    #[cold]
    fn check_idle_grid(&mut self) -> Result<(), PolicyError> {
        let mut holding_jobs = self.sites.iter().filter(|site| site.held_jobs > 0);
        let awaits_repair = holding_jobs.clone().any(|site| !site.is_up);
        let awaits_timer = self.timers.next() < Time::MAX;
        let may_go_on = if awaits_timer {
            self.timers.count_idle_round(self.timeline.schedule.attempts.len())
        } else {
            awaits_repair
        };
        if may_go_on {
            return Ok(());
        }
        let stuck = holding_jobs.find_map(Site::oldest_queued);
        Err(PolicyError::NeverStarted { job: stuck.expect("an idle grid's jobs are queued").job })
    }

    /// Frees an attempt's processors.
    #[inline(always)]
    fn release(&mut self, attempt: &Attempt) {
        let running = Running::new(self.waiting(attempt.job, attempt.site), attempt.start);
        self.sites[attempt.site.index()].finish(running, attempt.finish);
        self.awaiting_pass.push(attempt.site);
    }

    /// Takes the first of the sites that await a pass and are up.
    #[inline(always)]
    fn next_site_to_pass(&mut self) -> Option<SiteId> {
        while let Some(site) = self.awaiting_pass.pop() {
            if self.sites[site.index()].is_up {
                return Some(site);
            }
        }
        None
    }

    /// Leaves each site once among those that await a pass, with the first site last.
    #[inline(always)]
    fn order_passes(&mut self) {
        if self.awaiting_pass.len() > 1 {
            self.awaiting_pass.sort_unstable_by(|a, b| b.cmp(a));
            self.awaiting_pass.dedup();
        }
    }

    /// Gives the effort spent.
    fn run_passes(&mut self, observer: &mut impl Observer) -> Result<u64, PolicyError> {
        self.order_passes();
        let mut effort = 0;
        while let Some(site) = self.next_site_to_pass() {
            effort += self.pass_at(site, observer)?;
        }
        Ok(effort)
    }

    /// Gives the effort spent.
    #[inline(always)]
    fn pass_at<O: Observer>(&mut self, site: SiteId, observer: &mut O) -> Result<u64, PolicyError> {
        let now = self.timeline.now;
        self.sites[site.index()]
            .pass(now, O::IS_LISTENING, &mut self.decided, |policy, pass| policy.pass(pass));
        self.apply_decided(site, observer)?;
        Ok(self.decided.effort)
    }

    #[inline(always)]
    fn apply_decided<O: Observer>(
        &mut self,
        site: SiteId,
        observer: &mut O,
    ) -> Result<(), PolicyError> {
        if self.decided.error.is_some() || !self.decided.wake_times.is_empty() {
            self.set_timers_or_fail(site)?;
        }
        for start in &self.decided.starts {
            let job = start.job.job;
            self.timeline.start(job, &self.remainder(job, self.sites[site.index()].speed), site);
            self.knowledge.hear(job, Happening::Started(start.reason));
            if let Some(predictor) = &mut self.predictor {
                let attempts = &self.timeline.schedule.attempts;
                predictor.watch(attempts.len() - 1, &attempts[attempts.len() - 1]);
            }
        }
        if O::IS_LISTENING {
            self.report_decided(site, observer);
            self.report_obstacle(site, observer);
        }
        Ok(())
    }

    #[cold]
    fn set_timers_or_fail(&mut self, site: SiteId) -> Result<(), PolicyError> {
        for time in self.decided.wake_times.drain(..) {
            self.timers.set(time, site);
        }
        self.decided.error.take().map_or(Ok(()), Err)
    }

    fn report_obstacle(&self, site: SiteId, observer: &mut impl Observer) {
        if let Some(job) = observer.watched_job(site)
            && let Some(obstacle) = self.sites[site.index()].obstacle(&self.waiting(job, site))
        {
            observer.passed_over(self.timeline.now, obstacle);
        }
    }

    /// Reports a pass's starts and its reservation, in the order in which the policy made them.
    fn report_decided(&self, site: SiteId, observer: &mut impl Observer) {
        let Decided { starts, reservation, .. } = &self.decided;
        let event = |start: &Start| {
            self.timeline.event(start.job.job, Some(site), Happening::Started(start.reason))
        };
        let starts_before = reservation.map_or(starts.len(), |(starts_before, _)| starts_before);
        for start in &starts[..starts_before] {
            observer.event(event(start));
        }
        if let Some((_, reservation)) = reservation {
            observer.reserved(site, *reservation);
        }
        for start in &starts[starts_before..] {
            observer.event(event(start));
        }
    }
}
