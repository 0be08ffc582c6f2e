//! The contract between a command, which knows what its runs are, and a driver, which knows where they go:
//! on threads, in a worker, or in one row of a study.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Command;

use crate::{Clock, Comparison, Figures, Inputs, Outcome, Search, Stepped, Study, StudyError};

/// The running half of a model's descriptor, for one of its commands. The other half is in `gridloom_schema::models`.
pub trait Runnable {
    const COMMAND: Command;
    type Result: Outcome;

    /// Prepares the runs of a scenario that has passed its checks, and hands them to the driver.
    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<Self::Result>, StudyError>;
}

pub trait Driver {
    /// What the driver gives for a command whose result is `R`: that result itself, or work that is yet to be done.
    type Output<R>;

    fn clock(&self) -> Clock;

    /// Takes runs whose schedules are kept, and so must stay in one memory.
    fn together<S>(self, study: S) -> Result<Self::Output<S::Result>, StudyError>
    where
        S: Study<Result: Comparison>;

    /// Takes runs that give only a few figures, and so can go anywhere. `keys` name the first of those figures,
    /// which a study records.
    fn apart<S>(
        self,
        study: S,
        keys: &'static [&'static str],
    ) -> Result<Self::Output<S::Result>, StudyError>
    where
        S: Study<Result: Outcome, Run: Stepped<Output = Figures>>;

    /// Takes a single run that can be stopped early.
    fn search<S>(self, search: S) -> Result<Self::Output<S::Output>, StudyError>
    where
        S: Search<Output: Comparison>;

    /// Hides the type of the result.
    fn boxed<R: Outcome>(output: Self::Output<R>) -> Self::Output<Box<dyn Outcome>>;
}
