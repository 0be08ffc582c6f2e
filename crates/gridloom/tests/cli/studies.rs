//! `run` and `merge`, and a study's tables.

use std::collections::BTreeMap;

use crate::Folder;

const STUDY: &str = r#"version = 1
strategies = ["FCFS", "EASY"]
workload.generator.lublin = { jobs = 150, processors = 16 }

[[study.sweeps]]
repeats = 3
vary = [
  { key = "workload.load", range = { from = 0.5, to = 1.5, step = 0.5 } },
  { key = "grid.sites", values = [16, [16, 8]] },
]
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("study.toml", STUDY);
    folder
}

fn table(folder: &Folder, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(folder.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &BTreeMap<String, String>, key: &str) -> f64 {
    row[key].parse().unwrap()
}

#[test]
fn results_are_the_same_however_they_are_run() {
    let folder = folder();
    folder.text("run study.toml --out one --threads 1");
    folder.text("run study.toml --out two --threads 2");
    for (shard, out) in [(3, "a"), (1, "b"), (2, "a")] {
        folder.text(&format!("run study.toml --out {out} --shard {shard}/3"));
    }
    folder.text("merge a b --out merged");
    assert_eq!(table(&folder, "one/results.csv").len(), 3 * 2 * 2 * 3);
    for file in ["two/results.csv", "merged/results.csv", "merged/summary.csv"] {
        assert_eq!(
            folder.read(file),
            folder.read(&format!("one/{}", file.split_once('/').unwrap().1))
        );
    }
}

#[test]
fn a_study_killed_at_any_byte_resumes_without_redoing_a_run() {
    let folder = folder();
    let journal = "out/runs/shard-1-of-1.jsonl";
    folder.text("run study.toml --out out");
    let whole = folder.read(journal);
    let results = folder.read("out/results.csv");
    for cut in [0, 30, whole.len() / 2, whole.len() - 1] {
        folder.write(journal, &whole[..cut]);
        std::fs::remove_file(folder.path("out/results.csv")).unwrap();
        folder.text("run study.toml --out out");
        let resumed = folder.read(journal);
        let kept = whole[..cut].rfind('\n').unwrap_or(0);
        assert!(resumed.starts_with(&whole[..kept]));
        assert_eq!(
            (resumed.lines().count(), folder.read("out/results.csv")),
            (37, results.clone())
        );
    }
}

#[test]
fn a_row_equals_the_run_alone() {
    let folder = folder();
    folder.text("run study.toml --out out --seed 5");
    let row = table(&folder, "out/results.csv").pop().unwrap();
    let alone = folder
        .json("simulate --scenario study.toml --load 1.5 --sites 16,8 --strategy EASY --seed 7");
    assert_eq!(
        (row["seed"].as_str(), Some(number(&row, "mean_wait"))),
        ("7", alone["runs"][0]["metrics"]["mean_wait"].as_f64())
    );
}

#[test]
fn intervals_and_paired_differences_match_a_hand_calculation() {
    const T_OF_TWO_DEGREES: f64 = 4.302_652_729_749;
    let folder = folder();
    folder.text("run study.toml --out out");
    let rows = |file: &str, strategy: &str| -> Vec<_> {
        table(&folder, file)
            .into_iter()
            .filter(|row| {
                [&row["workload.load"], &row["grid.sites"], &row["strategy"]]
                    == ["1", "16", strategy]
            })
            .collect()
    };
    let [fcfs, easy] = ["FCFS", "EASY"].map(|strategy| {
        [0, 1, 2].map(|repeat| number(&rows("out/results.csv", strategy)[repeat], "mean_wait"))
    });
    let estimate = |values: [f64; 3]| {
        let mean = values.iter().sum::<f64>() / 3.0;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        (mean, T_OF_TWO_DEGREES * (squares / 6.0).sqrt())
    };
    let (mean, margin) = estimate(fcfs);
    let (mean_of_easy, _) = estimate(easy);
    let (difference, difference_margin) =
        estimate([0, 1, 2].map(|repeat| fcfs[repeat] - easy[repeat]));
    let row = rows("out/summary.csv", "FCFS")
        .into_iter()
        .find(|row| row["metric"] == "mean_wait")
        .unwrap();
    for (key, expected) in [
        ("mean", mean),
        ("margin", margin),
        ("difference", difference),
        ("difference_margin", difference_margin),
        ("rank", 2.0),
        ("from_best", 100.0 * (mean / mean_of_easy - 1.0)),
    ] {
        assert!((number(&row, key) / expected - 1.0).abs() < 1e-9, "{key}");
    }
}

#[test]
fn a_fixed_log_gets_an_interval_only_when_it_is_shaken() {
    let folder = Folder::new();
    for (shake, has_interval) in [("", false), (" --shake 5s", true)] {
        folder.text(&format!("simulate log.swf --save-scenario log.toml{shake}"));
        let report = folder.json(&format!("run log.toml --repeats 5 --out {has_interval}"));
        assert_eq!(
            report["sweeps"][0]["cells"][0]["estimates"][0]["margin"].is_f64(),
            has_interval
        );
    }
}

#[test]
fn a_failing_run_stops_no_other() {
    let folder = folder();
    folder.text("run study.toml --out out --repeats 1 --vary grid.sites=0,16");
    let rows = table(&folder, "out/results.csv");
    assert_eq!(rows.len(), 12);
    for row in rows {
        let fails = row["grid.sites"] == "0";
        assert_eq!(
            (row["error"].contains("0 processors"), row["makespan"].is_empty()),
            (fails, fails)
        );
    }
}

#[test]
fn the_report_stands_alone_and_keeps_text_as_text() {
    let folder = Folder::new();
    folder.write("abc.csv", "submit,runtime,procs\n0,5,1\n");
    folder.write(
        "s.toml",
        "version = 1\nworkload.traces = ['abc.csv']\n\
         study = { title = '<b>x</b>', sweeps = [{ name = '=1+1' }] }",
    );
    folder.text("run s.toml --out out");
    let report = folder.read("out/report.html");
    for part in [
        "7ee4f40a5c9027116b051c6cb67ca314d19af95ba8fcfbeaebdcc4e1ac3b4144",
        "<svg",
        "traces = [\"abc.csv\"]",
        env!("CARGO_PKG_VERSION"),
        "&lt;b&gt;x",
    ] {
        assert!(report.contains(part), "{part}");
    }
    assert!(!["<b>", "src=", "href=", "<script"].iter().any(|part| report.contains(part)));
    assert_eq!(table(&folder, "out/results.csv")[0]["sweep"], "'=1+1");
}

#[test]
fn mistakes_name_the_cause() {
    let folder = folder();
    folder.text("run study.toml --out a --shard 1/2");
    folder.text("run study.toml --out b --shard 2/2 --seed 1");
    folder.assert_refused("merge a", 1, "shard 2/2 is missing");
    folder.assert_refused("merge a b", 1, "a different scenario");
    folder.assert_refused("run study.toml --out b", 1, "a different scenario");
    folder.assert_refused("run study.toml --shard 0/2", 2, "from 1");
    folder.assert_refused("run study.toml --repeats 100000", 1, "limit of 100,000 runs");
    for (right, wrong, cause) in [
        ("repeats", "repeets", "Line 6 "),
        ("repeats", "repeets", "Did you mean repeats?"),
        ("workload.load", "workload.lode", "Line 8 "),
        ("workload.load", "workload.lode", "Did you mean load?"),
    ] {
        folder.write("wrong.toml", STUDY.replace(right, wrong));
        folder.assert_refused("run wrong.toml", 1, cause);
    }
}

#[test]
fn every_paper_runs_at_its_quick_size() {
    let folder = Folder::new();
    for (name, runs) in [
        ("ramirez", 2 * 2 * 29),
        ("yaurima", 10 + 25 + 90),
        ("he", 4 * (9 + 8 + 4) + 2),
        ("yu", 56),
        ("lisitskaya", 7),
        ("gaussier", 20),
    ] {
        let report = folder.json(&format!("run {name} --repeats 1 --out {name}"));
        assert_eq!([&report["finished"], &report["failed"]], [runs, 0], "{name}");
    }
}

#[test]
fn the_published_schema_is_current() {
    assert!(
        Folder::new().text("schema") == include_str!("../../../../public/scenario.schema.json"),
        "run: gridloom schema > public/scenario.schema.json"
    );
}
