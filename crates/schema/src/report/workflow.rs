//! What the strategies make of a workflow: their schedules, reliabilities and replays.

use gridloom_base::{Better, Unit};
use serde::{Deserialize, Serialize};

use super::{Column, Warning};
use crate::Scenario;
use crate::fault::Fault;
use crate::scenario::{Node, WorkflowStrategy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkflowReport {
    pub gridloom: String,
    pub scenario: Scenario,
    pub workflow: GraphSummary,
    pub nodes: Vec<Node>,
    /// The reliability to reach, which the paper calls R.
    pub target: f64,
    /// Whether any node or link has a failure rate above 0.
    pub can_fail: bool,
    pub runs: Vec<WorkflowRun>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphSummary {
    pub name: String,
    pub format: String,
    pub tasks: u32,
    pub edges: u32,
    /// The number of tasks on the longest path.
    pub levels: u32,
    pub work: f64,
    pub data: f64,
    /// What was mended, left out or scaled.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkflowRun {
    pub strategy: WorkflowStrategy,
    pub makespan: f64,
    /// The schedule length ratio. It is undefined if no task takes any time.
    pub slr: Option<f64>,
    pub speedup: Option<f64>,
    pub reliability: Reliability,
    /// Whether it meets R by its own measure, if it aims at R.
    pub reached: Option<bool>,
    /// If R went far out of reach, only this many tasks were placed with it in mind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gave_up_after: Option<u32>,
    pub replica_count: u32,
    pub message_count: u32,
    pub compute_use: f64,
    pub communication_use: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
    /// Both lists are empty in what the page is sent.
    pub replicas: Vec<PlacedReplica>,
    pub messages: Vec<SentMessage>,
}

impl WorkflowRun {
    pub const COLUMNS: &[Column<Self>] = &[
        Column {
            key: "makespan",
            label: "Makespan",
            summary: "The last finish of any replica of an exit task.",
            unit: Unit::Seconds,
            better: Better::Lower,
            value: |run| run.makespan,
        },
        Column {
            key: "simulated",
            label: "Simulated reliability",
            summary: "The share of trials with random failures in which every task succeeds.",
            unit: Unit::Probability,
            better: Better::Higher,
            value: |run| run.reliability.simulated,
        },
        Column {
            key: "formula",
            label: "By the formula",
            summary: "The reliability by the equations of He et al., which ignore whether a sender succeeded.",
            unit: Unit::Probability,
            better: Better::Higher,
            value: |run| run.reliability.formula,
        },
        Column {
            key: "replicas",
            label: "Replicas",
            summary: "Copies of tasks, over all nodes.",
            unit: Unit::Count,
            better: Better::Lower,
            value: |run| run.replica_count.into(),
        },
        Column {
            key: "messages",
            label: "Messages",
            summary: "Copies of inputs that cross a link.",
            unit: Unit::Count,
            better: Better::Lower,
            value: |run| run.message_count.into(),
        },
        Column {
            key: "compute_use",
            label: "Compute use",
            summary: "The run times of all replicas, added up.",
            unit: Unit::Seconds,
            better: Better::Lower,
            value: |run| run.compute_use,
        },
        Column {
            key: "communication_use",
            label: "Link use",
            summary: "The lengths of all messages, added up.",
            unit: Unit::Seconds,
            better: Better::Lower,
            value: |run| run.communication_use,
        },
        Column {
            key: "slr",
            label: "SLR",
            summary: "The schedule length ratio: the makespan over the longest chain of tasks, with each on its \
                fastest node and no time to send.",
            unit: Unit::Number,
            better: Better::Lower,
            value: |run| run.slr.unwrap_or(f64::NAN),
        },
        Column {
            key: "speedup",
            label: "Speed-up",
            summary: "The least time in which one core could run all tasks, over the makespan.",
            unit: Unit::Number,
            better: Better::Higher,
            value: |run| run.speedup.unwrap_or(f64::NAN),
        },
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reliability {
    pub formula: f64,
    /// The natural logarithm of `formula`, which keeps its digits near 0 and 1.
    pub log_formula: f64,
    pub simulated: f64,
    /// Wilson's 95% interval for the simulated reliability.
    pub interval: (f64, f64),
    pub trials: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedReplica {
    pub task: String,
    pub node: u32,
    pub start: f64,
    pub finish: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentMessage {
    pub from_task: String,
    pub to_task: String,
    pub from_node: u32,
    pub to_node: u32,
    pub start: f64,
    pub finish: f64,
}

/// What some faults do to a schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub faults: Vec<Fault>,
    pub survives: bool,
    /// These are indices into the run's `replicas`.
    pub dead_replicas: Vec<u32>,
    pub lost_tasks: Vec<String>,
}

/// Makespan against reliability, as R varies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tradeoff {
    pub gridloom: String,
    pub scenario: Scenario,
    pub workflow: GraphSummary,
    pub points: Vec<TradeoffPoint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TradeoffPoint {
    pub strategy: WorkflowStrategy,
    /// A strategy that does not aim at R has one point, and no target.
    pub target: Option<f64>,
    pub makespan: f64,
    pub formula: f64,
    pub simulated: f64,
}
