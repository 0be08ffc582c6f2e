//! What a log says of the schedule as it ran. Times are seconds on its clock, and work is in processor-seconds.

use serde::{Deserialize, Serialize};

use super::Histogram;
use crate::scenario::Grouping;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogAnalysis {
    /// The most important comes first.
    pub findings: Vec<LogFinding>,
    pub timeline: Timeline,
    pub breakdowns: Vec<Breakdown>,
    /// A log without limits has none.
    pub limit_use: Option<LimitUse>,
    /// The work of jobs that failed, timed out, or were preempted or requeued.
    pub lost_work: f64,
    pub idle: Idleness,
    /// The mean time from submission until a job was eligible, which is not a part of its wait.
    pub mean_hold: f64,
}

impl LogAnalysis {
    pub fn breakdown(&self, by: Grouping) -> Option<&Breakdown> {
        self.breakdowns.iter().find(|breakdown| breakdown.by == by)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogFinding {
    /// What the finding is about, such as `lost_work`.
    pub kind: String,
    pub text: String,
}

/// The log's period, cut into equal bins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub from: f64,
    pub to: f64,
    pub processors: Usage,
    pub gpus: Option<Usage>,
    pub memory_gib: Option<Usage>,
    /// The jobs that are waiting.
    pub queue: Usage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub mean: f64,
    /// The most at any one time.
    pub peak: f64,
    /// The mean within each bin.
    pub bins: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub by: Grouping,
    /// Widths and hours are in their order, and other groups have the most work first.
    pub groups: Vec<LoggedGroup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedGroup {
    pub name: String,
    /// What a filter for this group holds: its label, its widest width, or its hour of the week.
    pub key: String,
    pub jobs: u32,
    pub work: f64,
    pub mean_wait: f64,
    pub median_wait: f64,
    pub p95_wait: f64,
    pub max_wait: f64,
}

/// How much of their time limits the jobs used, among those that have one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LimitUse {
    pub jobs: u32,
    pub median_share: f64,
    pub histogram: Histogram,
}

/// The spans in which processors stood idle while jobs waited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Idleness {
    pub span_count: u32,
    pub seconds: f64,
    /// What the idle processors could have done in those spans.
    pub work: f64,
    /// The few spans that left most undone, the worst first.
    pub spans: Vec<IdleSpan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct IdleSpan {
    pub from: f64,
    pub to: f64,
    /// What the idle processors could have done.
    pub work: f64,
    pub most_waiting: u32,
    /// The time for which the idle processors would have been enough for one of the waiting jobs.
    pub fitting_seconds: f64,
}

/// A simulated run against its log, over the measured jobs that started in both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// The simulated mean wait less the recorded one, as a share of the recorded one, if that is above 0.
    pub mean_wait_error: Option<f64>,
    /// The mean distance between a job's two starts, in seconds.
    pub mean_start_error: f64,
    /// Pearson's correlation of the jobs' two waits. There is none if either kind of wait never varies.
    pub correlation: Option<f64>,
}
