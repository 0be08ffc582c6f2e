//! Many runs of one scenario, with some of its settings varied.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Axis, Claim, Value};

/// New values for some settings, by their paths, such as `grid.sites[0].processors`.
pub type Settings = BTreeMap<String, Value>;

/// This key is not a path. It names the traces that replace generated jobs when the study has `logs = true`.
pub const LOGS_KEY: &str = "logs";
/// The values of these settings are names of files.
pub(super) const FILE_KEYS: [&str; 4] =
    ["workload.traces", "cluster.files", "workflow.file", "market.file"];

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
    /// Each gets a verdict from the sweeps' runs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Claim>,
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
            claims: Vec::new(),
        }
    }
}

/// What makes a study small enough for a classroom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Quick {
    /// No sweep is repeated more often than this.
    pub repeats: u32,
    /// These settings are applied after all others.
    #[serde(default)]
    pub set: Settings,
}

/// A sweep runs every strategy, at every combination of the values in `vary`, `repeats` times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Each repeat adds 1 to the seed.
    pub repeats: u32,
    /// The metrics to chart and to rank by. The CSV files have every metric.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub metrics: Vec<String>,
    /// Each entry names a ranking, and lists the metrics that it ranks by.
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
        if self.full { None } else { self.quick.as_ref() }
    }

    pub fn repeats_of(&self, sweep: &Sweep) -> u32 {
        self.quick_in_force().map_or(sweep.repeats, |quick| sweep.repeats.min(quick.repeats))
    }

    /// The study without what only says how to report its runs. Studies that are equal in this can share their runs.
    pub fn runs_only(&self) -> Self {
        let runs_of = |sweep: &Sweep| Sweep {
            repeats: sweep.repeats,
            set: sweep.set.clone(),
            vary: sweep.vary.clone(),
            ..Sweep::default()
        };
        Self {
            logs: self.logs,
            quick: self.quick_in_force().cloned(),
            sweeps: self.sweeps.iter().map(runs_of).collect(),
            ..Self::default()
        }
    }

    /// The logs that the study runs on if it has `logs = true`, sorted and each named once.
    pub fn named_logs(&self) -> Vec<String> {
        let mut copy = self.clone();
        let mut names: Vec<String> =
            copy.texts_under(&[LOGS_KEY]).into_iter().map(|name| name.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The name of every file that the study's sweeps read.
    pub(super) fn files_mut(&mut self) -> Vec<&mut String> {
        let mut keys = FILE_KEYS.to_vec();
        if self.logs {
            keys.push(LOGS_KEY);
        }
        self.texts_under(&keys)
    }

    /// Every text that a sweep gives to one of `keys`, except `none`.
    fn texts_under(&mut self, keys: &[&str]) -> Vec<&mut String> {
        let mut settings: Vec<(&str, &mut Value)> = Vec::new();
        for sweep in &mut self.sweeps {
            for (key, value) in &mut sweep.set {
                settings.push((key, value));
            }
            for axis in &mut sweep.vary {
                for value in &mut axis.values {
                    settings.push((&axis.key, value));
                }
                for (key, value) in axis.cases.iter_mut().flat_map(|case| &mut case.set) {
                    settings.push((key, value));
                }
            }
        }
        settings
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
        Gaussier = "gaussier": "Gaussier et al.: backfilling with predictions",
    }
}
