use gridloom_base::text;
use serde::{Deserialize, Serialize};

use super::{Warning, WorkloadSummary};
use crate::scenario::{Crossover, Knows, Mutation};
use crate::{Metric, Scenario};

/// Every crossover with every mutation, repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub gridloom: String,
    pub scenario: Scenario,
    pub workload: WorkloadSummary,
    /// For the makespan, and for the mean turnaround.
    pub analyses: Vec<Analysis>,
    pub runs: Vec<CalibrationRun>,
    pub warnings: Vec<Warning>,
}

impl Calibration {
    pub fn summary(&self) -> String {
        let (runs, jobs) = (
            text::counted(self.runs.len() as u64, "run"),
            text::counted(self.workload.counts.usable, "job"),
        );
        let known = match self.scenario.optimize.knows {
            Knows::Estimates => "estimates",
            Knows::Actual => "actual run times",
        };
        format!("{runs} of the genetic algorithm on {jobs}, knowing {known}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalibrationRun {
    pub crossover: Crossover,
    pub mutation: Mutation,
    pub evaluations: u32,
    pub makespan: f64,
    pub mean_turnaround: f64,
}

/// Of each run's distance from the best run on the same batch, in percent (IRMS).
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
    /// Of the 18 cell means, with no interaction, as in the paper.
    pub anova_of_means: Vec<AnovaRow>,
    /// Of all runs, with the interaction.
    pub anova_of_runs: Vec<AnovaRow>,
}

impl Analysis {
    /// What the distances are measured from.
    pub fn baseline(&self) -> String {
        match self.batch_bests.len() {
            0 => format!("Best: {}", text::duration(self.best)),
            batches => format!("From the best on each of {} batches", text::count(batches as u64)),
        }
    }

    pub fn anovas(&self) -> [(&'static str, &[AnovaRow]); 2] {
        [("Cell means", &self.anova_of_means), ("All runs", &self.anova_of_runs)]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelMean {
    pub level: String,
    pub mean: f64,
    /// Half the width of the 95% interval.
    pub margin: Option<f64>,
}

impl LevelMean {
    pub const HEADINGS: [&'static str; 3] = ["Operator", "Mean IRMS (%)", "95% interval"];

    pub fn cells(&self) -> [String; 2] {
        [
            format!("{:.2}", self.mean),
            self.margin.map_or("–".into(), |margin| format!("±{margin:.2}")),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnovaRow {
    pub source: String,
    /// Type III.
    pub sum_of_squares: f64,
    pub degrees_of_freedom: u32,
    pub f: Option<f64>,
    pub p: Option<f64>,
}

impl AnovaRow {
    pub const HEADINGS: [&'static str; 4] = ["Sum of squares", "d.f.", "F", "p"];

    pub fn cells(&self) -> [String; 4] {
        let p = |p: f64| if p < 0.0001 { "<0.0001".into() } else { format!("{p:.4}") };
        [
            text::number(self.sum_of_squares),
            self.degrees_of_freedom.to_string(),
            self.f.map_or("–".into(), text::number),
            self.p.map_or("–".into(), p),
        ]
    }
}
