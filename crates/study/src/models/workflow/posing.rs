//! Turns a workflow and its settings into the problem that the schedulers are given.

use std::sync::Arc;

use gridloom_base::text::{count, counted, number};
use gridloom_formats::WorkflowFile;
use gridloom_schema::Scenario;
use gridloom_schema::limits::{MAX_NODES, MAX_TASK_NODE_PAIRS};
use gridloom_schema::scenario::Workflow;
use gridloom_workflow::{CcrError, Platform, Problem, ccr_of, scaled_to_ccr};

use crate::StudyError;

pub(super) fn problem(scenario: &Scenario, file: &WorkflowFile) -> Result<Problem, StudyError> {
    let settings = &scenario.workflow;
    let problem = Problem {
        graph: Arc::clone(&file.graph),
        platform: platform(scenario, file)?,
        contention: settings.contention,
        exposure: settings.exposure,
    };
    check_size(&problem, settings)?;
    Ok(problem)
}

fn platform(scenario: &Scenario, file: &WorkflowFile) -> Result<Platform, StudyError> {
    let settings = &scenario.workflow;
    let mut usual = scenario.workflow.usual_hardware();
    let costed = || file.graph.tasks.iter().filter(|task| !task.costs.is_empty());
    // A task that lists a cost for each node tells how many nodes there are.
    if let Some(task) = costed().next() {
        usual.nodes = task.costs.len().min(MAX_NODES as usize) as u32;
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
    let mut platform = Platform::draw(&settings.platform, &file.platform, usual, scenario.seed);
    if !settings.failures {
        platform.remove_failures();
    }
    Ok(platform)
}

fn check_size(problem: &Problem, settings: &Workflow) -> Result<(), StudyError> {
    if settings.too_many_replicas(problem.most_replicas() as u32).is_some() {
        return Err(StudyError::Unsuited(format!(
            "With {} of each task, ftsa would pass the limit on a schedule's size. This workflow allows {}.",
            counted(settings.faults + 1, "replica"),
            problem.most_replicas()
        )));
    }
    let tasks = problem.graph.tasks.len() as u64;
    let is_too_large = tasks * problem.node_count() as u64 > MAX_TASK_NODE_PAIRS;
    match settings.strategies.iter().find(|strategy| strategy.keeps_a_table()) {
        Some(strategy) if is_too_large => Err(StudyError::Unsuited(format!(
            "{strategy} keeps a figure for each task on each node, and the limit is {}. With {}, use at most {}.",
            count(MAX_TASK_NODE_PAIRS),
            counted(tasks, "task"),
            counted(MAX_TASK_NODE_PAIRS / tasks, "node")
        ))),
        _ => Ok(()),
    }
}

/// Scales the problem's data, and gives a note that says what was done.
pub(super) fn scale_to_ccr(problem: &mut Problem, ccr: f64) -> Result<String, StudyError> {
    let refusal = |cause: CcrError| {
        StudyError::Unsuited(format!("The workflow cannot be scaled to a CCR of {ccr}: {cause}"))
    };
    let own_ccr = ccr_of(problem).map_err(refusal)?;
    problem.graph = scaled_to_ccr(problem, ccr).map_err(refusal)?.into();
    Ok(if own_ccr > 0.0 {
        format!("Scaled the data to a CCR of {ccr}, from {} on this platform.", number(own_ccr))
    } else {
        format!("The workflow has no data, so every edge was given the same, for a CCR of {ccr}.")
    })
}
