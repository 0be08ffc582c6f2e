//! A workflow's schedules and faults, in words and tables.

use gridloom_base::text;
use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::report::{GraphSummary, Replay, Tradeoff, WorkflowReport, WorkflowRun};

use crate::table::or_dash;
use crate::{Fact, Table};

pub const VERDICT_HEADING: &str = "Meets R (95% interval)";

pub fn summary(report: &WorkflowReport) -> String {
    format!(
        "{} and {} on {}, R = {}",
        text::counted(report.workflow.tasks, "task"),
        text::counted(report.workflow.edges, "edge"),
        text::counted(report.nodes.len() as u64, "node"),
        text::chance(report.target)
    )
}

pub fn facts(graph: &GraphSummary) -> Vec<Fact> {
    vec![
        ("Tasks", text::count(graph.tasks)),
        ("Edges", text::count(graph.edges)),
        ("Levels", text::count(graph.levels)),
        ("Work", text::number(graph.work)),
        ("Data", text::number(graph.data)),
    ]
}

/// Each strategy's figures, and then its verdict.
pub fn run_table(report: &WorkflowReport) -> Table {
    let name = |run: &WorkflowRun| run.strategy.to_string();
    let mut table = Table::of_columns("Strategy", WorkflowRun::COLUMNS, &report.runs, name);
    table.headings.push(VERDICT_HEADING.into());
    for (row, run) in table.rows.iter_mut().zip(&report.runs) {
        row.cells.push(verdict(run, report.target));
    }
    table
}

/// Says whether the trials show that a run reaches the target reliability.
pub fn verdict(run: &WorkflowRun, target: f64) -> String {
    let (low, high) = run.reliability.interval;
    let answer = if low >= target {
        "yes"
    } else if high < target {
        "no"
    } else {
        "too close to tell"
    };
    format!("{answer} ({}–{})", text::chance(low), text::chance(high))
}

/// Names the part that dies and the time, as in `Node 3 at 2 min`.
pub fn describe_fault(fault: &Fault) -> String {
    let part = match fault.part {
        Part::Node(node) => format!("Node {node}"),
        Part::Link(a, b) => format!("Link {a}↔{b}"),
        Part::Channel(from, to) => format!("Link {from}→{to}"),
    };
    format!("{part} at {}", text::duration(fault.time))
}

/// Says whether the workflow survives the replayed faults, and what they cost.
pub fn replay_summary(replay: &Replay) -> String {
    let faults = text::counted(replay.faults.len() as u64, "fault");
    let replicas = text::counted(replay.dead_replicas.len() as u64, "replica");
    let cost = format!("{faults} cost {replicas}");
    match replay.lost_tasks.first() {
        None => format!("The workflow survives: {cost}, and every task has one left."),
        Some(first) => format!(
            "The workflow fails: {cost}. That leaves {} with none, from task {first} on.",
            text::counted(replay.lost_tasks.len() as u64, "task")
        ),
    }
}

pub fn tradeoff_table(report: &Tradeoff) -> Table {
    let mut table = Table::new(["Strategy", "R", "Makespan", "Simulated", "By the formula"]);
    for point in &report.points {
        let cells = [
            or_dash(point.target.map(|target| target.to_string())),
            text::duration(point.makespan),
            text::chance(point.simulated),
            text::chance(point.formula),
        ];
        table.push(point.strategy.to_string(), cells);
    }
    table
}
