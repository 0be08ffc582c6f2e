//! `workflow` and `tradeoff`.

use serde_json::json;

use crate::Folder;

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
