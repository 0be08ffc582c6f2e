//! What a study found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Analysis, Finding, Gauge, Warning};
use crate::Scenario;

pub type Readings = Vec<(String, Option<f64>)>;

/// All that is kept of one run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunRecord {
    pub run: usize,
    /// On the wall clock, so it stays out of `results.csv`.
    pub seconds: f64,
    /// Each strategy's figures, by their keys.
    pub rows: Vec<(String, Readings)>,
    pub warnings: Vec<Warning>,
    pub error: Option<String>,
}

impl RunRecord {
    pub fn failed(run: usize, error: String) -> Self {
        Self { run, error: Some(error), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyReport {
    pub gridloom: String,
    pub scenario: Scenario,
    /// The SHA-256 of each file.
    pub inputs: BTreeMap<String, String>,
    pub runs: usize,
    /// Failed ones included.
    pub finished: usize,
    pub failed: usize,
    /// One for each of the study's claims.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Finding>,
    pub sweeps: Vec<SweepReport>,
    /// The first of each kind.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepReport {
    pub name: String,
    /// A point is one level of each. They are numbered with the last axis changing fastest.
    pub axes: Vec<Levels>,
    pub repeats: u32,
    pub strategies: Vec<String>,
    /// The first `charted` are those that the sweep asks for.
    pub metrics: Vec<String>,
    pub charted: usize,
    /// By point, and then by strategy.
    pub cells: Vec<Cell>,
    pub rankings: Vec<Ranking>,
    /// For each point of a calibration.
    pub analyses: Vec<(usize, Analysis)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    pub key: String,
    pub labels: Vec<String>,
    /// Whether its levels are ranked against each other. Otherwise each has a comparison of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_compared: bool,
}

/// One strategy at one point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub point: usize,
    pub strategy: usize,
    /// Those of its repeats that have ended.
    pub runs: Vec<usize>,
    pub error: Option<String>,
    pub mean_seconds: f64,
    /// Whether those seconds are of runs that were mostly other strategies' work.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shares_runs: bool,
    /// By metric.
    pub estimates: Vec<Option<Estimate>>,
}

/// A cell is compared with its rivals: the other policies, or settings, that ran under the same conditions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub count: usize,
    pub mean: f64,
    /// Half the width of the 95% interval. Repeats that are all alike have none.
    pub margin: Option<f64>,
    /// In percent of the best mean.
    pub from_best: Option<f64>,
    pub rank: usize,
    /// The mean of its value less the best cell's, repeat by repeat.
    pub difference: Option<f64>,
    pub difference_margin: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub criterion: String,
    pub metrics: Vec<String>,
    /// Best first, by the mean distance from the best over the metrics and the conditions.
    pub places: Vec<(String, Option<f64>)>,
}

impl SweepReport {
    pub fn gauge(&self, metric: usize) -> Gauge {
        Gauge::of(&self.metrics[metric]).expect("a study records only known metrics")
    }

    pub fn point_count(&self) -> usize {
        self.axes.iter().map(|axis| axis.labels.len()).product()
    }

    pub fn levels(&self, point: usize) -> Vec<usize> {
        Levels::of_point(&self.axes, point)
    }
}

impl Levels {
    pub fn of_point(axes: &[Self], mut point: usize) -> Vec<usize> {
        let mut levels = vec![0; axes.len()];
        for (level, axis) in levels.iter_mut().zip(axes).rev() {
            (*level, point) = (point % axis.labels.len(), point / axis.labels.len());
        }
        levels
    }

    pub fn name(&self) -> String {
        Self::name_of(&self.key)
    }

    /// The last word of a setting's key.
    pub fn name_of(key: &str) -> String {
        key.rsplit('.').next().unwrap_or_default().replace('_', " ")
    }

    /// Its name and one level's label, such as `load 0.8`.
    pub fn setting(&self, level: usize) -> String {
        format!("{} {}", self.name(), self.labels[level])
    }
}
