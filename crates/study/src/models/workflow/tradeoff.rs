//! Each strategy's makespan and reliability, over a ladder of targets.

use gridloom_formats::WorkflowFile;
use gridloom_schema::Scenario;
use gridloom_schema::report::{Tradeoff, TradeoffPoint};
use gridloom_schema::scenario::WorkflowStrategy;

use super::{Scheduling, WorkflowStudy};
use crate::runs::{Condensed, Figures};
use crate::{Study, StudyError};

const TARGETS: [f64; 6] = [0.3, 0.6, 0.8, 0.9, 0.95, 0.99];

pub struct TradeoffStudy {
    study: WorkflowStudy,
    /// Each run is of a strategy, and of a target if that strategy takes one.
    aims: Vec<(WorkflowStrategy, Option<f64>)>,
}

impl TradeoffStudy {
    pub fn new(scenario: Scenario, file: &WorkflowFile) -> Result<Self, StudyError> {
        let aims_of = |&strategy: &WorkflowStrategy| {
            if strategy.has_target() {
                TARGETS.map(|target| (strategy, Some(target))).to_vec()
            } else {
                vec![(strategy, None)]
            }
        };
        Ok(Self {
            aims: scenario.workflow.strategies.iter().flat_map(aims_of).collect(),
            study: WorkflowStudy::new(scenario, file)?,
        })
    }
}

impl Study for TradeoffStudy {
    type Run = Condensed<Scheduling>;
    type Result = Tradeoff;

    fn run_count(&self) -> usize {
        self.aims.len()
    }

    fn label(&self, index: usize) -> String {
        let (strategy, _) = self.aims[index];
        format!("Scheduling with {strategy}")
    }

    fn start(&self, index: usize) -> Self::Run {
        let (strategy, target) = self.aims[index];
        let run = Scheduling::new(
            &self.study.problem,
            self.study.aim(strategy, target.map_or(0.0, libm::log)),
        );
        Condensed {
            run,
            figures_of: |(run, _)| {
                vec![run.makespan, run.reliability.formula, run.reliability.simulated]
            },
        }
    }

    fn fold(&self, parts: Vec<Figures>) -> Tradeoff {
        let point = |(&(strategy, target), part): (_, Figures)| TradeoffPoint {
            strategy,
            target,
            makespan: part[0],
            formula: part[1],
            simulated: part[2],
        };
        Tradeoff {
            gridloom: crate::VERSION.into(),
            scenario: self.study.scenario.clone(),
            workflow: self.study.summary.clone(),
            points: self.aims.iter().zip(parts).map(point).collect(),
            warnings: self.study.slow_links.iter().cloned().collect(),
        }
    }
}
