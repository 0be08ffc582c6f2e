//! The kinds of file that Gridloom reads and writes.

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::scenario::{Energy, Platform, Rate, Resource};

named_enum! {
    /// What a command runs on.
    InputKind, "kind of input" {
        Trace = "trace": "a trace of jobs",
        Cluster = "cluster": "a file of a Slurm cluster",
        Workflow = "workflow": "a workflow",
        Tasks = "tasks": "a list of tasks for the market",
    }
}

/// What a file turned out to be. Settings come whole, and an input is read when it is run on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opened {
    Input(InputKind),
    /// A trace that records when its jobs started.
    Log,
    /// A dump of `sacct`, which is a log and also holds the jobs of a cluster's replay.
    Dump,
    Scenario(Box<Scenario>),
    Platform(Box<Platform>),
    Resources(Vec<Resource>),
    Rates(RateTable),
}

/// What a file gives of carbon intensities and prices. Each list is empty, has one for all sites, or one for each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RateTable {
    pub carbon: Vec<Rate>,
    pub price: Vec<Rate>,
}

impl RateTable {
    /// Replaces those rates that the file has.
    pub fn apply(self, energy: &mut Energy) {
        if !self.carbon.is_empty() {
            energy.carbon = self.carbon;
        }
        if !self.price.is_empty() {
            energy.price = self.price;
        }
    }
}

named_enum! {
    /// What a workload can be written as.
    TraceFormat, "format" {
        Swf = "swf": "The Standard Workload Format.",
        Batsim = "batsim" | "json": "JSON for Batsim up to version 4, with delay profiles.",
        Batsim5 = "batsim5": "JSON for Batsim from version 5, which has another name for those profiles.",
        Csv = "csv": "A table for a spreadsheet.",
    }
}

impl TraceFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Swf => "swf",
            Self::Batsim | Self::Batsim5 => "json",
            Self::Csv => "csv",
        }
    }
}

named_enum! {
    /// What a table of results can be written as.
    TableFormat, "format" {
        Csv = "csv": "Unrounded figures, with their units in the headings.",
        Markdown = "markdown" | "md": "A table in GitHub's Markdown, with the figures as they are shown.",
        Latex = "latex" | "tex": "A tabular that needs no package, with the figures as they are shown.",
    }
}

impl TableFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Markdown => "md",
            Self::Latex => "tex",
        }
    }
}

named_enum! {
    /// A study's CSV files.
    StudyTable, "table" {
        Results = "results.csv": "One row for each strategy in each run.",
        Summary = "summary.csv": "Means, intervals and comparisons.",
        Timings = "timings.csv": "How long each run took.",
    }
}
