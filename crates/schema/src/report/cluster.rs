//! What the replay of a Slurm cluster found. Times are seconds on the dump's clock.
//!
//! The report's first run is the baseline, and each later one is a what-if. A run's metrics and its schedule are those
//! of its most typical repeat. The figures here are over all the repeats.

use serde::{Deserialize, Serialize};

use crate::Metric;
use crate::scenario::Grouping;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusterAnalysis {
    pub trust: Trust,
    /// The dump's first submit, and the last moment that it tells of.
    pub span: (f64, f64),
    /// When the recorded queue was longest, if the dump ends with no pending job. A forecast can look ahead from then.
    pub busiest_moment: Option<f64>,
    pub hardware: Capacity,
    pub partitions: Vec<PartitionCapacity>,
    /// How many repeats each run had.
    pub repeats: u32,
    /// The baseline's main metrics.
    pub metrics: Vec<MetricSpread>,
    /// The baseline's waits by partition, account, user, QOS and width.
    pub waits: Vec<WaitBreakdown>,
    pub guesses: Vec<Guess>,
    /// Each names a setting that can change the schedule, and that the model leaves out.
    pub not_modelled: Vec<String>,
    /// The baseline's jobs that could never run.
    pub never_ran: Vec<NeverRan>,
    /// There is one for each run after the first.
    pub what_ifs: Vec<WhatIfEffect>,
    /// Some what-ifs that suit this cluster, to start from.
    pub starters: Vec<Starter>,
    /// What the report's `forecast` looks ahead from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outlook: Option<Outlook>,
}

impl ClusterAnalysis {
    pub fn waits_by(&self, by: Grouping) -> &[GroupWaits] {
        let breakdown = self.waits.iter().find(|breakdown| breakdown.by == by);
        breakdown.map_or(&[], |breakdown| &breakdown.groups)
    }
}

/// How near the baseline comes to what the dump recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trust {
    pub level: TrustLevel,
    /// The verdict in plain words, with the figures that it rests on.
    pub sentence: String,
    /// The jobs that started both in the dump and in the replay. Without recorded starts, those of the replay.
    pub overall: Waits,
    /// The mean distance between a job's start in the baseline's schedule and its recorded one.
    pub mean_start_error: Option<f64>,
    /// The mean distance between a job's starts in two repeats. No model can be expected to come nearer than this.
    pub repeat_start_error: Option<f64>,
    /// The jobs by their submit times, in equal spans. A span without jobs is left out.
    pub over_time: Vec<SpanWaits>,
}

named_enum! {
    /// How far a what-if can be trusted, judged by the baseline.
    TrustLevel, "level of trust" {
        Close = "close": "The replay is close to the record.",
        Rough = "rough": "The replay is a rough match for the record.",
        Far = "far": "The replay is far from the record.",
        Unknown = "unknown": "There is nothing to compare the replay with.",
    }
}

/// The mean wait of some jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waits {
    pub jobs: u32,
    pub recorded: Option<f64>,
    pub simulated: Spread,
}

impl Waits {
    /// The simulated mean wait less the recorded one, as a share of the recorded one, if that is above 0.
    pub fn error(&self) -> Option<f64> {
        let recorded = self.recorded.filter(|&recorded| recorded > 0.0)?;
        Some((self.simulated.mean - recorded) / recorded)
    }
}

/// A figure's mean over the repeats, with the least and the most that any of them gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MetricSpread {
    pub metric: Metric,
    pub spread: Spread,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpanWaits {
    pub from: f64,
    pub to: f64,
    pub waits: Waits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitBreakdown {
    pub by: Grouping,
    /// Widths are in their order, and other groups have the most jobs first.
    pub groups: Vec<GroupWaits>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupWaits {
    pub name: String,
    pub waits: Waits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capacity {
    pub nodes: u32,
    pub cpus: u64,
    pub gpus: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartitionCapacity {
    pub name: String,
    pub capacity: Capacity,
}

/// Something that no file stated, and that was inferred from the dump.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    pub text: String,
    /// The edit that states the guess. With other values, it corrects it.
    pub edit: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Starter {
    pub label: String,
    /// The what-if as it is typed.
    pub edits: String,
}

/// The jobs that stay pending for ever, for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NeverRan {
    /// The reason as `squeue` names it.
    pub reason: String,
    /// Words that complete "It waited because".
    pub meaning: String,
    pub jobs: u32,
    /// The ids of the first few.
    pub first_ids: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIfEffect {
    /// Its edits, with `; ` between them.
    pub name: String,
    /// The effect in plain words.
    pub sentence: String,
    pub hardware: Capacity,
    /// The jobs that ran both without the change and with it. The figures of waiting are of these alone.
    pub compared_jobs: u32,
    /// The jobs that ran only without the change.
    pub lost_jobs: u32,
    /// The jobs that ran only with it.
    pub gained_jobs: u32,
    pub metrics: Vec<MetricEffect>,
    /// Who gains and who loses, by user, account, partition and width.
    pub groups: Vec<EffectBreakdown>,
    /// The jobs that could never run with this change.
    pub never_ran: Vec<NeverRan>,
    /// The lines of `slurm.conf` that would make it real.
    pub conf_lines: Vec<String>,
    /// The `sacctmgr` and `scontrol` commands that would make it real.
    pub commands: Vec<String>,
}

/// A figure's means over the repeats, without a change and with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub baseline: f64,
    pub changed: f64,
    /// The 95% interval of the difference, from repeats that are paired by their seeds. One repeat gives none.
    pub interval: Option<(f64, f64)>,
}

impl Effect {
    pub fn difference(&self) -> f64 {
        self.changed - self.baseline
    }

    /// Whether the interval leaves out 0.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MetricEffect {
    pub metric: Metric,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EffectBreakdown {
    pub by: Grouping,
    /// The group whose mean wait falls most comes first.
    pub groups: Vec<GroupEffect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupEffect {
    pub name: String,
    /// Those that ran both without the change and with it.
    pub jobs: u32,
    pub mean_wait: Effect,
}

/// The state from which a forecast looks ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub now: f64,
    pub running: u32,
    /// All the pending jobs, of which the forecast may list only some.
    pub pending: u32,
    pub samples: u32,
    /// How many of the listed jobs have a recorded start.
    pub recorded: u32,
    /// How many of those starts lie within their intervals.
    pub inside: u32,
}

/// When a pending job will start. A percentile is `None` if the job never starts in that share of the futures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartForecast {
    pub job_id: String,
    pub user: String,
    pub partition: String,
    pub cpus: u64,
    pub submit: f64,
    pub p10: Option<f64>,
    pub p50: Option<f64>,
    pub p90: Option<f64>,
    /// The start that the dump records, if the forecast looks ahead from an earlier moment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recorded_start: Option<f64>,
}
