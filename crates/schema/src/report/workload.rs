//! The account of a trace's records.

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use crate::Named;
use crate::scenario::{Grouping, Site};

/// A trace or generated workload, after its window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkloadSummary {
    pub name: String,
    pub format: String,
    pub counts: RecordCounts,
    pub skipped: Vec<Tally<SkipReason>>,
    pub repairs: Vec<Tally<Repair>>,
    pub machine: Machine,
    pub first_submit: f64,
    pub last_submit: f64,
    pub widest_job: u32,
    /// Processor-seconds.
    pub work: f64,
    pub users: u32,
    /// Of the jobs that metrics cover.
    pub recorded_mean_wait: Option<f64>,
    /// Which column gave each field of the jobs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<ColumnUse>,
    /// Each is a sentence on something that the reader had to guess, or found implausible.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// The files that were joined as dumps of one cluster.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dumps: Vec<String>,
    /// The groupings that the log has the labels or the dates for.
    #[serde(default)]
    pub groupings: Vec<Grouping>,
    /// The names by which a policy can read the log's other numeric columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numeric_columns: Vec<String>,
    /// Each log of a mix, whole and on its own clock.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<Self>,
}

impl WorkloadSummary {
    /// The machine that the jobs came from, or one for each log of a mix.
    pub fn own_sites(&self) -> Vec<Site> {
        match self.logs.as_slice() {
            [] => vec![Site::unnamed(self.machine.processors)],
            logs => logs
                .iter()
                .map(|log| Site { name: log.name.clone(), processors: log.machine.processors })
                .collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColumnUse {
    /// The field's name in `--columns`.
    pub field: String,
    pub heading: String,
    /// A column of labels has an empty unit.
    pub unit: String,
}

/// `read` is `usable` plus `skipped`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordCounts {
    pub read: u32,
    pub usable: u32,
    pub skipped: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally<R> {
    pub reason: R,
    pub count: u32,
    /// The first few only.
    pub lines: Vec<u32>,
    /// The column and the cell of the first record, where one cell was at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
}

impl<R: Named> Tally<R> {
    pub fn describe(&self, noun: &str) -> String {
        let lines: Vec<String> = self.lines.iter().map(u32::to_string).collect();
        let label = if self.count == 1 { "line" } else { "lines" };
        let more = if self.count as usize > lines.len() { ", …" } else { "" };
        let place = match lines.is_empty() {
            true => String::new(),
            false => format!(" ({label} {}{more})", lines.join(", ")),
        };
        let example = match &self.example {
            Some(example) => format!(", such as {example}"),
            None => String::new(),
        };
        let count = text::counted(self.count, noun);
        format!("{count}: {}{place}{example}.", self.reason.summary())
    }
}

named_enum! {
    /// Why a record is not a job. The first that applies counts.
    SkipReason, "reason" {
        CutOff = "cut_off": "the file ends in mid-record, so it looks cut off",
        TooFewFields = "too_few_fields": "too few fields",
        TooManyFields = "too_many_fields": "more cells than the header has, as from a decimal comma",
        NotANumber = "not_a_number": "text where a number or a time belongs",
        OutOfRange = "out_of_range": "a time or width past the limits, or a fractional width",
        Total = "total": "a row of totals",
        JobPart = "job_part": "part of a preempted job, which counts once",
        JobStep = "job_step": "a step inside a job, and not a job",
        ArraySummary = "array_summary": "the summary of a job array, whose tasks have their own records",
        OtherEvent = "other_event": "an event other than the end of a job",
        Unfinished = "unfinished": "still pending or running",
        NoDelay = "no_delay":
            "a Batsim profile other than a delay or a sequence of delays, which has no run time in seconds",
        NoWidth = "no_width": "no width",
        NoSubmitTime = "no_submit_time": "no submit time",
        NoRunTime = "no_run_time": "no run time",
        EndsBeforeStart = "ends_before_start":
            "an end before its start. If the clocks went back meanwhile, name the time zone (--zone)",
        CancelledUnstarted = "cancelled_unstarted": "cancelled before it started",
        Duplicate = "duplicate": "the same as an earlier record, so it counts once",
        OutsideWindow = "outside_window": "outside the window",
        Filtered = "filtered": "left out by a filter",
    }
}

named_enum! {
    /// What was mended on reading.
    Repair, "repair" {
        NoEstimate = "no_estimate": "no estimate, so the run time stands in",
        OutOfOrder = "out_of_order": "submitted before an earlier line, so moved into order",
        ArrayRange = "array_range": "a range of array tasks, which counts as one record for each",
        RunFromRequest = "run_from_request": "no elapsed time, so the run time is the CPU time over the CPUs requested",
        RunFromLimit = "run_from_limit": "no run time, so the limit on time stands in",
        Title = "title": "text above the first record, taken as a comment",
        RoundedWidth = "rounded_width": "a fraction of a processor, rounded up",
        StartBeforeSubmit = "start_before_submit":
            "a start before its submit, so the wait is unknown. Check the columns, and the time zone (--zone)",
        AcrossClockChange = "across_clock_change":
            "a run through a night on which many countries change their clocks, which may be an hour out. \
             Name the time zone (--zone)",
        UnreadDetail = "unread_detail": "memory, GPUs or nodes that cannot be read, so they are left out",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub processors: u32,
    pub source: MachineSource,
}

named_enum! {
    /// Where a workload's machine size came from.
    MachineSource, "source" {
        Header = "header": "from the header",
        Generator = "generator": "from the generator",
        RecordedPeak = "recorded_peak": "guessed from the recorded peak in use",
        WidestJob = "widest_job": "guessed from the widest job",
    }
}
