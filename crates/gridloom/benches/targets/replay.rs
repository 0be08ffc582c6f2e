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
    let figure = |(policy, times): (&str, f64)| {
        let theirs = cost(peer("accasim").arg(&plain).args(["100", policy]));
        let [ours] = side_by_side([&mut simulate(&data(KTH), &format!("--strategy {policy}"))]);
        Figure::speedup(
            &format!("KTH-SP2 under {policy}, against AccaSim"),
            ours.seconds,
            theirs.seconds,
            times,
        )
    };
    [("FCFS", 1_000.0), ("EASY", 700.0)].map(figure).into()
}

pub fn deep_queues() -> Vec<Figure> {
    let (blue, ctc) =
        (data("swf/SDSC-BLUE-2000-4.2-cln.swf.gz"), data("swf/CTC-SP2-1996-3.1-cln.swf.gz"));
    let of_policy = |policy: &str| {
        let [recorded, offline, doubled] = side_by_side(
            ["", "--offline", "--load 2"]
                .map(|flag| simulate(&blue, &format!("--strategy {policy} {flag}")))
                .each_mut(),
        );
        [("offline", offline), ("at twice its load", doubled)].map(|(how, deep)| {
            Figure::slowdown(
                &format!("SDSC-BLUE {how} under {policy}, against the log as recorded"),
                deep.seconds,
                recorded.seconds,
                4.0,
            )
        })
    };
    let [conservative, easy] =
        side_by_side([&mut simulate(&ctc, "--strategy Conservative"), &mut simulate(&ctc, "")]);
    let reserving = Figure::slowdown(
        "CTC-SP2 under Conservative, against EASY",
        conservative.seconds,
        easy.seconds,
        20.0,
    );
    ["EASY", "LSF"].into_iter().flat_map(of_policy).chain([reserving]).collect()
}

pub fn scaling() -> Vec<Figure> {
    let folder = tempfile::tempdir().unwrap();
    let of_format = |(format, most): (&str, u32)| {
        let logs = [most / 100, most / 10, most].map(|jobs| {
            let log = folder.path().join(format!("{jobs}.{format}"));
            json(
                gridloom()
                    .args([
                        "convert",
                        "--generate=lublin",
                        "--arrival-rate=0.5",
                        &format!("--count={jobs}"),
                    ])
                    .arg(&log),
            );
            log
        });
        let [small, middle, large] = side_by_side(logs.map(|log| simulate(&log, "")).each_mut());
        let what = |jobs: u32| format!("{jobs} jobs in {format}, against a tenth");
        [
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
    };
    [("swf", 10_000_000), ("csv", 2_000_000)].into_iter().flat_map(of_format).collect()
}
