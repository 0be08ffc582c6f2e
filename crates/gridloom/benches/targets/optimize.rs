//! The optimisers, on five batches of real jobs and the ten sites of Yaurima et al.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use gridloom_batch::allocate::{Beliefs, Evaluate, GeneticAlgorithm, Optimiser, Problem, SiteEasy};
use gridloom_formats::read_trace;
use gridloom_schema::Overrun;
use gridloom_schema::scenario::{Genetic, GridPreset, Weights};
use gridloom_study::statistics::mean;
use gridloom_testkit::batch::PlainEasy;
use gridloom_testkit::data;
use serde_json::Value;

use crate::measure::{cost, gridloom, json, seconds};
use crate::{Figure, Target};

/// What an optimiser makes of wrong estimates varies much from seed to seed.
const SEEDS: u64 = 6;

fn days() -> impl Iterator<Item = PathBuf> {
    (1..=5).map(|day| data(&format!("days/day{day}.swf")))
}

fn optimize(day: PathBuf, flags: &str) -> Command {
    let mut command = gridloom();
    command
        .arg("optimize")
        .arg(day)
        .args(["--sites=ten-sites", "--threads=1"])
        .args(flags.split(' '));
    command
}

fn reports(flags: &str) -> Vec<Value> {
    days().map(|day| json(&mut optimize(day, flags))).collect()
}

fn metric(report: &Value, run: usize, key: &str) -> f64 {
    report["runs"][run]["metrics"][key].as_f64().unwrap()
}

fn ratio(what: &str, ratios: Vec<f64>, limit: f64) -> Figure {
    Figure::new(
        what,
        mean(&ratios),
        "×",
        Target::AtMost(limit),
        format!("The mean of {ratios:.3?}"),
    )
}

fn genetic_seconds(problem: &Problem, evaluator: impl Evaluate) -> f64 {
    let mut algorithm = GeneticAlgorithm::new(
        problem.clone().into(),
        Beliefs::Actual,
        Genetic::CALIB_GA,
        0,
        evaluator,
    );
    seconds(|| {
        while !algorithm.has_stalled() {
            algorithm.step();
        }
    })
}

fn genetic_speed() -> Figure {
    let (mut fast, mut plain) = (0.0, 0.0);
    for day in days() {
        let trace = read_trace("day", File::open(day).unwrap()).unwrap();
        let jobs = trace.workload.records().map(|record| record.job).collect();
        let sizes = GridPreset::TenSites.sites().iter().map(|site| site.processors).collect();
        let problem = Problem { jobs, sizes, overrun: Overrun::Run, weights: Weights::PAPER };
        fast += genetic_seconds(&problem, SiteEasy::default());
        plain += genetic_seconds(&problem, PlainEasy);
    }
    let basis = format!("Five runs take {fast:.2} s against {plain:.2} s");
    Figure::new(
        "Calib_GA's evaluations a second, against the twin",
        plain / fast,
        "×",
        Target::AtLeast(5.0),
        basis,
    )
}

pub fn figures() -> Vec<Figure> {
    let (search, genetic) =
        (reports("--knows=actual --seconds=3"), reports("--knows=actual --method=calib-ga"));
    let over_genetic = search
        .iter()
        .zip(&genetic)
        .map(|(ours, theirs)| metric(ours, 0, "owa") / metric(theirs, 0, "owa"));
    let over_bound = search
        .iter()
        .map(|report| metric(report, 0, "makespan") / metric(report, 0, "lower_bound"));
    let blind: Vec<Vec<Value>> =
        (0..SEEDS).map(|seed| reports(&format!("--seed={seed}"))).collect();
    let by_seed = |rival: fn(&[f64]) -> f64| -> Vec<f64> {
        let over_rival = |report: &Value| {
            metric(report, 0, "owa") / rival(&[1, 2, 3, 4, 5].map(|run| metric(report, run, "owa")))
        };
        blind.iter().map(|days| mean(&days.iter().map(over_rival).collect::<Vec<_>>())).collect()
    };
    let memory = days()
        .map(|day| cost(&mut optimize(day, "--method=calib-ga")).megabytes)
        .fold(0.0, f64::max);
    vec![
        ratio(
            "search's OWA in 3 s, against Calib_GA's, knowing run times",
            over_genetic.collect(),
            0.8,
        ),
        ratio("its makespan, against the lower bound", over_bound.collect(), 1.05),
        ratio(
            "search's OWA on estimates, against each day's best heuristic",
            by_seed(|all| all.iter().copied().fold(f64::MAX, f64::min)),
            0.95,
        ),
        ratio("the same, against the heuristics' mean", by_seed(mean), 0.95),
        genetic_speed(),
        Figure::new("Calib_GA, peak memory", memory, " MB", Target::AtMost(100.0), String::new()),
    ]
}
