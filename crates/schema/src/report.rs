//! What a run found. These types are the JSON output, so their keys are a promise to users' scripts.

use serde::{Deserialize, Serialize};

use crate::scenario::Site;
use crate::{Metric, Metrics, Named, Scenario, Strategy, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The version of Gridloom that made it.
    pub gridloom: String,
    /// Running this again gives the same report.
    pub scenario: Scenario,
    pub workload: WorkloadSummary,
    pub sites: Vec<Site>,
    /// Work that fits, over what the grid can do between the first and last submit.
    pub offered_load: Option<f64>,
    pub runs: Vec<Run>,
    pub warnings: Vec<Warning>,
}

impl Report {
    /// One line on the grid and its load.
    pub fn grid_summary(&self) -> String {
        let processors: u32 = self.sites.iter().map(|site| site.processors).sum();
        let sites = text::counted(self.sites.len() as u64, "site");
        let mode = if self.scenario.grid.offline { "offline" } else { "online" };
        let load = self.offered_load.map(|load| format!(", offered load {}", text::percent(load)));
        format!(
            "{sites}, {}, {mode}{}",
            text::counted(processors, "processor"),
            load.unwrap_or_default()
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub strategy: Strategy,
    pub counts: RunCounts,
    pub metrics: Metrics,
    /// Each metric's distance from the best run's, in percent.
    pub irms: Metrics,
    /// The mean of `irms` over the scenario's `compare`.
    pub mean_irms: Option<f64>,
    pub sites: Vec<SiteRun>,
    /// The first submit and the last finish, in seconds on the trace's clock.
    pub period: Option<(f64, f64)>,
}

impl Run {
    pub fn metric(&self, metric: Metric) -> Option<f64> {
        self.metrics.get(&metric).copied().flatten()
    }

    pub fn mean_irms_text(&self) -> String {
        self.mean_irms.map_or("–".into(), |irms| text::percent(irms / 100.0))
    }
}

/// The counts after `read` add up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunCounts {
    pub read: u32,
    pub skipped: u32,
    pub rejected: u32,
    pub completed: u32,
    pub killed: u32,
    pub failed: u32,
}

impl RunCounts {
    /// `10 jobs completed, 2 rejected`, with only the counts that are not zero.
    pub fn summary(&self) -> String {
        let others = [
            (self.killed, "killed"),
            (self.failed, "failed"),
            (self.rejected, "rejected"),
            (self.skipped, "skipped"),
        ];
        let others = others
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, fate)| format!(", {} {fate}", text::count(*count)));
        format!("{} completed{}", text::counted(self.completed, "job"), others.collect::<String>())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteRun {
    pub site: u32,
    pub jobs: u32,
    pub metrics: Metrics,
}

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
    pub recorded_mean_wait: Option<f64>,
}

impl WorkloadSummary {
    /// Labelled figures, as both front ends list them.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let machine = text::counted(self.machine.processors, "processor");
        let mut facts = vec![
            ("Records read", text::count(self.counts.read)),
            ("Usable jobs", text::count(self.counts.usable)),
            ("Skipped", text::count(self.counts.skipped)),
            ("Machine", format!("{machine} ({})", self.machine.source.summary())),
            ("Widest job", text::counted(self.widest_job, "processor")),
            ("Submits span", text::duration(self.last_submit - self.first_submit)),
            ("Work", format!("{} processor-hours", text::number(self.work / 3_600.0))),
        ];
        facts.extend((self.users > 0).then(|| ("Users", text::count(self.users))));
        facts.extend(
            self.recorded_mean_wait.map(|wait| ("Recorded mean wait", text::duration(wait))),
        );
        facts
    }

    /// One sentence for each reason to skip and each repair.
    pub fn notes(&self) -> Vec<String> {
        let skipped =
            self.skipped.iter().map(|tally| format!("Skipped {}", tally.describe("record")));
        let repaired =
            self.repairs.iter().map(|tally| format!("Repaired {}", tally.describe("line")));
        skipped.chain(repaired).collect()
    }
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
        format!("{}: {}{place}.", text::counted(self.count, noun), self.reason.summary())
    }
}

named_enum! {
    /// Why a record is not a job. The first that applies counts.
    SkipReason, "reason" {
        CutOff = "cut_off": "the file ends in mid-record, so it looks cut off",
        TooFewFields = "too_few_fields": "fewer than the 18 fields of an SWF record",
        NotANumber = "not_a_number": "text where a number belongs",
        OutOfRange = "out_of_range": "a time or width past the limits, or a fractional width",
        JobPart = "job_part": "part of a preempted job, which counts once",
        NoWidth = "no_width": "no width",
        NoSubmitTime = "no_submit_time": "no submit time",
        NoRunTime = "no_run_time": "no run time",
        CancelledUnstarted = "cancelled_unstarted": "cancelled before it started",
        OutsideWindow = "outside_window": "outside the window",
    }
}

named_enum! {
    /// What was mended on reading.
    Repair, "repair" {
        NoEstimate = "no_estimate": "no estimate, so the run time stands in",
        OutOfOrder = "out_of_order": "submitted before an earlier line, so moved into order",
        Title = "title": "text above the first record, taken as a comment",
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

/// A reason why the figures may mislead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    pub kind: WarningKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    DamagedRecords,
    RejectedWork,
    KilledWork,
    Overload,
    GuessedMachine,
    MissingEstimates,
    DominantUser,
    FarFromRecorded,
}
