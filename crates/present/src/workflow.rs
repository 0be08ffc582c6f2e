//! A workflow's schedules and faults, in words and tables.

use gridloom_base::{Named, Unit, text};
use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::report::{GraphSummary, Replay, Tradeoff, WorkflowReport, WorkflowRun};

use crate::{Cell, Datum, Fact, Heading, Table};

const VERDICT: &str = "Whether the trials show that the reliability reaches the target R. \
    The true reliability is likely to lie in the interval.";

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
    let name = |run: &WorkflowRun| Cell::term(run.strategy.name(), run.strategy.summary());
    let mut table = Table::of_columns("Strategy", WorkflowRun::COLUMNS, &report.runs, name);
    let heading = Heading::from("Meets R (95% interval)").explained(VERDICT).saved_as([
        "Meets R",
        "95% interval, from (0 to 1)",
        "95% interval, to (0 to 1)",
    ]);
    table.push_column(heading, report.runs.iter().map(|run| verdict(run, report.target)));
    table
}

/// Says whether the trials show that a run reaches the target reliability.
fn verdict(run: &WorkflowRun, target: f64) -> Cell {
    let (low, high) = run.reliability.interval;
    let answer = if low >= target {
        "yes"
    } else if high < target {
        "no"
    } else {
        "too close to tell"
    };
    let data = [Datum::Words(answer.into()), Datum::Number(Some(low)), Datum::Number(Some(high))];
    Cell::new(format!("{answer} ({}–{})", text::chance(low), text::chance(high)), data)
}

/// The shortest schedule that reaches the target in the trials. If none does, it is the most reliable.
pub fn best_run(report: &WorkflowReport) -> usize {
    let reliability = |run: &WorkflowRun| run.reliability.simulated.min(report.target);
    let order = |a: &WorkflowRun, b: &WorkflowRun| {
        reliability(b).total_cmp(&reliability(a)).then(a.makespan.total_cmp(&b.makespan))
    };
    let best = report.runs.iter().enumerate().min_by(|(_, a), (_, b)| order(a, b));
    best.map_or(0, |(row, _)| row)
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
    let summary = |key: &str| {
        let column = WorkflowRun::COLUMNS.iter().find(|column| column.key == key);
        column.map_or("", |column| column.summary)
    };
    let mut table = Table::new([
        "Strategy".into(),
        Heading::with_unit("R", Unit::Probability).explained("The reliability that it aimed for."),
        Heading::with_unit("Makespan", Unit::Seconds).explained(summary("makespan")),
        Heading::with_unit("Simulated", Unit::Probability).explained(summary("simulated")),
        Heading::with_unit("By the formula", Unit::Probability).explained(summary("formula")),
    ]);
    for point in &report.points {
        let cells = [
            Cell::formatted(point.target, |target| target.to_string()),
            Cell::figure(Unit::Seconds, point.makespan),
            Cell::figure(Unit::Probability, point.simulated),
            Cell::figure(Unit::Probability, point.formula),
        ];
        table.push(Cell::term(point.strategy.name(), point.strategy.summary()), cells);
    }
    table
}
