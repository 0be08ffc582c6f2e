//! The list heuristics against those of anrg-saga, whose links do not contend.

use std::sync::Arc;

use gridloom_base::random::{self, Stream};
use gridloom_schema::scenario::WorkflowStrategy::{
    self, Cpop, Dls, Etf, Heft, MaxMin, Mct, MinMin,
};
use gridloom_schema::scenario::{Example, Link};
use gridloom_study::{Inputs, WorkflowStudy, example};
use gridloom_workflow::{Aim, Edge, Graph, Problem, Schedule, plan, planner};
use serde::Deserialize;
use serde_json::json;

use crate::measure::seconds;
use crate::peers::peer;
use crate::{Figure, Target};

const STRATEGIES: [WorkflowStrategy; 7] = [Heft, Cpop, MinMin, MaxMin, Mct, Etf, Dls];
const INSTANCES: u64 = 30;
const ROUNDS: u32 = 20;

/// An instance from the generator of He et al. Each figure is then moved a little, so that no two are equal.
pub fn problem(tasks: u32, nodes: u32, seed: u64) -> Arc<Problem> {
    let mut scenario = example(Example::Replicas);
    scenario.seed = seed;
    scenario.workflow.generator.tasks = tasks;
    scenario.workflow.platform.node_count = Some(nodes);
    scenario.workflow.contention = false;
    let file = Inputs::default().workflow(&scenario).unwrap();
    let mut problem = Problem::clone(&WorkflowStudy::new(scenario, &file).unwrap().problem);

    let mut random = random::stream(seed, Stream::Trials);
    let mut jitter = || random::log_uniform(&mut random, 1.0, 1.001);
    let mut tasks = problem.graph.tasks.clone();
    for task in &mut tasks {
        task.work *= jitter();
    }
    problem.graph = Graph::new(tasks, problem.graph.edges.clone()).unwrap().into();
    for node in &mut problem.platform.nodes {
        node.speed *= jitter();
    }
    for link in problem.platform.links().collect::<Vec<_>>() {
        problem.platform.set(Link { bandwidth: link.bandwidth * jitter(), ..link });
    }
    problem.into()
}

pub fn schedule(problem: &Arc<Problem>, strategy: WorkflowStrategy) -> Schedule {
    let aim = Aim { strategy, settings: &Default::default(), target: f64::NEG_INFINITY, seed: 0 };
    let (schedule, _) = plan(planner(problem, aim));
    schedule
}

#[derive(Deserialize)]
pub struct SagaRun {
    /// This leaves out the start of Python.
    pub seconds: f64,
    makespan: f64,
    /// SAGA's topological order of the tasks.
    order: Vec<usize>,
}

pub fn saga(strategy: WorkflowStrategy, problems: &[Arc<Problem>]) -> Vec<SagaRun> {
    saga_with(&[], strategy, problems)
}

fn saga_with(
    flags: &[&str],
    strategy: WorkflowStrategy,
    problems: &[Arc<Problem>],
) -> Vec<SagaRun> {
    let instance = |problem: &Arc<Problem>| {
        let Graph { tasks, edges, .. } = &*problem.graph;
        json!({
            "work": tasks.iter().map(|task| task.work).collect::<Vec<_>>(),
            "edges": edges.iter().map(|edge| (edge.from, edge.to, edge.data)).collect::<Vec<_>>(),
            "nodes": problem.platform.nodes,
            "links": problem.platform.links().collect::<Vec<_>>(),
        })
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, &problems.iter().map(instance).collect::<Vec<_>>()).unwrap();
    let output =
        peer("saga").arg(strategy.to_string()).arg(file.path()).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// MCT takes the tasks as they are listed, so ours is given them in the order that SAGA took.
fn listed_in(order: &[usize], problem: &Problem) -> Arc<Problem> {
    let place = |task: usize| order.iter().position(|&other| other == task).unwrap();
    let tasks = order.iter().map(|&task| problem.graph.tasks[task].clone()).collect();
    let renumbered = |edge: &Edge| Edge { from: place(edge.from), to: place(edge.to), ..*edge };
    let edges = problem.graph.edges.iter().map(renumbered).collect();
    Problem { graph: Graph::new(tasks, edges).unwrap().into(), ..problem.clone() }.into()
}

fn agreement(strategy: WorkflowStrategy) -> Figure {
    let problems: Vec<_> =
        (0..INSTANCES).map(|seed| problem(40, 3 + seed as u32 % 8, seed)).collect();
    let ratio = |(problem, theirs): (&Arc<Problem>, SagaRun)| {
        let problem = listed_in(&theirs.order, problem);
        schedule(&problem, strategy).makespan(&problem) / theirs.makespan
    };
    // SAGA's ranks for HEFT and CPOP depart from their paper, so it is given the paper's.
    let theirs = saga_with(&["--paper-ranks"], strategy, &problems);
    let ratios: Vec<f64> = problems.iter().zip(theirs).map(ratio).collect();
    let equal = ratios.iter().filter(|&ratio| (ratio - 1.0).abs() < 1e-9).count();
    let mean = ratios.iter().sum::<f64>() / INSTANCES as f64;
    // Sih and Lee take the node with the highest dynamic level, and SAGA takes the one with the lowest.
    if strategy == Dls {
        let basis = format!("They are equal on {equal} instances");
        return Figure::new(
            "dls's makespan, against SAGA's",
            mean,
            "×",
            Target::AtMost(1.0),
            basis,
        );
    }
    Figure::new(
        &format!("Instances on which {strategy} gives SAGA's makespan"),
        equal as f64,
        "",
        Target::AtLeast(INSTANCES as f64),
        format!("Ours is {mean:.3} times as long on average"),
    )
}

fn speed(strategy: WorkflowStrategy) -> Figure {
    let problems = [problem(1_000, 50, 0)];
    let theirs = saga(strategy, &problems)[0].seconds;
    let all_rounds = seconds(|| {
        for _ in 0..ROUNDS {
            schedule(&problems[0], strategy);
        }
    });
    let what = format!("{strategy} on 1,000 tasks and 50 nodes, against SAGA's");
    let least = if strategy == Heft { 500.0 } else { 200.0 };
    Figure::speedup(&what, all_rounds / f64::from(ROUNDS), theirs, least)
}

pub fn agreements() -> Vec<Figure> {
    STRATEGIES.map(agreement).into()
}

pub fn speeds() -> Vec<Figure> {
    STRATEGIES.map(speed).into()
}
