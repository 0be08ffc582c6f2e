//! A market's schedule, as the page draws it.

use serde::{Deserialize, Serialize};

/// What each PE does. With too many tasks to draw, neighbours on a PE are joined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarketView(pub Vec<TaskRun>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskRun {
    pub first_task: u32,
    pub tasks: u32,
    pub resource: u32,
    pub pe: u32,
    pub start: f64,
    pub finish: f64,
    pub cost: f64,
}
