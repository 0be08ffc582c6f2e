//! One thing that a sweep varies.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::study::FILE_KEYS;
use super::{Command, Generator, LOGS_KEY, Scenario, Settings, Value};
use crate::Span;
use crate::limits::MAX_LEVELS;

/// It has `values`, a `range` or `cases`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Axis {
    /// The setting's path. With `cases`, any name.
    pub key: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Steps>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Case>,
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Steps {
    pub from: f64,
    pub to: f64,
    pub step: f64,
}

/// Several settings that change together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    #[serde(default)]
    pub set: Settings,
}

impl Steps {
    /// One more than the limit at most. Rounding keeps 0.1 + 0.2 at 0.3.
    fn values(self) -> impl Iterator<Item = Value> {
        let rounded = (0..=MAX_LEVELS).map(move |count| {
            let exact = self.from + self.step * count as f64;
            if exact.fract() == 0.0 {
                exact
            } else {
                format!("{exact:.11e}").parse().unwrap_or(exact)
            }
        });
        rounded.take_while(move |&value| self.step > 0.0 && value <= self.to).map(Value::of_number)
    }
}

impl Axis {
    pub fn levels(&self) -> Vec<Case> {
        let values =
            self.values.iter().cloned().chain(self.range.into_iter().flat_map(Steps::values));
        values
            .map(|value| Case { name: value.to_string(), set: [(self.key.clone(), value)].into() })
            .chain(self.cases.clone())
            .collect()
    }

    /// Whether its values are the paths of input files.
    pub fn varies_files(&self) -> bool {
        self.key == LOGS_KEY || FILE_KEYS.contains(&self.key.as_str())
    }

    /// From `1, 2, 5` or `1 to 5 by 2`.
    pub fn typed(key: &str, text: &str) -> Result<Self, String> {
        let number = |word: &str| {
            gridloom_base::text::parse_number(word)
                .or_else(|why| word.parse().map(Span::secs).map_err(|_| why))
        };
        let steps = |from, to, step| {
            Ok::<_, String>(Some(Steps {
                from: number(from)?,
                to: number(to)?,
                step: number(step)?,
            }))
        };
        let range = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [from, "to", to] => steps(from, to, "1")?,
            [from, "to", to, "by", step] => steps(from, to, step)?,
            [_, "to", ..] => return Err("Write a range as 1 to 5, or as 1 to 5 by 0.5.".into()),
            _ => None,
        };
        let values = text
            .split(',')
            .map(str::trim)
            .filter(|item| range.is_none() && !item.is_empty())
            .map(Value::typed);
        Ok(Self { key: key.trim().into(), values: values.collect(), range, cases: Vec::new() })
    }

    pub fn text(&self) -> String {
        match self.range {
            Some(Steps { from, to, step }) => format!("{from} to {to} by {step}"),
            None => {
                self.levels().into_iter().map(|level| level.name).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// Settings that are often varied, each with some values.
    pub fn suggestions(scenario: &Scenario) -> Vec<Self> {
        let jobs = match scenario.workload.generator {
            Some(Generator::Lublin(_)) => "workload.generator.lublin.inflation=1, 2, 5, 10",
            Some(Generator::Simple(_)) => "workload.generator.simple.inflation=1, 2, 5, 10",
            None => "workload.estimates=user, exact",
        };
        let (load, size) = ("workload.load=0.5 to 1.25 by 0.25", "grid.sites=128, 256, 512");
        let lines: &[&str] = match scenario.command {
            Command::Simulate => &[
                load,
                jobs,
                size,
                "workload.fluctuation=none, 0.8:0.3",
                "grid.outages.mtbf=2d, 7d, 30d",
            ],
            Command::Federate => {
                &[load, "federation.delay=0, 1min, 10min", "federation.topology=ring, tree, mesh"]
            }
            Command::Optimize => &[
                "optimize.evaluations=100, 300, 1000",
                "optimize.knows=estimates, actual",
                "optimize.method=search, calib-ga",
            ],
            Command::Calibrate => {
                &["optimize.knows=estimates, actual", "optimize.genetic.population=20, 50"]
            }
            Command::Workflow | Command::Tradeoff => &[
                "workflow.reliability=0.8, 0.9, 0.99",
                "workflow.generator.tasks=20 to 60 by 20",
                "workflow.generator.ccr=0.2 to 1 by 0.4",
            ],
            Command::Market | Command::Heatmap => {
                &["market.budget=5000 to 19000 by 2000", "market.deadline=100 to 3100 by 500"]
            }
        };
        lines.iter().chain(&["seed=1 to 30"]).filter_map(|line| line.parse().ok()).collect()
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (key, values) = typed
            .split_once('=')
            .ok_or("Write SETTING=VALUES, such as workload.load=0.5,1,2 or \"seed=1 to 30\".")?;
        Self::typed(key, values)
    }
}
