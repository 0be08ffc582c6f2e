//! Runs `federate`.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Command;

use crate::{Driver, FederationStudy, GridResult, Inputs, Runnable, StudyError};

/// Compares rules of forwarding, and central brokers.
pub struct Federate;

impl Runnable for Federate {
    const COMMAND: Command = Command::Federate;
    type Result = GridResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<GridResult>, StudyError> {
        let traces = inputs.traces(&scenario)?;
        driver.together(FederationStudy::new(scenario, &traces)?)
    }
}
