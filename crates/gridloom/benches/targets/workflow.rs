//! Workflow schedulers and fault injection, on the generator of He et al.

use std::sync::Arc;

use gridloom_base::random::{Stream, stream};
use gridloom_schema::scenario::{Example, WorkflowStrategy};
use gridloom_study::statistics::mean;
use gridloom_study::{Inputs, WorkflowStudy, example};
use gridloom_testkit::data;
use gridloom_testkit::workflow::trial;
use gridloom_workflow::{Aim, Problem, Schedule, Trials, plan, planner};
use serde_json::{Value, json};

use crate::measure::{cost, gridloom, json, seconds};
use crate::peers::peer;
use crate::{Figure, Target};

const INSTANCES: u64 = 30;

fn problem(tasks: u32) -> Arc<Problem> {
    let mut scenario = example(Example::Replicas);
    (scenario.workflow.generator.tasks, scenario.workflow.contention) = (tasks, false);
    let file = Inputs::default().workflow(&scenario).unwrap();
    WorkflowStudy::new(scenario, &file).unwrap().problem
}

fn schedule(problem: &Arc<Problem>, strategy: WorkflowStrategy) -> Schedule {
    plan(planner(problem, Aim { strategy, settings: &Default::default(), target: 0.0, seed: 0 })).0
}

/// The seconds that its HEFT takes, without the start of Python, and its makespan.
fn saga(problem: &Problem) -> (f64, f64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let instance = json!({
        "work": problem.graph.tasks.iter().map(|task| task.work).collect::<Vec<_>>(),
        "edges": problem.graph.edges.iter().map(|edge| (edge.from, edge.to, edge.data)).collect::<Vec<_>>(),
        "nodes": problem.platform.nodes,
        "links": problem.platform.links().collect::<Vec<_>>(),
    });
    std::fs::write(&file, instance.to_string()).unwrap();
    serde_json::from_slice(&peer("saga").arg(file.path()).output().unwrap().stdout).unwrap()
}

fn heft_speed() -> Figure {
    const ROUNDS: u32 = 50;
    let problem = problem(1_000);
    let (theirs, their_makespan) = saga(&problem);
    let ours =
        seconds(|| (0..ROUNDS).for_each(|_| drop(schedule(&problem, WorkflowStrategy::Heft))))
            / f64::from(ROUNDS);
    let makespan = schedule(&problem, WorkflowStrategy::Heft).makespan(&problem);
    let basis = format!(
        "{:.1} ms against {theirs:.1} s; makespans {makespan:.1} and {their_makespan:.1}",
        ours * 1e3
    );
    Figure::new(
        "HEFT's speed on 1,000 tasks and 50 nodes, against anrg-saga",
        theirs / ours,
        "×",
        Target::AtLeast(500.0),
        basis,
    )
}

fn trial_speed() -> Figure {
    const TRIALS: u32 = 200_000;
    let (problem, mut random) = (problem(40), stream(0, Stream::Trials));
    let schedule = schedule(&problem, WorkflowStrategy::Ftsa);
    let mut successes = [0; 2];
    let fast = seconds(|| {
        successes[0] =
            Trials::new(&problem, &schedule, &mut random).run(&schedule, TRIALS).successes as usize
    });
    let plain = seconds(|| {
        successes[1] = (0..TRIALS).filter(|_| trial(&problem, &schedule, &mut random)).count()
    });
    let basis =
        format!("{TRIALS} trials take {fast:.3} s against {plain:.2} s, and {successes:?} succeed");
    Figure::new(
        "Trials a second, against one at a time",
        plain / fast,
        "×",
        Target::AtLeast(20.0),
        basis,
    )
}

pub fn figures() -> Vec<Figure> {
    let instance = |seed: u64| {
        json(gridloom().args([
            "workflow",
            "--strategy=assured,ftsa",
            "--reliability=ftsa",
            &format!("--seed={seed}"),
        ]))
    };
    let reports: Vec<Value> = (0..INSTANCES).map(instance).collect();
    let holds = |report: &&Value| {
        report["runs"][0]["reliability"]["interval"][1].as_f64() >= report["target"].as_f64()
    };
    let [ours, theirs] = [0, 1].map(|run| {
        mean(
            &reports
                .iter()
                .map(|report| report["runs"][run]["makespan"].as_f64().unwrap())
                .collect::<Vec<_>>(),
        )
    });
    let times: Vec<f64> = (0..INSTANCES)
        .map(|seed| {
            cost(gridloom().args(["workflow", "--strategy=assured", &format!("--seed={seed}")]))
                .seconds
        })
        .collect();
    let (saga_seconds, _) = saga(&problem(100));
    let largest = cost(gridloom().args([
        "workflow",
        "--strategy=assured,ramd",
        "--tasks=100",
        "--nodes=1000",
    ]));
    let montage = cost(
        gridloom()
            .args(["workflow", "--strategy=assured,ramd"])
            .arg(data("workflows/dax/Montage_1000.xml")),
    );
    vec![
        Figure::new(
            "Instances on which assured meets R in fresh trials",
            reports.iter().filter(holds).count() as f64,
            "",
            Target::AtLeast(INSTANCES as f64),
            String::new(),
        ),
        Figure::new(
            "assured's mean makespan, against ftsa's",
            ours / theirs,
            "×",
            Target::AtMost(0.75),
            format!("{ours:.0} s against {theirs:.0} s"),
        ),
        Figure::new(
            "assured at the defaults, whole process, against anrg-saga's HEFT on 100 tasks",
            mean(&times) / saga_seconds,
            "×",
            Target::AtMost(1.0),
            format!("{:.2} s against {saga_seconds:.2} s", mean(&times)),
        ),
        Figure::new(
            "assured and ramd on 1,000 nodes, peak memory",
            largest.megabytes,
            " MB",
            Target::AtMost(1_000.0),
            format!("{:.1} s", largest.seconds),
        ),
        Figure::new(
            "assured and ramd on Montage_1000, peak memory",
            montage.megabytes,
            " MB",
            Target::AtMost(1_000.0),
            format!("{:.1} s", montage.seconds),
        ),
        heft_speed(),
        trial_speed(),
    ]
}
