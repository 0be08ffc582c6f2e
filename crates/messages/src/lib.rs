//! What the page and a worker say to each other.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod first_scenario;

pub use first_scenario::first_scenario;
use gridloom_schema::Scenario;
use gridloom_schema::fault::Trouble;
pub use gridloom_schema::files::{Opened, StudyTable, TraceFormat};
use gridloom_schema::report::{AnyReport, Demonstration, Profile, RunRecord};
use gridloom_schema::scenario::{Command, Example, Operator, Paper};
use gridloom_schema::view::{
    Explanation, GanttView, JobDetails, MarketView, Moment, Movers, SpanFigures, Viewport,
    WorkflowView,
};
use serde::{Deserialize, Serialize};

/// A hash that differs between builds whose messages may differ.
pub const BUILD: &str = env!("GRIDLOOM_BUILD");

/// What either side says to a message from another build.
pub const OUTDATED: &str = "Gridloom has been updated. Reload the page.";

/// Names one piece of work, for as long as the page cares about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Runs a scenario and keeps its schedules. Its input files travel beside the message, in order;
    /// `files` tells the worker which of them it has read before.
    Start {
        scenario: Box<Scenario>,
        files: Vec<FileId>,
        which_runs: WhichRuns,
    },
    /// Ends a run that has a best so far, and keeps that.
    Stop,
    /// Gives a run the outcome of one of its errands, which another worker has done.
    Accept {
        order: String,
        outcome: String,
    },
    /// Drops a run, finished or not.
    Forget,
    /// A question about a finished run. It waits until the run has something to show.
    About(RunId, Query),
    /// Asks what the file of this name is. It travels beside the message.
    Open(String),
    /// Asks which of a cluster's files this is. It travels beside the message.
    Describe(String),
    /// Asks for the shell script that gathers a cluster's files.
    GatherScript,
    WriteScenario(Box<Scenario>),
    Example(Example),
    Paper(Paper),
    Demonstrate {
        operator: Operator,
        seed: u64,
    },
    /// Asks for a gzipped SWF file, whose only use is that the browser optimises the code that replays it.
    MadeUpLog,
}

impl Request {
    /// Whether the page's first worker, which is small so that it loads quickly, can answer it.
    pub fn is_light(&self) -> bool {
        match self {
            Self::Start { scenario, .. } => {
                scenario.command == Command::Simulate
                    && scenario.study.is_none()
                    && scenario.tune.is_none()
                    && scenario.workload.generator.is_some()
            }
            Self::About(_, query) => matches!(query, Query::View { .. } | Query::JobAt { .. }),
            request => matches!(request, Self::Stop | Self::Forget),
        }
    }
}

/// How much of a scenario a worker is to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WhichRuns {
    /// A scenario of many runs answers with their `Count`, for a pool to run each and fold them.
    All,
    /// One of the many runs, by its index. The reply is its `Part`.
    One(usize),
    /// Joins the parts, which are in the order of their runs, into a report.
    /// A search for better settings takes its parts in any order. Its report lists the next trials, if it has any.
    Fold(Vec<Part>),
    /// One of the trials that such a report lists. The reply is its `Part`.
    Trial(String),
    /// An errand of the run with this index, which is under way in another worker. The reply is its `Outcome`.
    Errand { run: usize, order: String },
}

/// What one run among many gives: a model's figures, a study's record, or what a trial found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Figures(Vec<f64>),
    Record(RunRecord),
    Trial(String),
}

impl Part {
    pub fn into_figures(self) -> Option<Vec<f64>> {
        match self {
            Self::Figures(figures) => Some(figures),
            Self::Record(_) | Self::Trial(_) => None,
        }
    }

    pub fn into_record(self) -> Option<RunRecord> {
        match self {
            Self::Record(record) => Some(record),
            Self::Figures(_) | Self::Trial(_) => None,
        }
    }
}

impl From<RunRecord> for Part {
    fn from(record: RunRecord) -> Self {
        Self::Record(record)
    }
}

/// Names a file that the user opened, so that a worker can tell whether it has read that file before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A question about a result. `row` is an index into the report's rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    View {
        row: usize,
        viewport: Viewport,
    },
    JobAt {
        row: usize,
        time: f64,
        processor: u32,
    },
    JobNamed {
        row: usize,
        id: String,
    },
    /// The job at this place in the workload, by which a job of one run is found in another.
    JobNumbered {
        row: usize,
        job: usize,
    },
    Why {
        row: usize,
        attempt: usize,
    },
    Moment {
        row: usize,
        step: usize,
    },
    Span {
        row: usize,
        from: f64,
        to: f64,
    },
    /// Every job that started in a span, of which `Span` lists only the first.
    SpanCsv {
        row: usize,
        from: f64,
        to: f64,
    },
    Movers([usize; 2]),
    JobsCsv {
        row: usize,
    },
    /// The jobs as they were selected, before any run.
    Workload(TraceFormat),
    Market {
        row: usize,
    },
    Workflow {
        row: usize,
        trouble: Trouble,
        focus: Option<u32>,
    },
    Profile {
        row: usize,
    },
    ReportJson,
    /// All that the Log view, the Cluster view or a search for better settings shows, as one HTML file.
    LogReport,
    /// A workflow's JSON, with what this trouble does to each schedule.
    ReplayJson(Trouble),
    Table(StudyTable),
    /// The scenario of one of a study's runs.
    Run(usize),
}

/// A request gets any number of `Progress`, `Interim` and `Errands` replies, and then one of the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Progress(Progress),
    /// The best so far. Questions about the run are answered from it.
    Interim(AnyReport),
    /// Work that other workers may help with. The run does it from the first order on, unless they are quicker.
    Errands {
        run: usize,
        orders: Vec<String>,
    },
    Outcome(String),
    Report(AnyReport),
    Count(usize),
    Part(Part),
    Demonstration(Demonstration),
    /// Why it cannot run, and what would mend that.
    Mendable(String, Remedy),
    Profile(Profile),
    View(Box<GanttView>),
    Workflow(Box<WorkflowView>),
    Explanation(Explanation),
    Moment(Moment),
    Span(SpanFigures),
    Movers(Movers),
    Market(MarketView),
    Opened(Opened),
    /// A few words on what a file is.
    Description(String),
    Job(Option<Box<JobDetails>>),
    /// The job with an id, or why no single job has it.
    Found(Result<Box<JobDetails>, String>),
    File(#[serde(with = "serde_bytes")] Vec<u8>),
    Scenario(Box<Scenario>),
    Forgotten,
    /// The run failed because an input cannot be read, whatever the other settings are.
    Unreadable(String),
    /// An input is a Parquet file or a workbook, which only the worker for sheets can read.
    NeedsConverter,
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
}

/// A change to the settings that would let a refused scenario run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    /// Cutting the workload to this many jobs.
    First(u32),
    /// Naming the columns of a table that begins with these rows.
    Columns(Vec<Vec<String>>),
}
