//! A sweep on two threads, and at ten times its length.

use crate::measure::{Cost, cost, gridloom};
use crate::{Figure, Target};

/// Runs a sweep that has 24 runs for each repeat. It gets a fresh folder, or it would resume an earlier sweep.
fn sweep(threads: u32, repeats: u32) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let mut command = gridloom();
    command.args(["run", "--vary=workload.generator.simple.jobs=20000"]);
    command.arg(format!("--threads={threads}"));
    command.arg(format!("--repeats={repeats}"));
    command.arg("--out").arg(folder.path());
    cost(&mut command)
}

fn best_seconds(costs: &[Cost]) -> f64 {
    costs.iter().map(|cost| cost.seconds).fold(f64::MAX, f64::min)
}

pub fn figures() -> Vec<Figure> {
    let mut on_one_thread = Vec::new();
    let mut on_two_threads = Vec::new();
    for _ in 0..3 {
        on_one_thread.push(sweep(1, 10));
        on_two_threads.push(sweep(2, 10));
    }
    let short = on_two_threads[0].megabytes;
    let long = sweep(2, 100).megabytes;
    let further_runs = 2_400.0 - 240.0;
    vec![
        Figure::speedup(
            "A sweep of 240 runs on two threads, against one",
            best_seconds(&on_two_threads),
            best_seconds(&on_one_thread),
            1.7,
        ),
        Figure::new(
            "Memory for each further run",
            (long - short) * 1e3 / further_runs,
            " kB",
            Target::AtMost(10.0),
            format!("{short:.0} MB for 240 runs, {long:.0} MB for 2,400"),
        ),
    ]
}
