//! Workflow schedulers and fault injection, on the generator of He et al.

use std::process::Command;

use gridloom_base::random::{Stream, stream};
use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_study::statistics::mean;
use gridloom_testkit::data;
use gridloom_testkit::workflow::trial;
use gridloom_workflow::Trials;
use serde_json::Value;

use crate::measure::{cost, gridloom, json, seconds, side_by_side};
use crate::saga::{problem, saga, schedule};
use crate::{Figure, Target};

const INSTANCES: u64 = 30;
/// These are the places of the runs in a report of `--strategy=assured,ftsa`.
const ASSURED_RUN: usize = 0;
const FTSA_RUN: usize = 1;

fn trial_speed() -> Figure {
    const TRIALS: u32 = 200_000;
    let problem = problem(40, 50, 0);
    let mut random = stream(0, Stream::Trials);
    let schedule = schedule(&problem, WorkflowStrategy::Ftsa);
    let mut fast_successes = 0;
    let fast = seconds(|| {
        fast_successes =
            Trials::new(&problem, &schedule, &mut random).run(&schedule, TRIALS).successes;
    });
    let mut plain_successes = 0;
    let plain = seconds(|| {
        plain_successes = (0..TRIALS).filter(|_| trial(&problem, &schedule, &mut random)).count();
    });
    let basis = format!(
        "{TRIALS} trials take {fast:.3} s against {plain:.2} s, and [{fast_successes}, {plain_successes}] succeed"
    );
    Figure::new(
        "Trials a second, against one at a time",
        plain / fast,
        "×",
        Target::AtLeast(20.0),
        basis,
    )
}

fn workflow(flags: &str) -> Command {
    let mut command = gridloom();
    command.arg("workflow").args(flags.split(' '));
    command
}

/// Whether `assured` meets the reliability of `ftsa`, and with how much shorter a schedule.
fn assured_quality() -> Vec<Figure> {
    let instance = |seed: u64| {
        json(&mut workflow(&format!("--strategy=assured,ftsa --reliability=ftsa --seed={seed}")))
    };
    let reports: Vec<Value> = (0..INSTANCES).map(instance).collect();
    let meets_target = |report: &&Value| {
        let upper_end = &report["runs"][ASSURED_RUN]["reliability"]["interval"][1];
        upper_end.as_f64() >= report["target"].as_f64()
    };
    let mean_makespan = |run: usize| {
        let makespans: Vec<f64> = reports
            .iter()
            .map(|report| report["runs"][run]["makespan"].as_f64().unwrap())
            .collect();
        mean(&makespans)
    };
    let assured = mean_makespan(ASSURED_RUN);
    let ftsa = mean_makespan(FTSA_RUN);
    vec![
        Figure::new(
            "Instances on which assured meets R in fresh trials",
            reports.iter().filter(meets_target).count() as f64,
            "",
            Target::AtLeast(INSTANCES as f64),
            String::new(),
        ),
        Figure::new(
            "assured's mean makespan, against ftsa's",
            assured / ftsa,
            "×",
            Target::AtMost(0.75),
            format!("{assured:.0} s against {ftsa:.0} s"),
        ),
    ]
}

fn assured_speed() -> Figure {
    let time =
        |seed: u64| cost(&mut workflow(&format!("--strategy=assured --seed={seed}"))).seconds;
    let times: Vec<f64> = (0..INSTANCES).map(time).collect();
    let ours = mean(&times);
    let theirs = saga(WorkflowStrategy::Heft, &[problem(100, 50, 0)])[0].seconds;
    Figure::new(
        "assured at the defaults, whole process, against anrg-saga's HEFT on 100 tasks",
        ours / theirs,
        "×",
        Target::AtMost(1.0),
        format!("{ours:.2} s against {theirs:.2} s"),
    )
}

fn assured_on_two_cores() -> Figure {
    let on =
        |threads: u32| workflow(&format!("--strategy=assured --tasks=100 --threads={threads}"));
    let [one, two] = side_by_side([&mut on(1), &mut on(2)]);
    Figure::speedup(
        "assured on 100 tasks and two threads, against one",
        two.seconds,
        one.seconds,
        1.7,
    )
}

fn peak_memory(what: &str, command: &mut Command) -> Figure {
    let used = cost(command);
    Figure::new(
        what,
        used.megabytes,
        " MB",
        Target::AtMost(1_000.0),
        format!("{:.1} s", used.seconds),
    )
}

pub fn figures() -> Vec<Figure> {
    let mut figures = assured_quality();
    figures.extend([
        assured_speed(),
        assured_on_two_cores(),
        peak_memory(
            "assured and ramd on 1,000 nodes, peak memory",
            &mut workflow("--strategy=assured,ramd --tasks=100 --nodes=1000"),
        ),
        peak_memory(
            "assured and ramd on Montage_1000, peak memory",
            workflow("--strategy=assured,ramd").arg(data("workflows/dax/Montage_1000.xml")),
        ),
        trial_speed(),
    ]);
    figures
}
