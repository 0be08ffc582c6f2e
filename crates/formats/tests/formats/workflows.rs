//! Workflows, in each of their formats.

use std::io::Cursor;

use gridloom_formats::{ReadError, Source, WorkflowFile, read_workflow};

use crate::{gzip, utf16};

fn read(bytes: impl Into<Vec<u8>>) -> Result<WorkflowFile, ReadError> {
    read_workflow(Source::open("flow", Cursor::new(bytes.into()))?)
}

const DAX: &str = r#"<adag xmlns="http://pegasus.isi.edu/schema/DAX">
    <job id="1" runtime="2"><uses file="f" link="output" size="7"/></job>
    <job id="2" runtime="3"><uses file="f" link="input" size="999"/></job>
    <child ref="2"><parent ref="1"/></child></adag>"#;

/// One workflow in each format. Task 1 takes 2 s, and gives 7 bytes to task 2, which takes 3 s.
const FILES: [(&str, &str); 5] = [
    (
        "gridloom-json",
        r#"{"tasks": [{"id": "1", "work": 2}, {"id": 2, "work": 3}],
        "edges": [{"from": "1", "to": "2", "data": 7}]}"#,
    ),
    (
        "wfformat",
        r#"{"workflow": {"tasks": [
        {"name": "1", "id": "x", "runtimeInSeconds": 2, "parents": [], "files": [
            {"link": "output", "name": "f", "sizeInBytes": 7}, {"link": "output", "name": "log", "sizeInBytes": 1}]},
        {"name": "2", "id": "y", "runtimeInSeconds": 3, "parents": ["1"], "files": [
            {"link": "input", "name": "f", "sizeInBytes": 7}]}]}}"#,
    ),
    (
        "wfformat",
        r#"{"workflow": {"specification": {"files": [{"id": "f", "sizeInBytes": 7}], "tasks": [
        {"name": "same", "id": "1", "children": ["2"], "outputFiles": ["f"]},
        {"name": "same", "id": "2", "parents": ["1"], "inputFiles": ["f"]}]},
        "execution": {"tasks": [{"id": "2", "runtimeInSeconds": 3}, {"id": "1", "runtimeInSeconds": 2}]}}}"#,
    ),
    ("dax", DAX),
    (
        "dot",
        "// made by hand\ndigraph G {\n rankdir=LR; 1 [size=\"2e9\", alpha=\"0.1\"]\n \
         1->\"2\" [size =\"7\"] /* later */ 2 [size=3000000000];\n}",
    ),
];

#[test]
fn every_format_gives_the_same_graph_however_it_is_saved() {
    for (format, text) in FILES {
        let from_windows = format!("\u{feff}\n{}", text.replace('\n', "\r\n\r\n"));
        for bytes in [text.into(), gzip(text), from_windows.into(), utf16(text)] {
            let file = read(bytes).unwrap();
            let tasks: Vec<_> =
                file.graph.tasks.iter().map(|task| (task.id.as_str(), task.work)).collect();
            let edges: Vec<_> =
                file.graph.edges.iter().map(|edge| (edge.from, edge.to, edge.data)).collect();
            assert_eq!(file.format, format);
            assert_eq!(tasks, [("1", 2.0), ("2", 3.0)], "{format}");
            assert_eq!(edges, [(0, 1, 7.0)], "{format}");
        }
    }
}

#[test]
fn stg_keeps_its_dummy_tasks() {
    let graph =
        read("2 9\n0 0 0\n1 5 1 0\n2 6 1 0\n3 0 2 1 2\n# Standard Task Graph Set\n").unwrap().graph;
    assert_eq!(graph.tasks.iter().map(|task| task.work).collect::<Vec<_>>(), [0.0, 5.0, 6.0, 0.0]);
    assert_eq!(graph.depths(), [0, 1, 1, 2]);
}

#[test]
fn negative_figures_become_zero_and_are_reported() {
    let text = DAX.replace("\"2\"><uses", "\"-2\"><uses").replace("\"7\"", "\"-7\"");
    let file = read(text).unwrap();
    assert_eq!(file.graph.tasks[0].work, 0.0);
    assert_eq!(file.graph.edges[0].data, 0.0);
    assert_eq!(file.notes, ["Took 1 negative run time as 0.", "Took 1 negative file size as 0."]);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for (_, text) in FILES {
        assert!((0..text.len()).all(|length| read(&text[..length]).is_err()));
    }
}

#[test]
fn each_message_names_the_cause() {
    for (text, cause) in [
        (
            r#"{"tasks": [{"id": "a", "work": 1}], "edges": [{"from": "a", "to": "b"}]}"#,
            "unknown task, \"b\"",
        ),
        ("digraph { node [size=1] a b a -> b -> a }", "cycle: a → b → a"),
        ("digraph {\n a -> }", "line 2: a name or a value belongs"),
        ("<adag>\n<job id='a'/></adag>", "line 2: <job> has no runtime"),
        ("5\n0 0 0\n1 5 1 0\n", "promises 5 tasks"),
        ("1\n0 0 0\n1 5 2 0\n", "line 3: task 1 should list 2"),
        (r#"{"tasks": [{"id": "a", "wrok": 1}]}"#, "unknown field `wrok`"),
        (
            r#"{"tasks": [{"id": "a", "work": 1}], "nodes": [{"speed": 0}]}"#,
            "speed of node 0 must be above 0",
        ),
        ("Dear reader", "Gridloom reads WfFormat"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(crate::read(DAX).unwrap_err().to_string().contains("gridloom workflow"));
}
