//! One thing that a sweep varies.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::study::FILE_KEYS;
use super::{Cluster, LOGS_KEY, Scenario, Settings, Value};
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

/// Reads a number, or a duration as its seconds.
fn number_or_duration(word: &str) -> Result<f64, String> {
    gridloom_base::text::parse_number(word)
        .or_else(|why| word.parse().map(Span::secs).map_err(|_| why))
}

impl Steps {
    fn typed(from: &str, to: &str, step: &str) -> Result<Self, String> {
        Ok(Self {
            from: number_or_duration(from)?,
            to: number_or_duration(to)?,
            step: number_or_duration(step)?,
        })
    }

    /// A range with no step counts in ones, which must lead to its end.
    fn in_ones(from: &str, to: &str) -> Result<Self, String> {
        let steps = Self::typed(from, to, "1")?;
        let length = rounded(steps.to - steps.from);
        if length > 0.0 && length.fract() != 0.0 {
            let step = rounded(length / 4.0);
            return Err(format!("Give the step too, as in {from} to {to} by {step}."));
        }
        Ok(steps)
    }

    /// The value that lies so many steps from the start.
    pub fn value(self, steps: f64) -> Value {
        Value::of_number(rounded(self.from + self.step * steps))
    }

    /// Stops at one value past the limit, which lets the check see that there are too many.
    fn values(self) -> impl Iterator<Item = Value> {
        let values =
            (0..=MAX_LEVELS).map(move |count| rounded(self.from + self.step * count as f64));
        values.take_while(move |&value| self.step > 0.0 && value <= self.to).map(Value::of_number)
    }
}

/// Rounding keeps 0.1 + 0.2 at 0.3.
fn rounded(exact: f64) -> f64 {
    if exact.fract() == 0.0 { exact } else { format!("{exact:.11e}").parse().unwrap_or(exact) }
}

/// The numbers in a text that is nothing but several of them, with spaces between.
fn spaced_numbers(text: &str) -> Option<Vec<Value>> {
    let values: Vec<Value> = text.split_whitespace().map(Value::typed).collect();
    (values.len() > 1 && values.iter().all(|value| value.number().is_some())).then_some(values)
}

/// Whether some comma seems to group thousands, as in `5,000` or in `5,500, 7,500`. In `128,256` none does.
fn groups_thousands(text: &str) -> bool {
    let is_three_digits =
        |item: &&str| item.len() == 3 && item.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = text.trim().split(',').skip(1).filter(is_three_digits);
    groups.any(|group| group.starts_with('0') || text.contains(", "))
}

/// Commas part the values, and then spaces part the numbers of one value, such as a grid's sites.
/// Without commas, spaces part the values.
fn typed_list(text: &str) -> Result<Vec<Value>, String> {
    if groups_thousands(text) {
        return Err(
            "A comma starts the next value, so write thousands without one: 5000, 7500.".into()
        );
    }
    if let Some(values) = spaced_numbers(text) {
        return Ok(values);
    }
    let value = |item: &str| spaced_numbers(item).map_or_else(|| Value::typed(item), Value::List);
    Ok(text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(value).collect())
}

impl Axis {
    /// Lists its values, its range and its cases alike, as named sets of settings.
    pub fn levels(&self) -> Vec<Case> {
        let mut values = self.values.clone();
        if let Some(range) = self.range {
            values.extend(range.values());
        }
        let case_of = |value: Value| Case {
            name: value.to_string(),
            set: [(self.key.clone(), value)].into(),
        };
        values.into_iter().map(case_of).chain(self.cases.clone()).collect()
    }

    /// Whether its values are the paths of input files.
    pub fn varies_files(&self) -> bool {
        self.key == LOGS_KEY || FILE_KEYS.contains(&self.key.as_str())
    }

    /// Reads values such as `1, 2, 5` or `1 to 5 by 2`.
    pub fn typed(key: &str, text: &str) -> Result<Self, String> {
        let mut axis = Self { key: key.trim().into(), ..Self::default() };
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            [from, "to", to] => axis.range = Some(Steps::in_ones(from, to)?),
            [from, "to", to, "by", step] => axis.range = Some(Steps::typed(from, to, step)?),
            [_, "to", ..] => return Err("Write a range as 1 to 5, or as 1 to 5 by 0.5.".into()),
            _ => axis.values = typed_list(text)?,
        }
        Ok(axis)
    }

    /// Writes the values as [`Axis::typed`] reads them.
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
        let mut lines = (scenario.command.model().suggestions)(scenario);
        lines.push("seed=1 to 30");
        lines.iter().filter_map(|line| line.parse().ok()).collect()
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        // A key in Slurm's words may name its subject first, as `QOS=normal MaxJobsPerUser=2,4` does.
        let parts = if Cluster::is_slurm_key(typed) {
            typed.rsplit_once('=')
        } else {
            typed.split_once('=')
        };
        let (key, values) = parts
            .ok_or("Write SETTING=VALUES, such as workload.load=0.5,1,2 or \"seed=1 to 30\".")?;
        Self::typed(key, values)
    }
}
