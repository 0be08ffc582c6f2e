//! Runs `simulate`, and makes its result an outcome. The optimisers and the federation give the same result.

use gridloom_messages::{Query, Reply};
use gridloom_schema::report::{AnyReport, Readings, Run, Warning};
use gridloom_schema::scenario::Command;
use gridloom_schema::{Named, Scenario};

use super::answers;
use crate::outcome::reading;
use crate::{
    Comparison, Driver, GridResult, GridStudy, Inputs, Outcome, Runnable, StudyError, to_json,
};

/// Compares strategies on a grid.
pub struct Simulate;

impl Runnable for Simulate {
    const COMMAND: Command = Command::Simulate;
    type Result = GridResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<GridResult>, StudyError> {
        let traces = inputs.traces(&scenario)?;
        let study = GridStudy::with_code(scenario, &traces, inputs.code.clone())?;
        driver.together(study.sharing(&inputs.allocations))
    }
}

impl Outcome for GridResult {
    fn report(&self) -> AnyReport {
        AnyReport::Grid(self.report.clone().into())
    }

    fn charted_report(&self) -> AnyReport {
        AnyReport::Grid(GridResult::charted_report(self).into())
    }

    fn to_json(&self) -> String {
        to_json(&self.report)
    }

    fn warnings(&self) -> &[Warning] {
        &self.report.warnings
    }

    fn answer(&self, query: Query) -> Option<Reply> {
        answers::answer(self, query)
    }

    fn grid(&self) -> Option<&GridResult> {
        Some(self)
    }
}

impl Comparison for GridResult {
    fn readings(&self) -> Vec<(String, Readings)> {
        let mut rows = Vec::new();
        for (row, run) in self.report.runs.iter().enumerate() {
            let mut readings = readings_of(run);
            // An optimiser's own run comes before those of the heuristics.
            if row == 0
                && let Some(optimization) = &self.report.optimization
            {
                readings.push(reading("evaluations", optimization.evaluations));
            }
            rows.push((run.strategy.to_string(), readings));
        }
        rows
    }
}

fn readings_of(run: &Run) -> Readings {
    let mut readings: Readings =
        run.metrics.iter().map(|(metric, &value)| (metric.name().into(), value)).collect();
    let counts = run.counts;
    readings.push(reading("jobs", counts.completed + counts.killed + counts.failed));
    readings.push(reading("rejected", counts.rejected));
    if let Some(monitoring) = &run.federation {
        readings.push(reading("forwarded_jobs", monitoring.forwarded_jobs));
        readings.push(reading("hops", monitoring.hops as f64));
    }
    readings
}
