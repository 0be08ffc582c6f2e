//! Runs `workflow` and `tradeoff`, and makes their results outcomes.

use gridloom_messages::{Query, Reply};
use gridloom_schema::Scenario;
use gridloom_schema::fault::Trouble;
use gridloom_schema::report::{AnyReport, Readings, Tradeoff, Warning, WorkflowRun};
use gridloom_schema::scenario::Command;

use super::{TradeoffStudy, WorkflowResult, WorkflowStudy};
use crate::outcome::column_readings;
use crate::{Comparison, Driver, Inputs, Outcome, Runnable, StudyError, to_json};

/// Schedules a workflow with each strategy.
pub struct ScheduleWorkflow;

impl Runnable for ScheduleWorkflow {
    const COMMAND: Command = Command::Workflow;
    type Result = WorkflowResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<WorkflowResult>, StudyError> {
        let file = inputs.workflow(&scenario)?;
        driver.together(WorkflowStudy::new(scenario, &file)?)
    }
}

impl Outcome for WorkflowResult {
    fn report(&self) -> AnyReport {
        AnyReport::Workflow(self.report.clone().into())
    }

    fn to_json(&self) -> String {
        to_json(&self.in_full(&Trouble::default()))
    }

    fn warnings(&self) -> &[Warning] {
        &self.report.warnings
    }

    fn answer(&self, query: Query) -> Option<Reply> {
        match query {
            Query::Workflow { row, trouble, focus } => {
                Some(Reply::Workflow(self.view(row, &trouble, focus).into()))
            }
            Query::ReplayJson(trouble) => {
                Some(Reply::File(to_json(&self.in_full(&trouble)).into()))
            }
            _ => None,
        }
    }
}

impl Comparison for WorkflowResult {
    fn readings(&self) -> Vec<(String, Readings)> {
        let row = |run: &WorkflowRun| {
            (run.strategy.to_string(), column_readings(WorkflowRun::COLUMNS, run))
        };
        self.report.runs.iter().map(row).collect()
    }
}

/// Traces a workflow's makespan against its reliability.
pub struct TraceTradeoff;

impl Runnable for TraceTradeoff {
    const COMMAND: Command = Command::Tradeoff;
    type Result = Tradeoff;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<Tradeoff>, StudyError> {
        let file = inputs.workflow(&scenario)?;
        driver.apart(TradeoffStudy::new(scenario, &file)?, &["makespan", "formula", "simulated"])
    }
}

impl Outcome for Tradeoff {
    fn report(&self) -> AnyReport {
        AnyReport::Tradeoff(self.clone().into())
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
