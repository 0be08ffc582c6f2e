//! A sentence about a study's figures, with the rule that decides whether it holds.

use serde::{Deserialize, Serialize};

use super::Settings;

/// A claim may name this beside the metrics. It is a run's time on the wall clock.
pub const SECONDS_KEY: &str = "seconds";
/// An interval from fewer repeats says next to nothing, and so few can agree by chance.
const USUAL_FEWEST_REPEATS: u32 = 3;

/// A claim bounds a figure. It has a case for each of its sweeps, metrics and strategies, at each combination of
/// the varied settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The claim in words.
    pub says: String,
    /// The names of the sweeps that test it. Without any, every sweep does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sweeps: Vec<String>,
    pub figure: Figure,
    /// For a rank, these may also be the names of the sweep's criteria.
    pub metrics: Vec<String>,
    /// The strategies that it is about. A `*` at either end of a name makes a group of all that fit.
    /// For a p-value, these are `crossover` or `mutation`.
    pub of: Vec<String>,
    /// The strategies that a ratio divides by. A case holds only if it holds against each of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<String>,
    /// The name of the sweep that runs those strategies, if it is another one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against_sweep: Option<String>,
    /// How many strategies a rank is among. With any other number there is no verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub among: Option<u32>,
    /// For some varied settings, the value or the list of values that it is about. The sweep must have them all.
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    pub at: Settings,
    /// The varied settings to average over, whose values are then not separate cases.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub over: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub above: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub below: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
    /// With fewer repeats there is no verdict. It is 3 unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fewest_repeats: Option<u32>,
    /// Whether the study's quick size is too small to give a verdict.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub needs_full_size: bool,
    /// Whether it is about the study's logs, so that generated jobs give no verdict.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub needs_logs: bool,
}

named_enum! {
    /// What a claim measures.
    Figure, "figure" {
        Mean = "mean": "A strategy's mean.",
        Ratio = "ratio": "A strategy's mean, divided by another's.",
        Rank = "rank": "A strategy's place by its distance from the best, where 1 is the best.",
        P = "p": "A factor's p-value in a calibration's analysis of variance of the cell means.",
    }
}

impl Claim {
    pub fn fewest_repeats(&self) -> u32 {
        self.fewest_repeats.unwrap_or(USUAL_FEWEST_REPEATS)
    }

    pub fn is_too_low(&self, value: f64) -> bool {
        self.above.is_some_and(|bound| value <= bound)
            || self.at_least.is_some_and(|bound| value < bound)
    }

    pub fn is_too_high(&self, value: f64) -> bool {
        self.below.is_some_and(|bound| value >= bound)
            || self.at_most.is_some_and(|bound| value > bound)
    }

    /// How far a value lies within the nearest bound. It is negative for a value that is outside.
    pub fn slack(&self, value: f64) -> f64 {
        let over_lower = [self.above, self.at_least].into_iter().flatten().map(|low| value - low);
        let under_upper = [self.below, self.at_most].into_iter().flatten().map(|high| high - value);
        over_lower.chain(under_upper).fold(f64::INFINITY, f64::min)
    }
}
