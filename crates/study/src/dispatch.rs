//! Gives each command its study, whoever is to drive it.

use gridloom_schema::Scenario;
use gridloom_schema::message::Part;
use gridloom_schema::scenario::Command;

use crate::{
    CalibrationStudy, Clock, FederationStudy, GridStudy, HeatmapStudy, Inputs, MarketStudy,
    Optimizing, Outcome, Plan, Stepped, Study, StudyError, SweepStudy, TradeoffStudy,
    WorkflowStudy,
};

pub trait Driver: Sized {
    type Output;

    /// For runs whose schedules are kept, and so must stay in one memory.
    fn together<S: Study<Result: Into<Outcome>>>(self, study: S) -> Self::Output;

    /// For runs that give only a few figures, and so can go anywhere.
    fn apart<S: Study<Result: Into<Outcome>, Run: Stepped<Output: Into<Part> + From<Part>>>>(
        self,
        study: S,
    ) -> Self::Output {
        self.together(study)
    }

    fn optimizing(self, run: Optimizing) -> Self::Output;
}

pub fn dispatch<D: Driver>(
    scenario: Scenario,
    inputs: &Inputs,
    clock: Clock,
    driver: D,
) -> Result<D::Output, StudyError> {
    StudyError::check(&scenario)?;
    if scenario.study.is_some() {
        let plan = Plan::new(scenario)?;
        plan.check()?;
        return Ok(driver.apart(SweepStudy { plan, inputs: inputs.clone(), clock }));
    }
    let (traces, workflow) = (|| inputs.traces(&scenario), || inputs.workflow(&scenario));
    Ok(match scenario.command {
        Command::Simulate => driver
            .together(GridStudy::new(scenario.clone(), &traces()?)?.sharing(&inputs.allocations)),
        Command::Federate => driver.together(FederationStudy::new(scenario.clone(), &traces()?)?),
        Command::Market => {
            driver.together(MarketStudy::new(scenario.clone(), &*inputs.tasks(&scenario)?)?)
        }
        Command::Heatmap => {
            driver.apart(HeatmapStudy::new(scenario.clone(), &*inputs.tasks(&scenario)?)?)
        }
        Command::Optimize => {
            driver.optimizing(Optimizing::new(scenario.clone(), &traces()?, clock)?)
        }
        Command::Calibrate => driver.apart(CalibrationStudy::new(scenario.clone(), &traces()?)?),
        Command::Workflow => driver.together(WorkflowStudy::new(scenario.clone(), &*workflow()?)?),
        Command::Tradeoff => driver.apart(TradeoffStudy::new(scenario.clone(), &*workflow()?)?),
    })
}
