//! The settings of a workload: where its jobs come from, which are kept, and how they are changed.

use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use super::Generator;
use crate::{Estimates, Span};

/// Jobs come from one of `traces`, `table` and `generator`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Workload {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<String>,
    /// The text of a small table of jobs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    /// The names of the columns in order, for a table with no header. An item such as `estimate=time_limit:min`
    /// says which column gives one field, and in which unit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// The time zone of the log's dates, such as `Europe/Berlin`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    #[serde(skip_serializing_if = "super::is_default")]
    pub arrival: Arrival,
    #[serde(skip_serializing_if = "super::is_default")]
    pub join: Join,
    #[serde(skip_serializing_if = "super::is_default")]
    pub align: Align,
    /// The gaps between arrivals are divided by this.
    #[serde(skip_serializing_if = "is_one")]
    pub load: f64,
    /// Only this many consecutive jobs are kept, from a seeded place among those that pass the window and filters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_window: Option<u32>,
    /// Each submit moves by a seeded draw of up to this much, either way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shake: Option<Span>,
    /// Each user's jobs move by a seeded number of whole weeks, wrapping round the log's end.
    #[serde(skip_serializing_if = "super::is_default")]
    pub resample: bool,
    /// Run times are cut to the log's estimates, before anything else changes either.
    #[serde(skip_serializing_if = "super::is_default")]
    pub cut_overruns: bool,
    pub estimates: Estimates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fluctuation: Option<Fluctuation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<Generator>,
    #[serde(skip_serializing_if = "Window::is_whole")]
    pub window: Window,
    /// The jobs that metrics cover. The others still run.
    #[serde(skip_serializing_if = "Window::is_whole")]
    pub measure: Window,
    #[serde(skip_serializing_if = "super::is_default")]
    pub filter: Filter,
}

impl Default for Workload {
    fn default() -> Self {
        Self {
            traces: Vec::new(),
            table: None,
            columns: Vec::new(),
            zone: None,
            arrival: Arrival::default(),
            join: Join::default(),
            align: Align::default(),
            load: 1.0,
            random_window: None,
            shake: None,
            resample: false,
            measure: Window::default(),
            cut_overruns: false,
            estimates: Estimates::default(),
            fluctuation: None,
            generator: None,
            window: Window::default(),
            filter: Filter::default(),
        }
    }
}

impl Workload {
    /// Whether another seed gives other jobs.
    pub fn depends_on_seed(&self) -> bool {
        self.generator.is_some()
            || self.resample
            || self.random_window.is_some()
            || self.shake.is_some_and(|shake| shake > Span::default())
            || self.fluctuation.is_some_and(|fluctuation| fluctuation.range > 0.0)
    }
}

fn is_one(factor: &f64) -> bool {
    *factor == 1.0
}

named_enum! {
    /// How several logs are laid on one clock.
    #[derive(Default)]
    Align, "alignment" {
        #[default]
        Weeks = "weeks": "Each log starts from its local Monday midnight, so days and weeks are in step.",
        Zones = "zones": "Each log starts from Monday midnight in UTC, so the time zones keep their offsets.",
        First = "first": "Each log starts from its first submit.",
    }
}

named_enum! {
    /// When a job arrives, in a log that has both times.
    #[derive(Default)]
    Arrival, "arrival" {
        #[default]
        Eligible = "eligible": "A job arrives when it became eligible, after any hold, dependency or begin time.",
        Submit = "submit": "A job arrives when it was submitted.",
    }
}

named_enum! {
    /// Whether several files are dumps of one cluster, and so one log.
    #[derive(Default)]
    Join, "rule" {
        #[default]
        Auto = "auto": "Files are one log if their records show that they come from one cluster.",
        Always = "always": "All the files are one log, in which a record that stands twice counts once.",
        Never = "never": "Each file is a log of its own, with its own machine.",
    }
}

named_enum! {
    /// How a job ended, by its log.
    #[derive(Default)]
    Status, "status" {
        Completed = "completed": "It ran to its end.",
        Failed = "failed": "It failed. A filter for this keeps time-outs and the other kinds of failure too.",
        Cancelled = "cancelled" | "canceled": "It was cancelled after it had started.",
        #[default]
        Unknown = "unknown": "The log does not say.",
        Timeout = "timeout": "It reached its time limit.",
        OutOfMemory = "out_of_memory": "It ran out of memory.",
        NodeFail = "node_fail": "One of its nodes failed.",
        Preempted = "preempted": "It was stopped to make room for another job.",
        Requeued = "requeued": "This run was given up, and the job went back to the queue.",
    }
}

impl Status {
    /// The one of the first four statuses that covers this one. SWF knows only those.
    pub fn broad(self) -> Self {
        match self {
            Self::Completed | Self::Failed | Self::Cancelled | Self::Unknown => self,
            Self::Timeout | Self::OutOfMemory | Self::NodeFail | Self::Preempted => Self::Failed,
            Self::Requeued => Self::Unknown,
        }
    }

    /// Whether the job's work came to nothing, against its user's will.
    pub fn is_loss(self) -> bool {
        self.broad() == Self::Failed || self == Self::Requeued
    }
}

/// Which jobs to keep. An empty list keeps all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_width: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_width: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub users: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without_users: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub partitions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<Status>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub accounts: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub qos: Vec<String>,
    /// The hours of the week in which jobs arrive. Hour 0 begins at Monday midnight.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hours: Vec<u32>,
}

/// The first `first` jobs submitted in `[from, to)`, measured from the workload's first submit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Window {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<u32>,
}

impl Window {
    pub fn is_whole(&self) -> bool {
        *self == Self::default()
    }
}

/// Each run time becomes the estimate times a uniform draw from `centre ± range`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fluctuation {
    pub centre: f64,
    pub range: f64,
}

impl Fluctuation {
    /// This is the setting of Ramírez et al.
    pub const PAPER: Self = Self { centre: 0.8, range: 0.3 };
}

impl fmt::Display for Fluctuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.centre, self.range)
    }
}

impl FromStr for Fluctuation {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (centre, range) =
            typed.split_once(':').ok_or("Write a fluctuation as centre:range, such as 0.8:0.3.")?;
        Ok(Self { centre: text::parse_number(centre)?, range: text::parse_number(range)? })
    }
}

serde_as_text!(Fluctuation);
