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
/// In a report, the optimiser's run comes first and the heuristics' runs follow.
const OPTIMISER_RUN: usize = 0;
const HEURISTIC_RUNS: [usize; 5] = [1, 2, 3, 4, 5];

/// These are batches of other kinds than the days: a log, and where its 1,000 jobs begin.
const OTHER_BATCHES: [(&str, &str); 4] = [
    ("HPC2N-2002-2.2-cln", "700d"),
    ("SDSC-Par-1996-3.1-cln", "200d"),
    ("LPC-EGEE-2004-1.2-cln", "150d"),
    ("OSC-Clust-2000-3.1-cln", "400d"),
];

fn days() -> impl Iterator<Item = PathBuf> {
    (1..=5).map(|day| data(&format!("days/day{day}.swf")))
}

fn optimize(day: PathBuf, flags: &str) -> Command {
    let mut command = gridloom();
    command.arg("optimize").arg(day).arg("--sites=ten-sites").args(flags.split(' '));
    command
}

fn reports(flags: &str) -> Vec<Value> {
    days().map(|day| json(&mut optimize(day, flags))).collect()
}

fn metric(report: &Value, run: usize, key: &str) -> f64 {
    report["runs"][run]["metrics"][key].as_f64().unwrap()
}

fn mean_ratio(what: &str, ratios: Vec<f64>, limit: f64) -> Figure {
    let basis = format!("The mean of {ratios:.3?}");
    Figure::new(what, mean(&ratios), "×", Target::AtMost(limit), basis)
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
    let mut fast = 0.0;
    let mut plain = 0.0;
    for day in days() {
        let trace = read_trace("day", File::open(day).unwrap()).unwrap();
        let jobs = trace.workload.records().map(|record| record.job).collect();
        let sizes = GridPreset::TenSites.sites().iter().map(|site| site.processors).collect();
        let problem = Problem {
            jobs,
            sizes,
            speeds: Vec::new(),
            overrun: Overrun::Run,
            weights: Weights::PAPER,
        };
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

/// The mean, over the days, of the optimiser's OWA divided by what `rival` makes of the heuristics' OWAs.
fn against_heuristics(days: &[Value], rival: fn(&[f64]) -> f64) -> f64 {
    let ratio = |report: &Value| {
        let heuristics = HEURISTIC_RUNS.map(|run| metric(report, run, "owa"));
        metric(report, OPTIMISER_RUN, "owa") / rival(&heuristics)
    };
    let ratios: Vec<f64> = days.iter().map(ratio).collect();
    mean(&ratios)
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MAX, f64::min)
}

fn archive_log(name: &str) -> PathBuf {
    data(&format!("swf/{name}.swf.gz"))
}

fn on_other_batches() -> Figure {
    let ratio = |(log, from): (&str, &str)| {
        let owa = |method: &str| {
            let flags = format!("--from={from} --first=1000 --knows=actual {method}");
            metric(&json(&mut optimize(archive_log(log), &flags)), OPTIMISER_RUN, "owa")
        };
        owa("--seconds=3") / owa("--method=calib-ga")
    };
    mean_ratio("the same on four other kinds of batch", OTHER_BATCHES.map(ratio).into(), 0.8)
}

fn on_two_cores() -> Figure {
    let evaluations = |threads: u32| -> f64 {
        let reports = reports(&format!("--seconds=3 --threads={threads}"));
        reports.iter().map(|report| report["optimization"]["evaluations"].as_f64().unwrap()).sum()
    };
    let [one, two] = [1, 2].map(evaluations);
    let what = "search's evaluations in 3 s on two threads, against one";
    Figure::new(what, two / one, "×", Target::AtLeast(1.7), format!("{two} against {one}"))
}

fn largest_batch() -> Figure {
    let blue = archive_log("SDSC-BLUE-2000-4.2-cln");
    let day = cost(&mut optimize(data("days/day1.swf"), "--seed=0"));
    let largest = cost(gridloom().arg("optimize").arg(blue).arg("--first=5000"));
    let what = "search's defaults on 5,000 jobs at one site, against a day";
    Figure::slowdown(what, largest.seconds, day.seconds, 2.0)
}

pub fn figures() -> Vec<Figure> {
    let search = reports("--knows=actual --seconds=3");
    let genetic = reports("--knows=actual --method=calib-ga");
    let mut over_genetic = Vec::new();
    let mut over_bound = Vec::new();
    for (search, genetic) in search.iter().zip(&genetic) {
        let of_search = |key| metric(search, OPTIMISER_RUN, key);
        over_genetic.push(of_search("owa") / metric(genetic, OPTIMISER_RUN, "owa"));
        over_bound.push(of_search("makespan") / of_search("lower_bound"));
    }
    let mut over_best_heuristic = Vec::new();
    let mut over_mean_heuristic = Vec::new();
    let mut front_sizes = Vec::new();
    for seed in 0..SEEDS {
        let on_estimates = reports(&format!("--seed={seed}"));
        let fronts = on_estimates.iter().map(|report| &report["optimization"]["front"]);
        front_sizes.extend(fronts.map(|front| front.as_array().unwrap().len() as f64));
        over_best_heuristic.push(against_heuristics(&on_estimates, least));
        over_mean_heuristic.push(against_heuristics(&on_estimates, mean));
    }
    let memory = days()
        .map(|day| cost(&mut optimize(day, "--method=calib-ga")).megabytes)
        .fold(0.0, f64::max);
    vec![
        mean_ratio("search's OWA in 3 s, against Calib_GA's, knowing run times", over_genetic, 0.8),
        on_other_batches(),
        mean_ratio("its makespan, against the lower bound", over_bound, 1.05),
        mean_ratio(
            "search's OWA on estimates, against each day's best heuristic",
            over_best_heuristic,
            0.93,
        ),
        mean_ratio("the same, against the heuristics' mean", over_mean_heuristic, 0.95),
        Figure::new(
            "The fewest points on its front",
            least(&front_sizes),
            "",
            Target::AtLeast(10.0),
            format!("The mean is {:.1}", mean(&front_sizes)),
        ),
        on_two_cores(),
        largest_batch(),
        genetic_speed(),
        Figure::new("Calib_GA, peak memory", memory, " MB", Target::AtMost(100.0), String::new()),
    ]
}
