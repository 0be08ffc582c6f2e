//! What a calibration of the genetic algorithm's operators finds.

use serde::{Deserialize, Serialize};

use super::{Warning, WorkloadSummary};
use crate::scenario::{Crossover, Mutation};
use crate::{Metric, Scenario};

/// The result of running every crossover with every mutation, several times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub gridloom: String,
    pub scenario: Scenario,
    pub workload: WorkloadSummary,
    /// There is one analysis for the makespan, and one for the mean turnaround.
    pub analyses: Vec<Analysis>,
    pub runs: Vec<CalibrationRun>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalibrationRun {
    pub crossover: Crossover,
    pub mutation: Mutation,
    pub evaluations: u32,
    pub makespan: f64,
    pub mean_turnaround: f64,
}

/// An analysis of each run's distance from the best run on the same batch, in percent (IRMS).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub metric: Metric,
    /// The least value of all runs.
    pub best: f64,
    /// The best on each repeat's batch, in a study whose repeats draw different batches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub batch_bests: Vec<f64>,
    pub crossovers: Vec<LevelMean>,
    pub mutations: Vec<LevelMean>,
    /// This analyses the means of the 18 pairs of operators, with no interaction, as the paper does.
    pub anova_of_means: Vec<AnovaRow>,
    /// This analyses all runs, with the interaction of crossover and mutation.
    pub anova_of_runs: Vec<AnovaRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelMean {
    pub level: String,
    pub mean: f64,
    /// Half the width of the 95% interval.
    pub margin: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnovaRow {
    pub source: String,
    /// This is the sum of type III.
    pub sum_of_squares: f64,
    pub degrees_of_freedom: u32,
    pub f: Option<f64>,
    pub p: Option<f64>,
}
