//! `workflow` and `tradeoff`.

use serde_json::json;

use crate::{Folder, warning};

/// On node 0, `a` runs from 0 to 2 s. `<b>` is far quicker on node 1, which its data reaches at 5 s.
const FLOW: &str = r#"{"tasks": [{"id": "a", "costs": [2, 50]}, {"id": "<b>", "costs": [50, 4]}],
    "edges": [{"from": "a", "to": "<b>", "data": 6}],
    "nodes": [{"speed": 1}, {"speed": 1}], "links": [{"a": 0, "b": 1, "bandwidth": 2}]}"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("flow.json", FLOW);
    folder
}

#[test]
fn the_json_has_the_promised_keys() {
    let folder = folder();
    let run = &folder.json("workflow flow.json --strategy heft --kill link:1-0@4")["runs"][0];
    assert_eq!(run["replicas"][1], json!({"task": "<b>", "node": 1, "start": 5.0, "finish": 9.0}));
    assert_eq!(
        run["messages"],
        json!([{"from_task": "a", "to_task": "<b>", "from_node": 0, "to_node": 1, "start": 2.0, "finish": 5.0}])
    );
    assert_eq!(
        [&run["makespan"], &run["reliability"]["formula"], &run["reliability"]["simulated"]],
        [9.0, 1.0, 1.0]
    );
    assert_eq!(run["replay"]["lost_tasks"], json!(["<b>"]));
    let graph = folder.json("inspect flow.json");
    assert_eq!([&graph["tasks"], &graph["edges"]], [2, 1]);
}

#[test]
fn charts_keep_ids_as_text_and_a_saved_scenario_repeats_the_run() {
    let folder = folder();
    let first = folder
        .text("workflow flow.json --gantt gantt.svg --graph graph.svg --save-scenario flow.toml");
    assert_eq!(folder.text("workflow --scenario flow.toml"), first);
    for svg in ["gantt.svg", "graph.svg"].map(|name| folder.read(name)) {
        assert!(
            roxmltree::Document::parse(&svg)
                .unwrap()
                .descendants()
                .any(|node| node.text() == Some("<b>"))
        );
    }
}

#[test]
fn a_platform_is_loaded_and_threads_change_no_curve() {
    let folder = folder();
    folder.write(
        "platform.json",
        r#"{"nodes": [{"speed": 7}, {"speed": 9, "failure_rate": 0.001}]}"#,
    );
    assert_eq!(
        folder.json("workflow --tasks 3 --platform platform.json --strategy heft")["nodes"][1]["speed"],
        9.0
    );
    let [one, two] = [1, 2].map(|threads| {
        folder.json(&format!("tradeoff --tasks 8 --strategy rr,ftsa --threads {threads}"))
    });
    assert_eq!((&one, one["points"].as_array().unwrap().len()), (&two, 7));
}

#[test]
fn wrong_settings_are_named() {
    let folder = folder();
    for (flags, cause) in [
        ("--reliability 1", "above 0 and below 1"),
        ("--reliability -0.5", "above 0 and below 1"),
        ("--speed 0", "speed must be above 0"),
        ("--nodes 3 --faults 3", "needs 4 replicas of each task"),
        ("flow.json --strategy ftsa", "only 2 nodes"),
        ("flow.json --nodes 3", "has 2 costs"),
        ("flow.json --kill node:2@0", "no node 2"),
        ("log.swf", "not a workflow"),
    ] {
        folder.assert_refused(&format!("workflow {flags}"), 1, cause);
    }
}

#[test]
fn a_schedule_has_its_length_ratio_and_its_speed_up() {
    // On their best nodes the tasks take 2 s and 4 s, and one node runs both in 52 s at best.
    let run = &folder().json("workflow flow.json --strategy mct")["runs"][0];
    assert_eq!([&run["slr"], &run["speedup"]], [9.0 / 6.0, 52.0 / 9.0]);
}

#[test]
fn a_file_is_scaled_to_a_ccr() {
    // A task takes 26.5 s on average, so at a CCR of 1 the only edge does too.
    let report = folder().json("workflow flow.json --strategy heft --ccr 1");
    assert!((report["runs"][0]["makespan"].as_f64().unwrap() - (2.0 + 26.5 + 4.0)).abs() < 1e-9);
}

#[test]
fn reliability_is_shown_only_where_something_can_fail() {
    let folder = folder();
    let shows_it = |flags: &str| {
        folder.text(&format!("workflow {flags} --strategy heft")).contains("Simulated reliability")
    };
    assert_eq!(
        ["flow.json", "--tasks 5 --no-failures", "--tasks 5"].map(shows_it),
        [false, false, true]
    );
}

#[test]
fn contention_is_pointed_out_where_heuristics_are_compared() {
    let folder = folder();
    let warns = |flags: &str| {
        let report = folder.json(&format!("workflow --nodes 4 --no-failures {flags}"));
        warning(&report, "links_contend").is_some()
    };
    let flags = ["--strategy heft,cpop", "--strategy heft,cpop --no-contention", "--strategy heft"];
    assert_eq!(flags.map(warns), [true, false, false]);
}

/// Both tasks read one file of 30 MB that neither writes.
const READS_A_FILE: &str = r#"<adag>
    <job id="a" runtime="600"><uses file="in" link="input" size="30000000"/></job>
    <job id="b" runtime="600"><uses file="in" link="input" size="30000000"/></job>
</adag>"#;

#[test]
fn external_inputs_are_said_to_be_left_out() {
    let folder = folder();
    folder.write("flow.xml", READS_A_FILE);
    let notes = &folder.json("workflow flow.xml --strategy heft")["workflow"]["notes"];
    assert!(notes.to_string().contains("Left out 30.0 MB of external input, in 1 file"), "{notes}");
}

#[test]
fn the_suggested_failure_rate_calls_for_replicas() {
    let folder = folder();
    folder.write("flow.xml", READS_A_FILE);
    let report = folder.json("workflow flow.xml --strategy ramd");
    assert_eq!(report["runs"][0]["replica_count"], 2);
    let advice = warning(&report, "too_reliable").unwrap();
    let flag = advice.split(['(', ')']).nth(1).unwrap();
    let report = folder.json(&format!("workflow flow.xml --strategy ramd {flag}"));
    assert!(report["runs"][0]["replica_count"].as_u64() > Some(2));
    assert_eq!(warning(&report, "too_reliable"), None);
}

#[test]
fn a_target_that_is_out_of_reach_is_given_up_early() {
    let report = Folder::new().json("workflow --tasks 1000 --strategy ramd --trials 100");
    assert!(warning(&report, "target_unreached").unwrap().contains("out of reach"));
    assert!(report["runs"][0]["message_count"].as_u64() < Some(300_000));
}

#[test]
fn in_the_lesson_a_lower_target_is_no_slower() {
    let folder = Folder::new();
    let makespan = |target: f64| {
        let flags = format!("--example replica-cost --strategy assured --reliability {target}");
        folder.json(&format!("workflow {flags}"))["runs"][0]["makespan"].as_f64().unwrap()
    };
    assert!([0.5, 0.9, 0.95, 0.99].map(makespan).is_sorted());
}

#[test]
fn assured_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        Folder::new().json(&format!("workflow --tasks 15 --nodes 10 --threads {threads}"))
    });
    assert!(one == three);
}
