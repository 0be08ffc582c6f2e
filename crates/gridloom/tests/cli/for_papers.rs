//! Random windows as repeats, the slowdown bound in every command, and a study's charts as files.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::Folder;

/// Job n runs for n seconds, and none waits. The mean turnaround of a window therefore tells where it lies.
fn folder_with_spaced_jobs() -> Folder {
    let folder = Folder::new();
    let rows: String = (1..=200).map(|job| format!("{},{job},1\n", job * 1_000)).collect();
    folder.write("spaced.csv", format!("submit,runtime,procs\n{rows}"));
    folder.write(
        "study.toml",
        "version = 1\nstrategies = ['FCFS', 'EASY']\n\
         workload = { traces = ['spaced.csv'], random_window = 11 }\n\
         [[study.sweeps]]\nrepeats = 6\nmetrics = ['mean_turnaround']\n",
    );
    folder
}

#[test]
fn every_strategy_meets_the_same_window_and_every_repeat_draws_its_own() {
    let folder = folder_with_spaced_jobs();
    folder.text("run study.toml --out .");
    let results = folder.read("results.csv");
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(results.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 12);
    let mut middles = BTreeSet::new();
    for pair in rows.chunks(2) {
        assert_eq!([&pair[0]["strategy"], &pair[1]["strategy"]], ["FCFS", "EASY"]);
        assert_eq!(pair[0]["jobs"], "11");
        assert_eq!(pair[0]["mean_turnaround"], pair[1]["mean_turnaround"]);
        let middle: u32 = pair[0]["mean_turnaround"].parse().unwrap();
        middles.insert(middle);

        let seed = &pair[0]["seed"];
        let alone = folder.json(&format!("simulate spaced.csv --random-window 11 --seed {seed}"));
        assert_eq!(alone["workload"]["first_submit"], f64::from(middle - 5) * 1_000.0);
    }
    assert!(middles.len() > 3, "{middles:?}");
}

#[test]
fn a_window_that_cannot_be_drawn_is_refused() {
    let folder = folder_with_spaced_jobs();
    folder.assert_refused("simulate spaced.csv --random-window 201", 1, "the workload has 200");
    folder.assert_refused("simulate spaced.csv --random-window 0", 1, "at least 1 job");
    let too_long = "run study.toml --vary workload.random_window=999";
    folder.assert_refused(too_long, 1, "the workload has 200");
}

/// Every figure in a report that is a mean bounded slowdown.
fn slowdowns(report: &Value) -> Vec<f64> {
    match report {
        Value::Array(items) => items.iter().flat_map(slowdowns).collect(),
        Value::Object(keys) if report["metric"] == "mean_bounded_slowdown" => {
            Vec::from_iter(keys["spread"]["mean"].as_f64())
        }
        Value::Object(keys) => {
            let own = keys.get("mean_bounded_slowdown").and_then(Value::as_f64);
            let parts = keys.iter().filter(|(key, _)| *key != "irms");
            own.into_iter().chain(parts.flat_map(|(_, part)| slowdowns(part))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_bound_longer_than_any_turnaround_makes_every_slowdown_one() {
    let folder = Folder::new();
    for command in [
        "simulate --by width",
        "optimize --example small-batch --evaluations 20",
        "federate --first 200",
        "analyse",
        "cluster --repeats 2",
    ] {
        let usual = slowdowns(&folder.json(command));
        assert!(usual.iter().any(|&slowdown| slowdown > 1.0), "{command}");
        let bounded = slowdowns(&folder.json(&format!("{command} --slowdown-bound 10y")));
        assert_eq!(bounded, vec![1.0; usual.len()], "{command}");
    }
}

#[test]
fn an_unusual_bound_is_named_saved_and_checked() {
    let folder = Folder::new();
    let text = folder.text("simulate log.swf --slowdown-bound 60 --save-scenario saved.toml");
    assert!(text.contains(", slowdown bound 1 min\n"), "{text}");
    assert_eq!(folder.text("simulate --scenario saved.toml"), text);
    for command in ["simulate log.swf", "cluster"] {
        folder.assert_refused(&format!("{command} --slowdown-bound 0"), 1, "at least 0.001 s");
    }
}

#[test]
fn each_chart_of_a_study_is_a_file() {
    let folder = folder_with_spaced_jobs();
    folder.text("run study.toml --vary workload.load=0.5,1,2 --out out --charts .");
    let charts: Vec<String> =
        folder.names().into_iter().filter(|name| name.ends_with(".svg")).collect();
    let endings = ["bars-load-0.5", "bars-load-1", "bars-load-2", "heat-map", "lines"];
    assert_eq!(charts, endings.map(|ending| format!("mean_turnaround-{ending}.svg")));
    let lines = folder.read("mean_turnaround-lines.svg");
    assert!(folder.read("out/report.html").contains(&lines));

    folder.text("merge out --charts again");
    assert_eq!(folder.read("again/mean_turnaround-lines.svg"), lines);
}

#[test]
fn sweeps_of_one_name_keep_their_charts_apart_and_in_the_folder() {
    let folder = Folder::new();
    let sweep = "[[study.sweeps]]\nname = '../A'\nmetrics = ['makespan']\n";
    folder.write("s.toml", format!("version = 1\nworkload.traces = ['log.swf']\n{sweep}{sweep}"));
    assert!(folder.notes("run s.toml --charts charts").contains("Wrote 2 charts in charts."));
    for name in ["charts/a-makespan-bars.svg", "charts/a-makespan-bars-2.svg"] {
        assert!(folder.read(name).contains("<title>Makespan</title>"));
    }
}

#[test]
fn a_chart_replaces_only_a_chart_and_never_an_input() {
    const CHART: &str = "mean_turnaround-bars.svg";
    let folder = folder_with_spaced_jobs();
    let refusal = |command: &str| {
        let output = folder.run(command);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    folder.write(CHART, "<svg>my own</svg>");
    assert!(refusal("run study.toml --charts .").contains("Gridloom did not write it"));
    assert_eq!(folder.read(CHART), "<svg>my own</svg>");
    folder.text("run study.toml --charts . --force");
    folder.text("run study.toml --charts .");

    folder.write(CHART, folder.read("study.toml"));
    assert!(refusal(&format!("run {CHART} --charts . --force")).contains("it is the input"));
    assert_eq!(folder.read(CHART), folder.read("study.toml"));
    folder.assert_refused("run study.toml --charts log.swf", 1, "cannot make log.swf");
}
