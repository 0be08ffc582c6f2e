//! What a study found.

use std::collections::BTreeMap;

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use super::{Analysis, Gauge, Warning};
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

impl StudyReport {
    pub fn title(&self) -> &str {
        self.scenario
            .study
            .as_ref()
            .map(|study| study.title.as_str())
            .filter(|title| !title.is_empty())
            .unwrap_or("Study")
    }

    pub fn about(&self) -> &str {
        self.scenario.study.as_ref().map_or("", |study| &study.about)
    }

    pub fn summary(&self) -> String {
        let done = if self.finished < self.runs {
            format!("{} of ", text::count(self.finished as u64))
        } else {
            String::new()
        };
        let failed = if self.failed > 0 {
            format!(", of which {} failed", text::count(self.failed as u64))
        } else {
            String::new()
        };
        let is_quick =
            self.scenario.study.as_ref().is_some_and(|study| study.quick_in_force().is_some());
        format!(
            "{done}{}{failed}{}",
            text::counted(self.runs as u64, "run"),
            if is_quick { ", at the quick size" } else { "" }
        )
    }
}

impl SweepReport {
    pub const HEADINGS: [&'static str; 8] = [
        "Strategy and settings",
        "Mean",
        "95% interval",
        "Rank",
        "From best",
        "Less the best, paired",
        "Runs",
        "Time for one",
    ];

    pub fn gauge(&self, metric: usize) -> Gauge {
        Gauge::of(&self.metrics[metric]).expect("a study records only known metrics")
    }

    pub fn point_count(&self) -> usize {
        self.axes.iter().map(|axis| axis.labels.len()).product()
    }

    pub fn levels(&self, point: usize) -> Vec<usize> {
        Levels::of_point(&self.axes, point)
    }

    pub fn settings(&self, point: usize) -> String {
        self.settings_where(point, |_| true)
    }

    /// Of the axes whose places `is_wanted` accepts.
    pub fn settings_where(&self, point: usize, is_wanted: impl Fn(usize) -> bool) -> String {
        let levels = self.levels(point).into_iter().enumerate();
        let wanted = levels.filter(|&(axis, _)| is_wanted(axis));
        wanted.map(|(axis, level)| self.axes[axis].setting(level)).collect::<Vec<_>>().join(", ")
    }

    pub fn name_of(&self, cell: &Cell) -> String {
        [self.strategies[cell.strategy].clone(), self.settings(cell.point)]
            .join(" · ")
            .trim_end_matches([' ', '·'])
            .into()
    }

    /// Under `HEADINGS`.
    pub fn row(&self, cell: &Cell, metric: usize) -> (String, Vec<String>) {
        let estimate = cell.estimates.get(metric).copied().flatten();
        let show = |value: f64| self.gauge(metric).show(value.abs());
        let margin = |margin: Option<f64>| margin.map(|margin| format!("± {}", show(margin)));
        let paired = |estimate: Estimate| {
            let difference = estimate.difference.filter(|_| estimate.rank > 1)?;
            Some(
                format!(
                    "{}{} {}",
                    if difference < 0.0 { "−" } else { "+" },
                    show(difference),
                    margin(estimate.difference_margin).unwrap_or_default()
                )
                .trim_end()
                .into(),
            )
        };
        let cells = [
            estimate
                .map(|estimate| show(estimate.mean))
                .or(cell.error.as_ref().map(|_| "failed".into())),
            estimate.and_then(|estimate| margin(estimate.margin)),
            estimate.map(|estimate| estimate.rank.to_string()),
            estimate
                .and_then(|estimate| estimate.from_best)
                .map(|percent| text::percent(percent / 100.0)),
            estimate.and_then(paired),
            Some(estimate.map_or(0, |estimate| estimate.count).to_string()),
            Some(text::duration(cell.mean_seconds)),
        ];
        (self.name_of(cell), cells.map(|cell| cell.unwrap_or("–".into())).into())
    }

    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.cells.iter().filter_map(|cell| {
            Some(format!("{} failed: {}", self.name_of(cell), cell.error.as_ref()?))
        })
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

impl Ranking {
    pub fn headings(&self) -> [&str; 2] {
        [&self.criterion, "From best"]
    }

    pub fn basis(&self) -> String {
        self.metrics
            .iter()
            .filter_map(|key| Some(Gauge::of(key).ok()?.label))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn rows(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.places.iter().map(|(name, distance)| {
            let rank = 1 + self.places.iter().take_while(|(_, other)| other != distance).count();
            (
                format!("{rank}. {name}"),
                vec![distance.map_or("–".into(), |percent| text::percent(percent / 100.0))],
            )
        })
    }
}
