//! Many runs of one scenario, with some of its settings varied.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Axis, Value};

/// By their paths, such as `grid.sites[0].processors`.
pub type Settings = BTreeMap<String, Value>;

/// Not a path: the traces that replace generated jobs when the study has `logs = true`.
pub const LOGS_KEY: &str = "logs";
pub(super) const FILE_KEYS: [&str; 3] = ["workload.traces", "workflow.file", "market.file"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Study {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Whether the logs that it names replace its generated jobs.
    #[serde(skip_serializing_if = "super::is_default")]
    pub logs: bool,
    /// Whether `quick` is ignored.
    #[serde(skip_serializing_if = "super::is_default")]
    pub full: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quick: Option<Quick>,
    pub sweeps: Vec<Sweep>,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            title: String::new(),
            about: String::new(),
            logs: false,
            full: false,
            quick: None,
            sweeps: vec![Sweep::default()],
        }
    }
}

/// What makes a study small enough for a classroom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Quick {
    /// No sweep has more.
    pub repeats: u32,
    /// These come after all others.
    #[serde(default)]
    pub set: Settings,
}

/// Every strategy, at every combination of the values in `vary`, `repeats` times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Each adds 1 to the seed.
    pub repeats: u32,
    /// Those to chart and to rank by. The CSV files have all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub metrics: Vec<String>,
    /// Rankings, each by its own metrics.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub criteria: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub set: Settings,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vary: Vec<Axis>,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            name: String::new(),
            repeats: 1,
            metrics: Vec::new(),
            criteria: BTreeMap::new(),
            set: Settings::new(),
            vary: Vec::new(),
        }
    }
}

impl Study {
    pub fn quick_in_force(&self) -> Option<&Quick> {
        self.quick.as_ref().filter(|_| !self.full)
    }

    pub fn repeats_of(&self, sweep: &Sweep) -> u32 {
        self.quick_in_force().map_or(sweep.repeats, |quick| sweep.repeats.min(quick.repeats))
    }

    /// The logs that it would run on.
    pub fn named_logs(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.clone().texts_under(&[LOGS_KEY]).into_iter().map(std::mem::take).collect();
        names.sort();
        names.dedup();
        names
    }

    pub(super) fn files_mut(&mut self) -> Vec<&mut String> {
        let keys: Vec<&str> = FILE_KEYS.into_iter().chain(self.logs.then_some(LOGS_KEY)).collect();
        self.texts_under(&keys)
    }

    fn texts_under(&mut self, keys: &[&str]) -> Vec<&mut String> {
        let mut values = Vec::new();
        for Sweep { set, vary, .. } in &mut self.sweeps {
            values.extend(set.iter_mut().map(|(key, value)| (key.as_str(), value)));
            for Axis { key, values: listed, cases, .. } in vary {
                let key = key.as_str();
                values.extend(listed.iter_mut().map(|value| (key, value)));
                values.extend(
                    cases
                        .iter_mut()
                        .flat_map(|case| &mut case.set)
                        .map(|(key, value)| (key.as_str(), value)),
                );
            }
        }
        values
            .into_iter()
            .filter(|(key, _)| keys.contains(key))
            .flat_map(|(_, value)| value.texts_mut())
            .filter(|name| *name != "none")
            .collect()
    }
}

named_enum! {
    /// A study that repeats a paper's experiments.
    Paper, "study" {
        Ramirez = "ramirez": "Ramírez et al.: brokers under fluctuating run times",
        Yaurima = "yaurima": "Yaurima et al.: genetic allocation",
        He = "he": "He et al.: replicated workflows",
        Yu = "yu": "Yu et al.: deadline and budget",
        Lisitskaya = "lisitskaya": "Lisitskaya and Mashchenko: federated queues",
    }
}
