//! Reading and simulating whole logs.

use std::path::{Path, PathBuf};
use std::process::Command;

use gridloom_testkit::data;

use crate::measure::{cost, gridloom, json, side_by_side};
use crate::peers::peer;
use crate::{Figure, Target};

const KTH: &str = "swf/KTH-SP2-1996-2.1-cln.swf.gz";

pub fn simulate(log: &Path, flags: &str) -> Command {
    let mut command = gridloom();
    command.arg("simulate").arg(log).args(flags.split_whitespace());
    command
}

pub fn archive_logs() -> Vec<PathBuf> {
    let paths = std::fs::read_dir(data("swf")).unwrap().map(|entry| entry.unwrap().path());
    let mut logs: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|kind| kind == "gz")).collect();
    logs.sort();
    logs
}

pub fn against_gzip() -> Vec<Figure> {
    let figure = |log: &PathBuf| {
        let [ours, gzip] =
            side_by_side([&mut simulate(log, ""), Command::new("gzip").arg("-dc").arg(log)]);
        Figure::slowdown(
            &format!("{} under EASY, against gzip -dc", log.file_name().unwrap().display()),
            ours.seconds,
            gzip.seconds,
            1.5,
        )
    };
    archive_logs().iter().map(figure).collect()
}

/// AccaSim reads only plain, clean SWF, so it gets the converted log.
pub fn against_accasim() -> Vec<Figure> {
    let folder = tempfile::tempdir().unwrap();
    let plain = folder.path().join("kth.swf");
    json(gridloom().arg("convert").arg(data(KTH)).arg(&plain));
    let mut figures = Vec::new();
    for (policy, least_speedup) in [("FCFS", 1_000.0), ("EASY", 700.0)] {
        let theirs = cost(peer("accasim").arg(&plain).args(["100", policy]));
        let [ours] = side_by_side([&mut simulate(&data(KTH), &format!("--strategy {policy}"))]);
        let what = format!("KTH-SP2 under {policy}, against AccaSim");
        figures.push(Figure::speedup(&what, ours.seconds, theirs.seconds, least_speedup));
    }
    figures
}

pub fn deep_queues() -> Vec<Figure> {
    let ctc = data("swf/CTC-SP2-1996-3.1-cln.swf.gz");
    let [conservative, easy] =
        side_by_side([&mut simulate(&ctc, "--strategy Conservative"), &mut simulate(&ctc, "")]);

    let blue = data("swf/SDSC-BLUE-2000-4.2-cln.swf.gz");
    let mut figures = Vec::new();
    for policy in ["EASY", "LSF"] {
        let with = |flag: &str| simulate(&blue, &format!("--strategy {policy} {flag}"));
        let [recorded, offline, doubled] =
            side_by_side([&mut with(""), &mut with("--offline"), &mut with("--load 2")]);
        for (how, deep) in [("offline", offline), ("at twice its load", doubled)] {
            let what = format!("SDSC-BLUE {how} under {policy}, against the log as recorded");
            figures.push(Figure::slowdown(&what, deep.seconds, recorded.seconds, 4.0));
        }
    }
    let what = "CTC-SP2 under Conservative, against EASY";
    figures.push(Figure::slowdown(what, conservative.seconds, easy.seconds, 20.0));
    figures
}

/// A fixed order keeps an index, so a deep queue must not slow it as it does an order that is sorted at each pass.
pub fn presets() -> Vec<Figure> {
    let blue = data("swf/SDSC-BLUE-2000-4.2-cln.swf.gz");
    let mut figures = Vec::new();
    let cases =
        [("SAF", "", 3.0), ("EASY++", "", 3.0), ("WFP3", "", 20.0), ("SAF", "--offline", 3.0)];
    for (policy, flag, limit) in cases {
        let mut preset = simulate(&blue, &format!("--strategy {policy} {flag}"));
        let [preset, easy] = side_by_side([&mut preset, &mut simulate(&blue, flag)]);
        let what = format!("SDSC-BLUE {flag} under {policy}, against EASY");
        figures.push(Figure::slowdown(&what, preset.seconds, easy.seconds, limit));
    }
    figures
}

pub fn scaling() -> Vec<Figure> {
    let mut figures = scaling_in("swf", 10_000_000);
    figures.extend(scaling_in("csv", 2_000_000));
    figures
}

/// Compares generated logs of `most` jobs, of a tenth of that, and of a hundredth.
fn scaling_in(format: &str, most: u32) -> Vec<Figure> {
    let folder = tempfile::tempdir().unwrap();
    let simulate_generated = |jobs: u32| {
        let log = folder.path().join(format!("{jobs}.{format}"));
        let count = format!("--count={jobs}");
        json(
            gridloom()
                .args(["convert", "--generate=lublin", "--arrival-rate=0.5", &count])
                .arg(&log),
        );
        simulate(&log, "")
    };
    let [small, middle, large] = side_by_side([
        &mut simulate_generated(most / 100),
        &mut simulate_generated(most / 10),
        &mut simulate_generated(most),
    ]);
    let what = |jobs: u32| format!("{jobs} jobs in {format}, against a tenth");
    vec![
        Figure::slowdown(&what(most / 10), middle.seconds, small.seconds, 12.0),
        Figure::slowdown(&what(most), large.seconds, middle.seconds, 12.0),
        Figure::new(
            &format!("{}, in memory", what(most)),
            large.megabytes / middle.megabytes,
            "×",
            Target::AtMost(12.0),
            String::new(),
        ),
        Figure::new(
            &format!("Memory for each of {most} jobs in {format}"),
            large.megabytes * 1e6 / f64::from(most),
            " bytes",
            Target::AtMost(100.0),
            String::new(),
        ),
    ]
}
