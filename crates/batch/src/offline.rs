//! Offline, a broker places every job before any starts. Its choices then depend on neither the local
//! policy nor the run times, so runs that differ only in those can share the slow part.

use std::sync::Arc;

use gridloom_base::{SiteId, Speed, Time};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Event, Happening, Observer};
use gridloom_schema::scenario::Predict;
use gridloom_schema::{Broker, LocalPolicy, PolicyName, Strategy};

use crate::local::Rules;
use crate::{PolicyError, Setup, Simulation};

/// Each job's site. A rejected job has none.
pub type SitesOfJobs = Arc<[Option<SiteId>]>;

/// All that the broker's choices depend on. An [`Allocator`] is made from this alone, so it can see
/// nothing that a cache under this key would miss.
#[derive(PartialEq)]
pub struct AllocationKey {
    broker: Broker,
    planner: PolicyName,
    sizes: Vec<u32>,
    speeds: Vec<Speed>,
    wall_limit: Time,
    /// Each job's width and estimate.
    requests: Vec<(u32, Time)>,
}

impl AllocationKey {
    /// There is no key where the choices depend on more, or are quick to make again.
    pub fn of(jobs: &[Job], setup: &Setup) -> Option<Self> {
        // Every field is named, so that a new setting does not compile until it is dealt with here.
        // A broker that plans draws nothing from the seed, and no job has run when it chooses.
        let Setup {
            sizes,
            speeds,
            strategy,
            outages,
            wall_limit,
            user_limits,
            meter: _,
            formulas: _,
            policies: _,
            attributes: _,
            overrun: _,
            seed: _,
        } = setup;
        let broker = strategy.broker();
        let planner = strategy.planner();
        let plans_slowly = match Rules::of(planner) {
            Rules::Easy(_) | Rules::Conservative | Rules::Sorted(_) => true,
            Rules::Fcfs => false,
            Rules::Parts(_) => return None,
        };
        let is_slow = broker.plans() && plans_slowly && sizes.len() > 1;
        let are_placed_at_once = jobs.first()?.submit == jobs.last()?.submit
            && !outages.can_occur()
            && user_limits.is_none();
        let local = setup.parts(strategy.local());
        let reads_more = local.predict != Predict::Estimate
            || local.hold.is_some()
            || matches!(broker, Broker::Formula | Broker::MinCo2);
        if !is_slow || !are_placed_at_once || reads_more {
            return None;
        }
        let request = |&Job { width, estimate, submit: _, run: _ }| (width, estimate);
        Some(Self {
            broker,
            planner,
            sizes: sizes.clone(),
            speeds: speeds.clone(),
            wall_limit: *wall_limit,
            requests: jobs.iter().map(request).collect(),
        })
    }
}

/// Has a broker place a batch, in steps.
pub struct Allocator {
    key: AllocationKey,
    simulation: Simulation,
    choices: Choices,
}

impl Allocator {
    pub fn new(key: AllocationKey) -> Self {
        let job = |&(width, estimate)| Job { submit: Time::ZERO, run: estimate, estimate, width };
        let jobs: Vec<Job> = key.requests.iter().map(job).collect();
        let strategy = Strategy::new(key.broker, None, LocalPolicy::Fcfs).with_planner(key.planner);
        let setup = Setup {
            speeds: key.speeds.clone(),
            wall_limit: key.wall_limit,
            ..Setup::new(&key.sizes, strategy)
        };
        let simulation = Simulation::new(jobs.into(), &setup);
        Self { key, simulation, choices: Choices(Vec::new()) }
    }

    /// Goes on for about `effort` simple events, and says whether every job is placed.
    pub fn advance(&mut self, effort: u64) -> Result<bool, PolicyError> {
        self.simulation.advance(effort, &mut self.choices)?;
        Ok(self.choices.0.len() == self.key.requests.len())
    }

    /// The share of the jobs that are placed.
    pub fn progress(&self) -> f64 {
        self.choices.0.len() as f64 / self.key.requests.len() as f64
    }

    pub fn finish(self) -> (AllocationKey, SitesOfJobs) {
        (self.key, self.choices.0.into())
    }
}

/// Hears each job's site. Jobs arrive in their order, and only once.
struct Choices(Vec<Option<SiteId>>);

impl Observer for Choices {
    fn event(&mut self, event: Event) {
        if matches!(event.what, Happening::Queued { .. } | Happening::Rejected) {
            self.0.push(event.site);
        }
    }
}
