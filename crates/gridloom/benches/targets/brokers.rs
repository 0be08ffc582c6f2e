//! Brokers that plan, on a mix of Grid 1's logs, offline.

use std::sync::Arc;

use gridloom_batch::{Setup, Simulation};
use gridloom_formats::read_trace;
use gridloom_jobs::Job;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::GridPreset;
use gridloom_study::Selection;

use crate::Figure;
use crate::measure::seconds;
use crate::replay::archive_logs;

const LOGS: [&str; 7] = ["SDSC-SP2", "NASA", "OSC", "SDSC-Par", "CTC", "LANL", "SDSC-BLUE"];
const BROKERS: [&str; 4] = ["Min_CT", "Min_WT", "Min_U", "Min_ST"];

pub fn figures() -> Vec<Figure> {
    let mut traces = Vec::new();
    for log in archive_logs() {
        let name = log.file_name().unwrap().display().to_string();
        if LOGS.iter().any(|start| name.starts_with(start)) {
            let file = std::fs::File::open(log).unwrap();
            traces.push(Arc::new(read_trace(&name, file).unwrap()));
        }
    }
    let mut scenario = Scenario::default();
    scenario.grid.offline = true;
    let jobs = Selection::new(&traces, &scenario).unwrap().jobs(&scenario).unwrap();
    BROKERS.into_iter().flat_map(|broker| figures_of(broker, &jobs)).collect()
}

fn figures_of(broker: &str, jobs: &[Job]) -> [Figure; 3] {
    let few = &jobs[..20_000];
    let many = &jobs[..70_000];
    let easy = format!("{broker}+EASY-EASY");
    let (with_forecasts, schedule) = run(start(few, &easy));
    let (without_forecasts, rebuilt_schedule) = run(start(few, &easy).without_forecasts());
    assert!(schedule == rebuilt_schedule, "forecasts changed a schedule");
    let (on_many, _) = run(start(many, &easy));
    let planned = best_of_five(many, &format!("{broker}+FCFS-FCFS"));
    let unplanned = best_of_five(many, "Min_LB-FCFS");
    // The time may grow with the square of the number of jobs.
    let quadratic_growth = 3.5 * 3.5;
    [
        Figure::speedup(
            &format!("{broker}+EASY on 20,000 jobs, against rebuilding each plan"),
            with_forecasts,
            without_forecasts,
            50.0,
        ),
        Figure::slowdown(
            &format!("{broker}+EASY on 70,000 jobs, against 20,000"),
            on_many,
            with_forecasts,
            quadratic_growth,
        ),
        Figure::slowdown(
            &format!("{broker}+FCFS on 70,000 jobs, against Min_LB"),
            planned,
            unplanned,
            5.0,
        ),
    ]
}

/// The seconds of the fastest of five runs.
fn best_of_five(jobs: &[Job], strategy: &str) -> f64 {
    let mut best = f64::MAX;
    for _ in 0..5 {
        let (elapsed, _) = run(start(jobs, strategy));
        best = best.min(elapsed);
    }
    best
}

fn start(jobs: &[Job], strategy: &str) -> Simulation {
    let sizes: Vec<u32> = GridPreset::Grid1.sites().iter().map(|site| site.processors).collect();
    Simulation::new(jobs.to_vec().into(), &Setup::new(&sizes, strategy.parse().unwrap()))
}

/// The seconds that the simulation takes, and its schedule.
fn run(mut simulation: Simulation) -> (f64, gridloom_schedule::Schedule) {
    (seconds(|| _ = simulation.advance(u64::MAX, &mut ())), simulation.into_schedule())
}
