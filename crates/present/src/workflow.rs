//! A workflow's schedules and faults, in words and tables.

use gridloom_base::{Named, Unit, text};
use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::report::{GraphSummary, Replay, Tradeoff, WorkflowReport, WorkflowRun};

use crate::{Cell, Datum, Fact, Heading, Table};

const VERDICT: &str = "Whether the trials show that the reliability reaches the target R. \
    The true reliability is likely to lie in the interval.";

/// These columns say nothing of hardware that never fails.
const OF_RELIABILITY: [&str; 2] = ["simulated", "formula"];

pub fn summary(report: &WorkflowReport) -> String {
    let mut machine = text::counted(report.nodes.len() as u64, "node");
    let cores: u32 = report.nodes.iter().map(|node| node.cores).sum();
    if cores as usize > report.nodes.len() {
        machine += &format!(" with {} cores", text::count(cores));
    }
    let links =
        if report.scenario.workflow.contention { "links contend" } else { "links do not contend" };
    let failures = if report.can_fail {
        format!("R = {}", text::chance(report.target))
    } else {
        "nothing fails".into()
    };
    format!(
        "{} and {} on {machine}, {links}, {failures}",
        text::counted(report.workflow.tasks, "task"),
        text::counted(report.workflow.edges, "edge"),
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

/// Each strategy's figures, and its verdict if anything can fail.
pub fn run_table(report: &WorkflowReport) -> Table {
    let name = |run: &WorkflowRun| Cell::term(run.strategy.name(), run.strategy.summary());
    if !report.can_fail {
        let columns =
            WorkflowRun::COLUMNS.iter().filter(|column| !OF_RELIABILITY.contains(&column.key));
        return Table::of_columns("Strategy", columns, &report.runs, name);
    }
    // A saved table keeps the verdict in its place, so the ratios come after it.
    let (figures, ratios) = WorkflowRun::COLUMNS.split_at(WorkflowRun::COLUMNS.len() - 2);
    let mut table = Table::of_columns("Strategy", figures, &report.runs, name);
    let heading = Heading::from("Meets R (95% interval)").explained(VERDICT).saved_as([
        "Meets R",
        "95% interval, from (0 to 1)",
        "95% interval, to (0 to 1)",
    ]);
    table.push_column(heading, report.runs.iter().map(|run| verdict(run, report.target)));
    for column in ratios {
        table.push_figures(column, &report.runs);
    }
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
