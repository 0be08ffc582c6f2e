//! Runs `market` and `heatmap`, and makes their results outcomes.

use gridloom_messages::{Query, Reply};
use gridloom_schema::Scenario;
use gridloom_schema::report::{AnyReport, Heatmap, MarketRun, Readings, Warning};
use gridloom_schema::scenario::Command;

use super::{HeatmapStudy, MarketResult, MarketStudy};
use crate::outcome::{column_readings, file_reply, reading};
use crate::{Comparison, Driver, Inputs, Outcome, Runnable, StudyError, to_json};

/// Plans a bag of tasks with each strategy.
pub struct PlanMarket;

impl Runnable for PlanMarket {
    const COMMAND: Command = Command::Market;
    type Result = MarketResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<MarketResult>, StudyError> {
        let file = inputs.tasks(&scenario)?;
        driver.together(MarketStudy::new(scenario, &file)?)
    }
}

impl Outcome for MarketResult {
    fn report(&self) -> AnyReport {
        AnyReport::Market(self.report.clone().into())
    }

    fn to_json(&self) -> String {
        to_json(&self.in_full())
    }

    fn warnings(&self) -> &[Warning] {
        &[]
    }

    fn answer(&self, query: Query) -> Option<Reply> {
        match query {
            Query::Market { row } => Some(Reply::Market(self.view(row))),
            Query::JobsCsv { row } => Some(file_reply(|out| self.write_csv(row, out))),
            _ => None,
        }
    }
}

impl Comparison for MarketResult {
    fn readings(&self) -> Vec<(String, Readings)> {
        let mut rows = Vec::new();
        for run in &self.report.runs {
            let mut readings = column_readings(MarketRun::COLUMNS, run);
            readings.push(reading("bound", self.report.bound));
            rows.push((run.strategy.to_string(), readings));
        }
        rows
    }
}

/// Plans a bag of tasks at every deadline with every budget.
pub struct MapMarket;

impl Runnable for MapMarket {
    const COMMAND: Command = Command::Heatmap;
    type Result = Heatmap;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<Heatmap>, StudyError> {
        let file = inputs.tasks(&scenario)?;
        driver.apart(HeatmapStudy::new(scenario, &file)?, &["bound"])
    }
}

impl Outcome for Heatmap {
    fn report(&self) -> AnyReport {
        AnyReport::Heatmap(self.clone().into())
    }

    fn to_json(&self) -> String {
        to_json(self)
    }

    fn warnings(&self) -> &[Warning] {
        &[]
    }

    fn answer(&self, _: Query) -> Option<Reply> {
        None
    }
}
