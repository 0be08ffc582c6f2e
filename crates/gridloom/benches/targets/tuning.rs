//! What the usual search gains on the held-out halves of four archive logs, and what it costs.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use gridloom_formats::read_trace;
use gridloom_schema::Scenario;
use gridloom_schema::report::TuningReport;
use gridloom_study::{GridStudy, Study, run_to_end};
use gridloom_testkit::data;

use crate::measure::{gridloom, json, seconds};
use crate::{Figure, Target};

const LOGS: [&str; 4] = [
    "KTH-SP2-1996-2.1-cln",
    "CTC-SP2-1996-3.1-cln",
    "SDSC-SP2-1998-4.2-cln",
    "SDSC-BLUE-2000-4.2-cln",
];
const FIRST_JOBS: u32 = 60_000;

/// The mean time of one EASY replay of the log's first jobs, without the reading of the file.
fn easy_seconds(log: &Path) -> f64 {
    const REPLAYS: u32 = 50;
    let trace = Arc::new(read_trace("log", File::open(log).unwrap()).unwrap());
    let mut scenario = Scenario::for_trace("log");
    scenario.workload.window.first = Some(FIRST_JOBS);
    let study = GridStudy::new(scenario, &[trace]).unwrap();
    let replay_often = || (0..REPLAYS).for_each(|_| drop(run_to_end(study.start(0))));
    seconds(replay_often) / f64::from(REPLAYS)
}

/// Gives the report, and the seconds that it took on one thread.
fn tune(log: &Path) -> (TuningReport, f64) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = gridloom();
    command.arg("tune").arg(log).arg(format!("--first={FIRST_JOBS}")).arg("--threads=1");
    command.arg("--out").arg(folder.path());
    let mut printed = serde_json::Value::Null;
    let taken = seconds(|| printed = json(&mut command));
    (serde_json::from_value(printed).unwrap(), taken)
}

pub fn figures() -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut slowdowns = Vec::new();
    for name in LOGS {
        let log = data(&format!("swf/{name}.swf.gz"));
        let (report, taken) = tune(&log);
        let winner = &report.choices[report.winner];
        slowdowns.push(winner.metrics[0].ratio);
        figures.push(Figure::new(
            &format!("The winner's longest wait on {name}, against EASY's"),
            winner.metrics[1].ratio,
            "×",
            Target::AtMost(1.5),
            winner.lines.join("; "),
        ));
        let what = format!("Tuning {name}, against one EASY replay");
        figures.push(Figure::slowdown(&what, taken, easy_seconds(&log), 3_000.0));
    }
    figures.push(Figure::new(
        "The geometric mean of the winners' bounded slowdowns, against EASY's",
        slowdowns.iter().product::<f64>().sqrt().sqrt(),
        "×",
        Target::AtMost(0.48),
        format!("{slowdowns:.3?}"),
    ));
    figures
}
