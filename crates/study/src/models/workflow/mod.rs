//! Several strategies on one workflow and one platform.

mod commands;
mod result;
mod scheduling;
mod tradeoff;
mod warnings;

use std::sync::Arc;

use gridloom_base::text::counted;
use gridloom_formats::WorkflowFile;
use gridloom_schema::Scenario;
use gridloom_schema::report::{GraphSummary, Warning, WorkflowReport, WorkflowRun};
use gridloom_schema::scenario::{Target, WorkflowStrategy};
use gridloom_workflow::{Aim, Platform, Problem, Schedule, formula, plan, planner};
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
        data: graph.edges.iter().fold(0.0, |sum, edge| sum + edge.data),
        notes: notes.clone(),
    }
}

impl WorkflowStudy {
    pub fn new(scenario: Scenario, file: &WorkflowFile) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let problem = Arc::new(problem(&scenario, file)?);
        let slow_links = warnings::slow_links(&problem, &scenario.workflow, &file.platform);
        let mut study =
            Self { summary: summarise_graph(file), scenario, problem, target: 0.0, slow_links };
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

fn problem(scenario: &Scenario, file: &WorkflowFile) -> Result<Problem, StudyError> {
    let settings = &scenario.workflow;
    let mut usual = scenario.workflow.usual_hardware();
    let costed = || file.graph.tasks.iter().filter(|task| !task.costs.is_empty());
    // A task that lists a cost for each node tells how many nodes there are.
    if let Some(task) = costed().next() {
        usual.nodes = task.costs.len().min(gridloom_schema::limits::MAX_NODES as usize) as u32;
    }
    let nodes = settings.platform.size().or(file.platform.size()).unwrap_or(usual.nodes);
    if let Some(mistake) = settings.too_many_replicas(nodes).or(settings.platform.stray_link(nodes))
    {
        return Err(StudyError::Settings(vec![mistake]));
    }
    if let Some(task) = costed().find(|task| task.costs.len() != nodes as usize) {
        return Err(StudyError::Unsuited(format!(
            "Task \"{}\" has {}, and the platform has {}.",
            task.id,
            counted(task.costs.len() as u64, "cost"),
            counted(nodes, "node")
        )));
    }
    let platform = Platform::draw(&settings.platform, &file.platform, usual, scenario.seed);
    let problem = Problem {
        graph: Arc::clone(&file.graph),
        platform,
        contention: settings.contention,
        exposure: settings.exposure,
    };
    match settings.too_many_replicas(problem.most_replicas() as u32) {
        Some(_) => Err(StudyError::Unsuited(format!(
            "With {} of each task, ftsa would pass the limit on a schedule's size. This workflow allows {}.",
            counted(settings.faults + 1, "replica"),
            problem.most_replicas()
        ))),
        None => Ok(problem),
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
        let target = libm::exp(self.target);
        let mut warnings = Vec::from_iter(self.slow_links.clone());
        warnings.extend(warnings::find(&runs, target));
        let report = WorkflowReport {
            gridloom: crate::VERSION.into(),
            scenario: self.scenario.clone(),
            workflow: self.summary.clone(),
            nodes: self.problem.platform.nodes.clone(),
            target,
            warnings,
            runs,
        };
        WorkflowResult { report, problem: Arc::clone(&self.problem), schedules }
    }
}
