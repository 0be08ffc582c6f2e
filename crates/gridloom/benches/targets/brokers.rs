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
    let name = |log: &std::path::PathBuf| log.file_name().unwrap().display().to_string();
    let logs = archive_logs()
        .into_iter()
        .filter(|log| LOGS.iter().any(|start| name(log).starts_with(start)));
    let traces: Vec<_> = logs
        .map(|log| Arc::new(read_trace(&name(&log), std::fs::File::open(log).unwrap()).unwrap()))
        .collect();
    let mut scenario = Scenario::default();
    scenario.grid.offline = true;
    let jobs = Selection::new(&traces, &scenario).unwrap().jobs(&scenario).unwrap();
    let of_broker = |broker: &str| {
        let easy = format!("{broker}+EASY-EASY");
        let ((kept, schedule), (rebuilt, same)) = (
            run(start(&jobs[..20_000], &easy)),
            run(start(&jobs[..20_000], &easy).without_forecasts()),
        );
        assert!(schedule == same, "forecasts changed a schedule");
        let larger = run(start(&jobs[..70_000], &easy)).0;
        let [planned, plain] = [&format!("{broker}+FCFS-FCFS"), "Min_LB-FCFS"].map(|strategy| {
            (0..5).map(|_| run(start(&jobs[..70_000], strategy)).0).fold(f64::MAX, f64::min)
        });
        [
            Figure::speedup(
                &format!("{broker}+EASY on 20,000 jobs, against rebuilding each plan"),
                kept,
                rebuilt,
                50.0,
            ),
            Figure::slowdown(
                &format!("{broker}+EASY on 70,000 jobs, against 20,000"),
                larger,
                kept,
                3.5 * 3.5,
            ),
            Figure::slowdown(
                &format!("{broker}+FCFS on 70,000 jobs, against Min_LB"),
                planned,
                plain,
                5.0,
            ),
        ]
    };
    BROKERS.into_iter().flat_map(of_broker).collect()
}

fn start(jobs: &[Job], strategy: &str) -> Simulation {
    let sizes: Vec<u32> = GridPreset::Grid1.sites().iter().map(|site| site.processors).collect();
    Simulation::new(jobs.to_vec().into(), &Setup::new(&sizes, strategy.parse().unwrap()))
}

fn run(mut simulation: Simulation) -> (f64, gridloom_schedule::Schedule) {
    (seconds(|| _ = simulation.advance(u64::MAX, &mut ())), simulation.into_schedule())
}
