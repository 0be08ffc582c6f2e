//! How an optimiser found its best allocation.

use serde::{Deserialize, Serialize};

use super::Run;

/// How the first run of a report was found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Optimization {
    pub evaluations: u32,
    pub lower_bound: Standing,
    /// The best so far, at evaluations that grow geometrically.
    pub convergence: Vec<Milestone>,
    /// The Pareto front as the optimiser believed it to be. The shortest makespan comes first.
    pub front: Vec<FrontPoint>,
    /// The point of the front that is the first run.
    pub best: usize,
    /// The first run's job ids, site by site, in queue order.
    pub queues: Vec<Vec<String>>,
}

/// A schedule's figures, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub owa: f64,
    pub makespan: f64,
    pub mean_turnaround: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    pub evaluations: u32,
    pub believed: Standing,
    pub actual: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrontPoint {
    pub believed: Standing,
    /// What the point's allocation gives with the actual run times.
    pub run: Run,
}

/// One genetic operator at work on small individuals: its inputs, and then its result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demonstration {
    pub operator: String,
    pub explanation: String,
    pub sizes: Vec<u32>,
    /// The width of each job.
    pub widths: Vec<u32>,
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    /// What stands above each column: a bit of the mask, or a mark.
    pub headings: Vec<String>,
    pub queues: Vec<Vec<(u32, Tone)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// The gene comes from parent 1, or stood in a mutation's first column.
    First,
    Second,
    Plain,
}
