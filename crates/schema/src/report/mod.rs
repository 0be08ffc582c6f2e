//! What a run found. These types are the JSON output, so their keys are a promise to users' scripts.

mod calibration;
mod cluster;
mod column;
mod federation;
mod finding;
mod gauge;
mod log;
mod market;
mod optimization;
mod profile;
mod study;
mod tuning;
mod workflow;
mod workload;

pub use calibration::{Analysis, AnovaRow, Calibration, CalibrationRun, LevelMean};
pub use cluster::{
    Capacity, ClusterAnalysis, Effect, EffectBreakdown, GroupEffect, GroupWaits, Guess,
    MetricEffect, MetricSpread, NeverRan, Outlook, PartitionCapacity, SpanWaits, Spread,
    StartForecast, Starter, Trust, TrustLevel, WaitBreakdown, Waits, WhatIfEffect,
};
pub use column::Column;
pub use federation::{Flow, Monitoring, PriorityWait, SchedulerLoad};
pub use finding::{CaseFinding, Finding, Verdict};
pub use gauge::Gauge;
use gridloom_base::calendar::Calendar;
pub use log::{
    Agreement, Breakdown, IdleSpan, Idleness, LimitUse, LogAnalysis, LogFinding, LoggedGroup,
    Timeline, Usage,
};
pub use market::{
    Assignment, Bag, Contrast, HeatCell, Heatmap, MarketReport, MarketRun, Measure, Totals,
};
pub use optimization::{Demonstration, FrontPoint, Milestone, Optimization, Panel, Standing, Tone};
pub use profile::{Histogram, Profile};
use serde::{Deserialize, Serialize};

pub use crate::models::AnyReport;
use crate::scenario::{Knows, Site};
use crate::{Metric, Metrics, RunName, Scenario};
pub use study::{Cell, Estimate, Levels, Ranking, Readings, RunRecord, StudyReport, SweepReport};
pub use tuning::{Advice, Choice, LogPart, Paired, TuningReport};
pub use workflow::{
    GraphSummary, PlacedReplica, Reliability, Replay, SentMessage, Tradeoff, TradeoffPoint,
    WorkflowReport, WorkflowRun,
};
pub use workload::{
    ColumnUse, Machine, MachineSource, RecordCounts, Repair, SkipReason, Tally, WorkloadSummary,
};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub optimization: Option<Optimization>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<LogAnalysis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cluster: Option<Box<ClusterAnalysis>>,
    /// When a cluster's pending jobs will start, if the scenario asks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Vec<StartForecast>>,
    /// The dates of the log's times, if it has them and one of the runs is the recorded schedule or a replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calendar: Option<Calendar>,
}

impl Report {
    /// Everything that has a schedule: the runs, and then the points of an optimiser's front.
    pub fn rows(&self) -> impl Iterator<Item = &Run> {
        let front = self.optimization.iter().flat_map(|found| &found.front);
        self.runs.iter().chain(front.map(|point| &point.run))
    }

    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> &Run {
        self.rows().nth(row).expect("the row is in the report")
    }

    /// The name of a row's strategy, with its number if the row is a point of the front.
    pub fn row_name(&self, row: usize) -> String {
        let strategy = self.row(row).strategy;
        match row.checked_sub(self.runs.len()) {
            Some(point) => format!("{strategy}, point {point}"),
            None => strategy.to_string(),
        }
    }

    pub fn sites_of(&self, row: usize) -> &[Site] {
        self.row(row).resized.as_ref().unwrap_or(&self.sites)
    }

    /// The sites as a chart draws them, with a row for each processor.
    pub fn lanes_of(&self, row: usize) -> &[Site] {
        self.row(row).lanes.as_deref().unwrap_or(self.sites_of(row))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub strategy: RunName,
    /// What it knew of run times, where runs differ in that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub knows: Option<Knows>,
    pub counts: RunCounts,
    pub metrics: Metrics,
    /// Each metric's distance from the best run's, in percent.
    pub irms: Metrics,
    /// The mean of `irms` over the scenario's `compare`.
    pub mean_irms: Option<f64>,
    pub sites: Vec<SiteRun>,
    /// The first submit and the last finish of the jobs that ran, in seconds on the trace's clock.
    pub period: Option<(f64, f64)>,
    /// The first submit of all, where that is earlier because the job was rejected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_start: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub federation: Option<Monitoring>,
    /// The sites, where a what-if has resized them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resized: Option<Vec<Site>>,
    /// The offered load on those resized sites.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offered_load: Option<f64>,
    /// How near a simulated run comes to the starts in its log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agreement: Option<Agreement>,
    /// The rows that a chart of the recorded schedule needs. Only a report that is to be charted has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lanes: Option<Vec<Site>>,
    /// As the scenario's `by` asks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupRun>,
}

impl Run {
    /// The span of a chart. Its start is the first submit of any job, from which outages and explanations count too.
    pub fn charted_period(&self) -> (f64, f64) {
        let (first_submit, last_finish) = self.period.unwrap_or_default();
        let start = self.clock_start.unwrap_or(first_submit);
        (start, last_finish.max(start))
    }

    pub fn metric(&self, metric: Metric) -> Option<f64> {
        self.metrics.get(&metric).copied().flatten()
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteRun {
    pub site: u32,
    pub jobs: u32,
    pub metrics: Metrics,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupRun {
    pub name: String,
    /// Those that ran.
    pub jobs: u32,
    pub recorded_mean_wait: Option<f64>,
    /// Utilization is the group's share of the whole grid.
    pub metrics: Metrics,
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
    FailedWork,
    Overload,
    GuessedMachine,
    MissingEstimates,
    DominantUser,
    NoUsers,
    FarFromRecorded,
    UnknownOrigins,
    GuessedRunTimes,
    TargetUnreached,
    FormulaMisleads,
    SlowLinks,
    OutlastedEstimates,
    NothingKilled,
    UnchangedSize,
    UndefinedFormula,
    UnsettledRanking,
    DoubtfulReading,
    ThinLeadIn,
    OverCapacity,
    MissingStarts,
    NotModelled,
    NeverRan,
    ShortLog,
    DoubtfulEnergy,
    NoCarbon,
    LinksContend,
    TooReliable,
}
