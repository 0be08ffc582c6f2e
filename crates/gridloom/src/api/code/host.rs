//! Keeps a scenario's code by name, and hands it to each run that names it.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use gridloom_batch::outside::Roles;
use gridloom_batch::{Simulation, story};
use gridloom_formats::Trace;
use gridloom_jobs::Job;
use gridloom_schedule::energy::Meter;
use gridloom_study::{CodedRun, OwnCode, Retelling};

use super::broker::HostedBroker;
use super::policy::HostedPolicy;
use super::{Broker, Policy};
use crate::{BoxError, Error};

/// A call of the user's code counts as so many simple events, as it may be in a slow language.
const EFFORT_OF_A_CALL: u64 = 100;
/// After a failure, a call counts as more than any step, so that the run is stopped at once.
const EFFORT_AFTER_FAILURE: u64 = 1 << 32;

type Maker<T> = Arc<dyn Fn() -> Box<T> + Send + Sync>;

/// What makes each policy and broker, by its name in the scenario's `code`.
#[derive(Clone, Default)]
pub struct Registry {
    policies: BTreeMap<String, Maker<dyn Policy>>,
    brokers: BTreeMap<String, Maker<dyn Broker>>,
}

// `Scenario` was released with these traits. A maker is `Sync`, so any state of its own is behind a lock or is atomic.
impl UnwindSafe for Registry {}
impl RefUnwindSafe for Registry {}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.policies.keys()).entries(self.brokers.keys()).finish()
    }
}

impl Registry {
    pub fn add_policy<P: Policy + 'static>(
        &mut self,
        name: String,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) {
        self.policies.insert(name, Arc::new(move || Box::new(make())));
    }

    pub fn add_broker<B: Broker + 'static>(
        &mut self,
        name: String,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) {
        self.brokers.insert(name, Arc::new(move || Box::new(make())));
    }
}

/// The first error of the user's code. It stops every run of the scenario, and is what the caller gets.
#[derive(Default)]
pub struct Failure {
    has_happened: AtomicBool,
    first: Mutex<Option<Error>>,
}

impl Failure {
    pub fn has_happened(&self) -> bool {
        self.has_happened.load(Ordering::Relaxed)
    }

    pub fn take(&self) -> Option<Error> {
        self.first.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn note(&self, error: Error) {
        self.first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        self.has_happened.store(true, Ordering::Relaxed);
    }
}

/// What the policies and the broker of one run have in common.
pub(super) struct RunContext {
    name: String,
    pub trace: Arc<Trace>,
    /// The jobs as the engine has them, with any changes to their times.
    pub jobs: Arc<Vec<Job>>,
    pub site_names: Vec<String>,
    pub seed: u64,
    pub meter: Arc<Meter>,
    failure: Arc<Failure>,
}

impl RunContext {
    /// Calls the user's code, unless some has failed. The engine knows nothing of a failure, and is stopped by its
    /// driver.
    pub fn call<T>(&self, code: impl FnOnce() -> Result<T, BoxError>) -> Option<T> {
        if self.failure.has_happened() {
            return None;
        }
        code().map_err(|cause| self.failure.note(Error::of_own_code(&self.name, cause))).ok()
    }

    /// What the latest call is taken to have cost.
    pub fn effort(&self) -> u64 {
        if self.failure.has_happened() { EFFORT_AFTER_FAILURE } else { EFFORT_OF_A_CALL }
    }
}

/// A scenario's code, for one call of `run`.
pub struct Host {
    registry: Registry,
    failure: Arc<Failure>,
}

impl Host {
    pub fn new(registry: &Registry, failure: &Arc<Failure>) -> Self {
        Self { registry: registry.clone(), failure: Arc::clone(failure) }
    }
}

impl OwnCode for Host {
    fn has_policy(&self, name: &str) -> bool {
        self.registry.policies.contains_key(name)
    }

    fn has_broker(&self, name: &str) -> bool {
        self.registry.brokers.contains_key(name)
    }

    fn simulation(&self, run: &CodedRun<'_>) -> (Simulation, Retelling) {
        let context = Rc::new(RunContext {
            name: run.name.to_string(),
            trace: Arc::clone(run.trace),
            jobs: Arc::clone(run.jobs),
            site_names: run
                .sites
                .iter()
                .enumerate()
                .map(|(index, site)| site.label(index))
                .collect(),
            seed: run.setup.seed,
            meter: Arc::clone(&run.setup.meter),
            failure: Arc::clone(&self.failure),
        });
        let mut simulation = Simulation::new(Arc::clone(run.jobs), run.setup);
        if let Some(name) = run.policy {
            let make = &self.registry.policies[name];
            simulation = simulation
                .with_policies(|site| Box::new(HostedPolicy::new(make(), site, &context)));
        }
        if let Some(name) = run.broker {
            let broker = self.registry.brokers[name]();
            simulation = simulation.with_broker(Box::new(HostedBroker { broker, context }));
        }
        let roles = Roles { policy: run.policy.is_some(), broker: run.broker.is_some() };
        let setup = run.setup.clone();
        (simulation, Arc::new(move |schedule| story::of_outside(schedule, &setup, roles)))
    }
}
