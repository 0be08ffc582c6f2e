//! What a grid's study asks of a program that gives policies and brokers as code.

use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use gridloom_batch::{Setup, Simulation};
use gridloom_formats::Trace;
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::Story;
use gridloom_schema::RunName;
use gridloom_schema::scenario::{CodedStrategy, Site};

use super::{GridResult, GridStudy, Origin, StrategyRun, Variant};
use crate::StudyError;

/// Gives the story of a schedule that was made by code, which is no longer at hand.
pub type Retelling = Arc<dyn Fn(&Schedule) -> Story + Send + Sync + RefUnwindSafe>;

/// It is a trait so that the page, which runs no such code, links none of its support.
pub trait OwnCode: Send + Sync {
    fn has_policy(&self, name: &str) -> bool;
    fn has_broker(&self, name: &str) -> bool;
    /// It has the policy and the broker that the run names.
    fn simulation(&self, run: &CodedRun<'_>) -> (Simulation, Retelling);
}

/// A run whose policy or broker is code, or both.
pub struct CodedRun<'a> {
    pub name: RunName,
    pub policy: Option<&'a str>,
    pub broker: Option<&'a str>,
    /// Its strategy names built-in parts in place of those.
    pub setup: &'a Setup,
    pub sites: &'a [Site],
    pub trace: &'a Arc<Trace>,
    pub jobs: &'a Arc<Vec<Job>>,
}

impl GridStudy {
    /// There is none for a variant that names no code.
    pub(super) fn coded_run(&self, variant: &Variant) -> Option<StrategyRun> {
        let code = self.code.as_ref()?;
        let coded =
            Some(self.scenario.coded(variant.setup.strategy)).filter(CodedStrategy::has_code)?;
        let setup = Setup { strategy: coded.rest, ..variant.setup.clone() };
        let (simulation, retelling) = code.simulation(&CodedRun {
            name: variant.name,
            policy: coded.policy,
            broker: coded.broker,
            setup: &setup,
            sites: &variant.grid.sites,
            trace: &self.workload.selection.trace,
            jobs: &self.workload.jobs,
        });
        let origin = Origin::Code(retelling);
        Some(StrategyRun::of_simulation(variant.name, &self.workload, simulation, origin))
    }

    /// The jobs that metrics cover.
    pub fn measured_jobs(&self) -> Range<usize> {
        self.workload.selection.measured.clone()
    }

    /// Measures a schedule of the study's jobs that the caller has made.
    pub fn result_of(&self, name: RunName, schedule: Schedule, retelling: Retelling) -> GridResult {
        self.result(vec![self.workload.measure(name, schedule, Origin::Code(retelling))], None)
    }
}

/// Refuses a strategy whose code was not given.
pub(super) fn check_given(
    strategy: CodedStrategy<'_>,
    code: Option<&dyn OwnCode>,
) -> Result<(), StudyError> {
    let policy = strategy.policy.filter(|name| !code.is_some_and(|code| code.has_policy(name)));
    let broker = strategy.broker.filter(|name| !code.is_some_and(|code| code.has_broker(name)));
    let Some(name) = policy.or(broker) else { return Ok(()) };
    Err(StudyError::Unsuited(format!(
        "{name} is code, which a scenario does not hold. Run it from the Rust or Python program that defines it."
    )))
}
