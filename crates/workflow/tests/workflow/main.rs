//! The tests of the workflow model, and the helpers that they share.

mod graphs;
mod list;
mod reliability;
mod schedulers;

use std::sync::Arc;

use gridloom_schema::scenario::{Exposure, Node, Workflow, WorkflowStrategy};
use gridloom_workflow::{
    Aim, Channel, Edge, Graph, Platform, Problem, Schedule, Task, plan, planner,
};

/// A problem on nodes of speed 1 with these failure rates, and links of bandwidth 1. Edges are `(from, to, data)`.
fn problem(
    tasks: Vec<Task>,
    edges: &[(usize, usize, f64)],
    node_rates: &[f64],
    link_rate: f64,
) -> Problem {
    let edges = edges.iter().map(|&(from, to, data)| Edge { from, to, data }).collect();
    let nodes = node_rates
        .iter()
        .map(|&failure_rate| Node { speed: 1.0, failure_rate, cores: 1 })
        .collect();
    let platform = Platform::uniform(nodes, Channel { bandwidth: 1.0, failure_rate: link_rate });
    Problem {
        graph: Graph::new(tasks, edges).unwrap().into(),
        platform,
        contention: true,
        exposure: Exposure::Busy,
    }
}

/// The strategy's schedule, and whether it reached the target.
fn schedule(problem: &Problem, strategy: WorkflowStrategy, target: f64) -> (Schedule, bool) {
    let settings = Workflow { faults: 1, effort: 0.2, ..Workflow::default() };
    let aim = Aim { strategy, settings: &settings, target: libm::log(target), seed: 0 };
    plan(planner(&Arc::new(problem.clone()), aim))
}
