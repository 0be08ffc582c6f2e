//! What the page and a worker say to each other.

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::report::Report;
use crate::scenario::Example;
use crate::view::{GanttView, JobDetails, Viewport};

/// Differs between builds whose messages may differ.
pub const BUILD: &str = env!("GRIDLOOM_BUILD");

/// What either side says to a message from another build.
pub const OUTDATED: &str = "Gridloom has been updated. Reload the page.";

/// Names one piece of work, for as long as the page cares about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Runs a scenario and keeps its schedules. A trace travels beside the message; `file` tells
    /// the worker whether it has read that one before.
    Start {
        scenario: Box<Scenario>,
        file: Option<FileId>,
    },
    /// Drops a run, finished or not.
    Forget,
    /// A question about a finished run. It waits if the run is still under way.
    About(RunId, Query),
    ReadScenario(#[serde(with = "serde_bytes")] Vec<u8>),
    WriteScenario(Box<Scenario>),
    Example(Example),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// `row` is an index into the report's runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    View { row: usize, viewport: Viewport },
    JobAt { row: usize, time: f64, processor: u32 },
    JobsCsv { row: usize },
    ReportJson,
}

/// A request gets any number of `Progress` replies, and then one of the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Progress(Progress),
    Report(Box<Report>),
    View(Box<GanttView>),
    Job(Option<Box<JobDetails>>),
    File(#[serde(with = "serde_bytes")] Vec<u8>),
    Scenario(Box<Scenario>),
    Forgotten,
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    /// From 0 to 1.
    pub done: f64,
}
