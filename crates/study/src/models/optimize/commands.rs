//! Runs `optimize` and `calibrate`.

use gridloom_messages::{Query, Reply};
use gridloom_schema::Scenario;
use gridloom_schema::report::{AnyReport, Calibration, Warning};
use gridloom_schema::scenario::Command;

use crate::{
    CalibrationStudy, Driver, GridResult, Inputs, Optimizing, Outcome, Runnable, Search,
    StudyError, to_json,
};

/// Searches for a good allocation of a batch.
pub struct Optimize;

impl Runnable for Optimize {
    const COMMAND: Command = Command::Optimize;
    type Result = GridResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<GridResult>, StudyError> {
        let traces = inputs.traces(&scenario)?;
        let search = Optimizing::new(scenario, &traces, driver.clock())?;
        driver.search(search)
    }
}

impl Search for Optimizing {
    fn label(&self) -> String {
        Optimizing::label(self)
    }

    fn best_so_far(&self) -> Option<GridResult> {
        Optimizing::best_so_far(self)
    }

    fn stop(&mut self) {
        Optimizing::stop(self);
    }
}

/// Compares the genetic algorithm's operators.
pub struct Calibrate;

impl Runnable for Calibrate {
    const COMMAND: Command = Command::Calibrate;
    type Result = Calibration;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<Calibration>, StudyError> {
        let traces = inputs.traces(&scenario)?;
        let study = CalibrationStudy::new(scenario, &traces)?;
        driver.apart(study, &["makespan", "mean_turnaround", "evaluations"])
    }
}

impl Outcome for Calibration {
    fn report(&self) -> AnyReport {
        AnyReport::Calibration(self.clone().into())
    }

    fn to_json(&self) -> String {
        to_json(self)
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn answer(&self, _: Query) -> Option<Reply> {
        None
    }
}
