//! `simulate` and `inspect`, and the files that they write.

use serde_json::json;

use crate::Folder;

#[test]
fn json_has_the_promised_keys() {
    let report = Folder::new()
        .json("simulate log.swf --strategy fcfs --strategy min_lb-beff --overrun kill");
    let runs = report["runs"].as_array().unwrap();
    assert_eq!([&runs[0]["strategy"], &runs[1]["strategy"]], ["FCFS", "Min_LB-EASY"]);
    let counts =
        json!({"read": 5, "skipped": 1, "rejected": 1, "completed": 2, "killed": 1, "failed": 0});
    assert_eq!(runs[0]["counts"], counts);
    assert_eq!([&runs[0]["metrics"]["makespan"], &runs[1]["metrics"]["makespan"]], [25.0, 20.0]);
}

#[test]
fn inspect_accounts_for_every_record() {
    let folder = Folder::new();
    let summary = folder.json("inspect log.swf --first 3");
    assert_eq!(summary["format"], "swf");
    assert_eq!(summary["counts"], json!({"read": 5, "usable": 3, "skipped": 2}));
    assert!(folder.text("inspect log.swf").contains("Skipped 1 record: no width (line 6)."));
}

#[test]
fn tables_go_to_standard_output_and_warnings_to_standard_error() {
    let output = Folder::new().run("simulate log.swf --sites North=4,2 --per-site");
    let table = String::from_utf8(output.stdout).unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(table.contains("Mean wait") && table.contains("North (2 jobs)"), "{table}");
    assert!(warnings.starts_with("warning: Rejected"), "{warnings}");
}

#[test]
fn each_strategy_gets_its_own_files() {
    let folder = Folder::new();
    folder.text("simulate log.swf --jobs one.csv --gantt one.svg");
    folder.text("simulate log.swf --strategy EASY,FCFS --jobs jobs.csv");
    assert_eq!(folder.read("one.csv"), folder.read("jobs.EASY.csv"));
    assert!(
        folder
            .read("jobs.FCFS.csv")
            .contains("\n3,log.swf,0,1,5,1,COMPLETED_SUCCESSFULLY,20,6,26,")
    );

    let svg = folder.read("one.svg");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    let labels: Vec<_> = chart.descendants().filter_map(|node| node.text()).collect();
    assert!(
        ["1", "2", "3", "Site 0", "Queue"].iter().all(|label| labels.contains(label)),
        "{labels:?}"
    );
}

#[test]
fn a_saved_scenario_runs_the_same_from_elsewhere() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("saved")).unwrap();
    let flags = "--sites 4,4 --strategy Random-SJF --fluctuation 1:0.5 --seed 9 --offline";
    let direct = folder.json(&format!("simulate log.swf {flags} --save-scenario saved/run.toml"));
    assert_eq!(folder.json("simulate --scenario saved/run.toml")["runs"], direct["runs"]);
    assert_ne!(folder.json("simulate --scenario saved/run.toml --seed 1")["runs"], direct["runs"]);

    let report = gridloom::Scenario::open(folder.path("saved/run.toml")).unwrap().run().unwrap();
    assert_eq!(
        report.runs().next().unwrap().metric("makespan"),
        direct["runs"][0]["metrics"]["makespan"].as_f64()
    );
}

#[test]
fn the_example_runs_with_no_file_and_threads_change_nothing() {
    let folder = Folder::new();
    let report = folder.json("simulate --threads 1");
    assert_eq!(report["runs"].as_array().unwrap().len(), 4);
    assert_eq!(folder.json("simulate --threads 2"), report);
}

#[test]
fn generator_flags_reach_the_generator() {
    let summary = Folder::new()
        .json("inspect --generate simple --count 7 --width fixed:3 --run-time fixed:10");
    assert_eq!(summary["work"], 210.0);
}
