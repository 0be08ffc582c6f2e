//! What a search for better settings found, and how that fared on the part of the log that it never saw.

use serde::{Deserialize, Serialize};

use super::{EffectBreakdown, Warning};
use crate::{Metric, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TuningReport {
    pub gridloom: String,
    /// Running this again gives the same report.
    pub scenario: Scenario,
    /// The part of the log that the search saw.
    pub tuned_on: LogPart,
    /// The part that it never saw.
    pub held_out: LogPart,
    /// The evaluations so far. As `tune.evaluations`, this number ends the search here.
    pub evaluations: u32,
    /// How many different settings it has tried.
    pub candidates: u32,
    pub advice: Advice,
    /// The baseline comes first. There are none until the first round has ended.
    pub choices: Vec<Choice>,
    /// The index of the search's own choice, which is 0 if nothing beat the baseline.
    pub winner: usize,
    pub warnings: Vec<Warning>,
    /// The trials of the next round, each as a text that a worker can run. A finished search has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub next: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogPart {
    pub jobs: u32,
    /// The time over which they arrived.
    pub seconds: f64,
}

impl TuningReport {
    /// Whether the choices' figures are those of the held-out part. Until then they are the search's own.
    pub fn is_final(&self) -> bool {
        self.advice != Advice::Searching
    }

    /// The evaluations that the search may use.
    pub fn budget(&self) -> u32 {
        self.scenario.tune.as_ref().map_or(0, |tune| tune.evaluations)
    }

    /// The share of the search that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.is_final() { 1.0 } else { f64::from(self.evaluations) / f64::from(self.budget()) }
    }
}

named_enum! {
    /// What to do with the winner.
    Advice, "advice" {
        Searching = "searching": "The search has not ended.",
        Adopt = "adopt": "The winner is clearly better on the held-out part, and keeps the limits there.",
        NothingBetter = "nothing_better": "Keep what you have: the search found nothing better within the limits.",
        Unclear = "unclear": "Keep what you have: the winner shows no clear gain on the held-out part.",
        BreaksLimit = "breaks_limit": "Keep what you have: the winner breaks a limit on the held-out part.",
    }
}

/// Settings that a user can take away: the baseline, the winner, the best preset, or another point of the front.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// A word such as `Baseline`, `Winner`, `Preset` or `A`.
    pub name: String,
    /// The strategy or the preset that this is, if it has such a name.
    pub known_as: String,
    /// What differs from the baseline, as lines of a scenario, or of `slurm.conf` for a cluster.
    pub lines: Vec<String>,
    /// A scenario without `tune` that runs this beside the baseline, where the model can, on the whole log.
    pub scenario: Scenario,
    /// The tuned metric comes first, and the one that it is traded against second.
    pub metrics: Vec<Paired>,
    /// The tuned metric as a factor of the baseline's, on the part that the search saw.
    pub seen_ratio: f64,
    pub keeps_limits: bool,
    /// The mean wait by user and by width, with the group that gains most first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<EffectBreakdown>,
}

/// A metric under a choice and under the baseline, on the same jobs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paired {
    pub metric: Metric,
    pub baseline: f64,
    pub value: f64,
    /// The value as a factor of the baseline's.
    pub ratio: f64,
    /// The ratio's 95% interval, from how it differs between stretches of the held-out part.
    pub interval: Option<(f64, f64)>,
}
