//! Several strategies on one workflow and one platform.

mod commands;
mod posing;
mod result;
mod scheduling;
mod tradeoff;
mod warnings;

use std::sync::Arc;

use gridloom_formats::WorkflowFile;
use gridloom_schema::Scenario;
use gridloom_schema::report::{GraphSummary, Warning, WorkflowReport, WorkflowRun};
use gridloom_schema::scenario::{Target, WorkflowStrategy};
use gridloom_workflow::{Aim, Graph, Problem, Schedule, formula, plan, planner};
use scheduling::Scheduling;

use crate::{Study, StudyError};

pub use commands::{ScheduleWorkflow, TraceTradeoff};
pub use result::WorkflowResult;
pub use tradeoff::TradeoffStudy;

pub struct WorkflowStudy {
    scenario: Scenario,
    summary: GraphSummary,
    pub problem: Arc<Problem>,
    /// The logarithm of R, the reliability to reach.
    target: f64,
    slow_links: Option<Warning>,
}

pub fn summarise_graph(
    WorkflowFile { name, format, graph, notes, .. }: &WorkflowFile,
) -> GraphSummary {
    GraphSummary {
        name: name.clone(),
        format: (*format).into(),
        tasks: graph.tasks.len() as u32,
        edges: graph.edges.len() as u32,
        levels: 1 + graph.depths().into_iter().max().unwrap_or(0),
        work: graph.tasks.iter().map(|task| task.work).sum(),
        data: total_data(graph),
        notes: notes.clone(),
    }
}

fn total_data(graph: &Graph) -> f64 {
    graph.edges.iter().fold(0.0, |sum, edge| sum + edge.data)
}

impl WorkflowStudy {
    pub fn new(scenario: Scenario, file: &WorkflowFile) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let mut problem = posing::problem(&scenario, file)?;
        let mut summary = summarise_graph(file);
        let mut slow_links = None;
        if let Some(ccr) = scenario.workflow.ccr {
            summary.notes.push(posing::scale_to_ccr(&mut problem, ccr)?);
            summary.data = total_data(&problem.graph);
        } else {
            slow_links = warnings::slow_links(&problem, &scenario.workflow, &file.platform);
        }
        let mut study =
            Self { summary, scenario, problem: problem.into(), target: 0.0, slow_links };
        study.target = match study.scenario.workflow.reliability {
            Target::Chance(chance) => libm::log(chance),
            Target::OfFtsa => {
                let ftsa = planner(&study.problem, study.aim(WorkflowStrategy::Ftsa, 0.0));
                let (schedule, _) = plan(ftsa);
                formula(&study.problem, &schedule)
            }
        };
        Ok(study)
    }

    fn aim(&self, strategy: WorkflowStrategy, target: f64) -> Aim<'_> {
        Aim { strategy, settings: &self.scenario.workflow, target, seed: self.scenario.seed }
    }
}

impl Study for WorkflowStudy {
    type Run = Scheduling;
    type Result = WorkflowResult;

    fn run_count(&self) -> usize {
        self.scenario.workflow.strategies.len()
    }

    fn label(&self, index: usize) -> String {
        format!("Scheduling with {}", self.scenario.workflow.strategies[index])
    }

    fn start(&self, index: usize) -> Scheduling {
        Scheduling::new(
            &self.problem,
            self.aim(self.scenario.workflow.strategies[index], self.target),
        )
    }

    fn fold(&self, outputs: Vec<(WorkflowRun, Schedule)>) -> WorkflowResult {
        let (runs, schedules): (Vec<_>, Vec<_>) = outputs.into_iter().unzip();
        let mut report = WorkflowReport {
            gridloom: crate::VERSION.into(),
            scenario: self.scenario.clone(),
            workflow: self.summary.clone(),
            nodes: self.problem.platform.nodes.clone(),
            target: libm::exp(self.target),
            can_fail: self.problem.platform.can_fail(),
            warnings: Vec::from_iter(self.slow_links.clone()),
            runs,
        };
        report.warnings.extend(warnings::find(&report, &schedules));
        WorkflowResult { report, problem: Arc::clone(&self.problem), schedules }
    }
}
