//! Archive logs at a load that takes their queues past 20,000 jobs.

use std::path::Path;
use std::process::Command;

use gridloom_testkit::data;

use crate::measure::{json, seconds_up_to, side_by_side};
use crate::replay::simulate;
use crate::{Figure, Target};

const BLUE: &str = "SDSC-BLUE-2000-4.2-cln";
const DEEP: usize = 20_000;
/// A run is given up after this long.
const PATIENCE_SECONDS: f64 = 60.0;

fn overloaded(log: &str, flags: &str) -> Command {
    simulate(&data(&format!("swf/{log}.swf.gz")), flags)
}

/// The most jobs that wait at once.
fn longest_queue(log: &str, flags: &str) -> usize {
    let file = tempfile::NamedTempFile::new().unwrap();
    json(overloaded(log, flags).arg("--jobs").arg(file.path()));
    let [submits, starts] =
        ["submission_time", "starting_time"].map(|name| times(file.path(), name));
    let waiting = |(index, submit): (usize, &f64)| {
        (index + 1).saturating_sub(starts.partition_point(|start| start <= submit))
    };
    submits.iter().enumerate().map(waiting).max().unwrap()
}

/// One column of a jobs CSV, for the jobs that ran, in rising order.
fn times(jobs: &Path, heading: &str) -> Vec<f64> {
    let mut reader = csv::Reader::from_path(jobs).unwrap();
    let column = reader.headers().unwrap().iter().position(|name| name == heading).unwrap();
    let rows = reader.records().map(Result::unwrap);
    let ran = rows.filter(|row| row.iter().all(|cell| cell != "REJECTED"));
    let mut times: Vec<f64> = ran.map(|row| row[column].parse().unwrap()).collect();
    times.sort_by(f64::total_cmp);
    times
}

fn against_easy(log: &str, grid: &str, strategy: &str, limit: f64) -> Figure {
    let what = format!("{log} {grid} under {strategy}, against EASY");
    let flags = format!("{grid} --strategy {strategy}");
    let [easy] = side_by_side([&mut overloaded(log, grid)]);
    let Some(seconds) = seconds_up_to(PATIENCE_SECONDS, &mut overloaded(log, &flags)) else {
        let basis = format!("It was given up after {PATIENCE_SECONDS} s, so the ratio is higher");
        let least_ratio = PATIENCE_SECONDS / easy.seconds;
        return Figure::new(&what, least_ratio, "×", Target::AtMost(limit), basis);
    };
    let queue = longest_queue(log, &flags);
    assert!(queue > DEEP, "{what}: the queue reaches only {queue}");
    let figure = Figure::slowdown(&what, seconds, easy.seconds, limit);
    Figure { basis: format!("{}, with a queue of {queue}", figure.basis), ..figure }
}

fn against_gzip(flags: &str) -> Figure {
    let mut gzip = Command::new("gzip");
    gzip.arg("-dc").arg(data(&format!("swf/{BLUE}.swf.gz")));
    let [ours, gzip] = side_by_side([&mut overloaded(BLUE, flags), &mut gzip]);
    let queue = longest_queue(BLUE, flags);
    let what = format!("{BLUE} {flags} under EASY, with a queue of {queue}, against gzip -dc");
    Figure::slowdown(&what, ours.seconds, gzip.seconds, 2.0)
}

pub fn figures() -> Vec<Figure> {
    let planned = "Min_CT+FCFS-EASY";
    vec![
        against_gzip("--load 2"),
        against_gzip("--load 8"),
        against_easy(BLUE, "--load 8", "SAF", 3.0),
        against_easy(BLUE, "--load 4", "WFP3", 20.0),
        against_easy(BLUE, "--load 4 --sites 1152,1152", planned, 20.0),
        against_easy(BLUE, "--load 4 --sites 1152,1152", "Min_WT+FCFS-EASY", 20.0),
        against_easy("CTC-SP2-1996-3.1-cln", "--load 6 --sites 338,338", planned, 20.0),
        // Each job of these two has one processor, so a plan that has changed never falls back into its old pattern.
        against_easy("LPC-EGEE-2004-1.2-cln", "--load 12 --sites 140,140", planned, 20.0),
        against_easy("LCG-2005", "--load 12 --sites 4096,4096", planned, 20.0),
        against_easy(BLUE, "--load 4", "Conservative", 50.0),
    ]
}
