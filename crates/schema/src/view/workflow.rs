//! A workflow and one schedule of it, under some faults. Tasks are known by their indices.

use serde::{Deserialize, Serialize};

use crate::report::Replay;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkflowView {
    /// These four are empty if the schedule is too large to draw.
    pub tasks: Vec<TaskMark>,
    pub edges: Vec<(u32, u32)>,
    pub replicas: Vec<ReplicaBar>,
    pub messages: Vec<MessageBar>,
    /// If not, `messages` are only those of the task in focus.
    pub has_every_message: bool,
    pub focus: Option<u32>,
    pub replay: Replay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskMark {
    pub id: String,
    /// The edges on the longest path to it.
    pub depth: u32,
    pub is_lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplicaBar {
    pub task: u32,
    pub node: u32,
    pub start: f64,
    pub finish: f64,
    pub succeeds: bool,
}

/// Each pair is the sender's and the receiver's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MessageBar {
    pub tasks: (u32, u32),
    pub nodes: (u32, u32),
    pub start: f64,
    pub finish: f64,
    pub arrives: bool,
}
