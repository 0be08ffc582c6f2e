//! A sweep on two threads, and at ten times its length.

use crate::measure::{Cost, cost, gridloom};
use crate::{Figure, Target};

/// Each gets a fresh folder, or it would resume.
fn sweep(threads: u32, repeats: u32) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    cost(
        gridloom()
            .args([
                "run",
                "--vary=workload.generator.simple.jobs=20000",
                &format!("--threads={threads}"),
                &format!("--repeats={repeats}"),
                "--out",
            ])
            .arg(folder.path()),
    )
}

pub fn figures() -> Vec<Figure> {
    let rounds: Vec<[Cost; 2]> = (0..3).map(|_| [sweep(1, 10), sweep(2, 10)]).collect();
    let [one, two] = [0, 1]
        .map(|which| rounds.iter().map(|round| round[which].seconds).fold(f64::MAX, f64::min));
    let (short, long) = (rounds[0][1].megabytes, sweep(2, 100).megabytes);
    vec![
        Figure::speedup("A sweep of 240 runs on two threads, against one", two, one, 1.7),
        Figure::new(
            "Memory for each further run",
            (long - short) * 1e3 / 2_160.0,
            " kB",
            Target::AtMost(10.0),
            format!("{short:.0} MB for 240 runs, {long:.0} MB for 2,400"),
        ),
    ]
}
