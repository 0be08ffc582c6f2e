//! The replay of a real week of a Slurm cluster with 217 nodes.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;
use std::process::Command;

use flate2::read::GzDecoder;
use gridloom_testkit::data;

use crate::Figure;
use crate::measure::{cost, gridloom, side_by_side};
use crate::replay::simulate;

const CPUS: u32 = 7_968;
const DAY: i64 = 86_400;
/// The Unix time of 2026-01-05, on which the week begins.
const FIRST_DAY: i64 = 1_767_571_200;
/// Each new node is like those whose names begin as its own does.
const TEN_TIMES_THE_NODES: &str =
    "NodeName=n[088-870],m[097-960],b[025-240],g[009-080],gn[003-020]";

fn replay(dump: &Path) -> Command {
    let mut command = gridloom();
    command.arg("cluster").arg(dump).arg("--repeats=1");
    command.args(["slurm.conf", "assoc.txt", "qos.txt"].map(|name| data("ubhpc").join(name)));
    command
}

/// The week, again and again, with `days` from the beginning of one to that of the next.
fn weeks(week: &str, count: i64, days: i64) -> String {
    let (headings, rows) = week.split_once('\n').unwrap();
    let submit_column = headings.split('|').position(|heading| heading == "Submit").unwrap();
    let mut dump = format!("{headings}\n");
    let mut id = 0;
    for number in 0..count {
        for row in rows.lines() {
            id += 1;
            let mut cells: Vec<String> = row.split('|').map(String::from).collect();
            cells[0] = id.to_string();
            cells[submit_column] =
                (unix_time(&cells[submit_column]) + number * days * DAY).to_string();
            dump += &(cells.join("|") + "\n");
        }
    }
    dump
}

/// Takes a time in the week's month.
fn unix_time(date: &str) -> i64 {
    let two_digits = |at: usize| date[at..at + 2].parse::<i64>().unwrap();
    FIRST_DAY
        + (two_digits(8) - 5) * DAY
        + two_digits(11) * 3_600
        + two_digits(14) * 60
        + two_digits(17)
}

pub fn figures() -> Vec<Figure> {
    let packed = data("ubhpc/sacct.txt.gz");
    let week = read_to_string(GzDecoder::new(File::open(&packed).unwrap())).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, text: String| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        path
    };
    let [one_week, easy, more_nodes, ten_weeks] = side_by_side([
        &mut replay(&packed),
        &mut simulate(&packed, &format!("--sites={CPUS} --strategy=EASY")),
        replay(&packed).args(["--set", TEN_TIMES_THE_NODES]),
        &mut replay(&saved("apart.txt", weeks(&week, 10, 21))),
    ]);
    // This takes too long for several rounds.
    let backlog = cost(&mut replay(&saved("in-a-row.txt", weeks(&week, 10, 7))));
    let week = one_week.seconds;
    vec![
        Figure::slowdown(
            "A week of a Slurm cluster, against EASY on a pool",
            week,
            easy.seconds,
            100.0,
        ),
        Figure::slowdown("The same on ten times the nodes", more_nodes.seconds, week, 15.0),
        Figure::slowdown(
            "Ten such weeks, with time between them to empty the queue",
            ten_weeks.seconds,
            week,
            15.0,
        ),
        Figure::slowdown(
            "Ten such weeks in a row, as the queue grows",
            backlog.seconds,
            week,
            15.0,
        ),
    ]
}
