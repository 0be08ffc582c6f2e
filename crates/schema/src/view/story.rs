//! Why a schedule is as it is. Times are seconds on the trace's clock.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub job: String,
    /// Of the sites that the broker chose among, in their order. The lowest wins.
    pub scores: Vec<SiteScore>,
    /// The first few of the jobs before it in the queue when it came.
    pub ahead: Vec<String>,
    pub shadow_time: Option<f64>,
    /// The event of its start, for playback.
    pub step: usize,
    pub sentences: Vec<String>,
    /// Slurm's reasons, in order of time. Only a cluster's replay has them.
    pub reasons: Vec<WaitSpan>,
    /// The weighted parts of its priority, under Slurm's multifactor plugin.
    pub priority: Vec<PriorityPart>,
}

/// A part of a job's wait that had one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitSpan {
    pub from: f64,
    pub to: f64,
    /// The reason as `squeue` names it.
    pub reason: String,
    /// Words that complete "It waited because".
    pub meaning: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriorityPart {
    pub name: String,
    pub at_submit: f64,
    pub at_start: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteScore {
    pub site: String,
    pub value: f64,
    pub text: String,
}

/// The grid just after one event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    pub steps: usize,
    pub time: f64,
    pub sentence: String,
    /// A few, around the one where it happened.
    pub sites: Vec<SiteMoment>,
    /// Some, if the event is that a running job has outlasted its prediction.
    pub correction: Option<Correction>,
}

/// A change in when a running job is believed to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub id: String,
    pub site: u32,
    pub start: f64,
    pub old_end: f64,
    pub new_end: f64,
    /// Its start plus its estimate, which no prediction passes.
    pub limit_end: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteMoment {
    pub site: u32,
    pub is_down: bool,
    /// A site that is down has no free processors.
    pub free: u32,
    pub running: Tokens,
    pub queue: Tokens,
    pub shadow_time: Option<f64>,
    /// In words.
    pub reservation: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tokens {
    pub count: usize,
    pub first: Vec<Token>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub id: String,
    pub width: u32,
    /// Its estimate, or what is left of it.
    pub seconds: f64,
    pub is_subject: bool,
    /// Why it is pending, as `squeue` names that. Only a cluster's replay says.
    pub reason: Option<String>,
}

/// A job whose wait differs between two runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub id: String,
    pub width: u32,
    pub waits: [f64; 2],
}

/// From the first run to the second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movers {
    pub gained: Vec<Mover>,
    pub lost: Vec<Mover>,
}

/// Figures over a span of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpanFigures {
    pub utilization: f64,
    pub longest_queue: u32,
    /// This and the later figures are of the jobs that started in the span. A restarted job counts at its last start.
    pub started: u32,
    pub backfilled: u32,
    pub mean_wait: Option<f64>,
    pub max_wait: Option<f64>,
    pub first_jobs: Vec<super::JobDetails>,
}
