//! Files past a limit. Each has a second fault after the place where it passes the limit, which a reader
//! would report if it went on.

use std::io::Cursor;

use gridloom_formats::{Source, read_workflow};
use gridloom_schema::limits::{
    MAX_ATTRIBUTES, MAX_EDGES, MAX_NODES, MAX_RECORDS, MAX_TASKS, MAX_XML_MARKS,
};

use crate::read;

fn workflow(text: String) -> Result<usize, String> {
    let file = read_workflow(Source::open("flow", Cursor::new(text)).unwrap());
    file.map(|file| file.graph.tasks.len()).map_err(|error| error.to_string())
}

/// A text that is cut off after one item more than `limit`.
fn past(limit: u32, start: &str, item: &str) -> String {
    format!("{start}{}", item.repeat(limit as usize + 1))
}

#[test]
fn a_workflow_is_refused_where_it_passes_a_limit() {
    let parents: String = (0..=MAX_EDGES).map(|id| format!("<parent ref='{id}'/>")).collect();
    let nodes: String = (0..=MAX_TASKS).map(|id| format!("{id} [size=1]\n")).collect();
    for (text, cause) in [
        (past(MAX_TASKS, r#"{"tasks": ["#, "{},"), "100,000 tasks"),
        (past(MAX_EDGES, r#"{"edges": ["#, "{},"), "1,000,000 edges"),
        (past(MAX_NODES, r#"{"nodes": ["#, "{},"), "2,000 nodes"),
        (past(MAX_NODES, r#"{"tasks": [{"costs": ["#, "1,"), "2,000 costs"),
        (past(MAX_TASKS, r#"{"workflow": {"tasks": ["#, "{},"), "100,000 tasks"),
        (past(MAX_TASKS, r#"{"workflow": {"specification": {"tasks": ["#, "{},"), "100,000 tasks"),
        (past(MAX_TASKS, r#"{"workflow": {"execution": {"tasks": ["#, "{},"), "100,000 tasks"),
        (past(MAX_EDGES, r#"{"workflow": {"tasks": [{"parents": ["#, r#""a","#), "1,000,000 edges"),
        (past(MAX_TASKS, "<adag>", "<job id='a' runtime='1'/>"), "100,000 tasks"),
        (format!("<adag><child ref='a'>{parents}"), "1,000,000 edges"),
        (format!("digraph {{{nodes}"), "100,000 tasks"),
        ("digraph ".to_owned() + &"{".repeat(200), "limit of 128"),
        (past(MAX_TASKS, "200000\n", "0 1 0\n"), "100,000 tasks"),
        (past(MAX_XML_MARKS, "<adag>", "<"), "20,000,000 tags"),
        (past(MAX_ATTRIBUTES as u32, "<adag", " a=''") + ">", "1,000 attributes"),
    ] {
        let message = workflow(text).unwrap_err();
        assert!(message.contains("limit of") && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_workflow_at_the_limit_is_read() {
    let task = |id| format!(r#"{{"id": {id}, "costs": [1, 2]}}"#);
    let tasks: Vec<String> = (0..MAX_TASKS).map(task).collect();
    assert_eq!(workflow(format!(r#"{{"tasks": [{}]}}"#, tasks.join(","))), Ok(100_000));
}

#[test]
fn a_slurm_array_is_counted_before_it_is_expanded() {
    // Expanding so long an id would pass the limit on labels first.
    let job = "7".repeat(1_000);
    let dump = |tasks: &str| {
        read(format!(
            "JobID|Submit|ElapsedRaw|AllocCPUS|State\n{job}_[{tasks}]|2026-01-01T00:00:00|5|1|COMPLETED\n"
        ))
    };
    for tasks in ["0-4294967295", "1-6000000,7000000-13000000"] {
        let message = dump(tasks).unwrap_err().to_string();
        assert!(message.contains("limit of 10,000,000 records"), "{message}");
    }
    assert_eq!(dump("0-4294967295:1000000000").unwrap().workload.len(), 5);
}

#[test]
fn a_batsim_workload_is_refused_where_it_passes_the_limit() {
    let message =
        read(past(MAX_RECORDS, r#"{"nb_res": 1, "jobs": ["#, "0,")).unwrap_err().to_string();
    assert!(message.contains("limit of 10,000,000 records"), "{message}");
}
