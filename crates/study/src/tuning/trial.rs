//! One replay that a search asks for, and what is kept of it. Both are stored in journals, as JSON.

use std::collections::BTreeMap;

use gridloom_schema::report::Warning;
use gridloom_schema::scenario::{Grouping, Settings};
use gridloom_schema::{Metric, Metrics};
use serde::{Deserialize, Serialize};

use crate::StudyError;

/// Which jobs a trial replays. Trials with the same draw meet the same jobs, which pairs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Draw {
    /// A numbered variant of the part that the search sees.
    Seen(u32),
    /// A numbered variant of the rest.
    HeldOut(u32),
    /// The whole log as it is, which gives only the warnings about it.
    Whole,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Trial {
    /// What differs from the baseline.
    pub settings: Settings,
    pub draw: Draw,
}

impl Trial {
    pub fn parse(text: &str) -> Result<Self, StudyError> {
        serde_json::from_str(text).map_err(|_| StudyError::Unsuited("That is not a trial.".into()))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Measurement {
    /// It has only the metrics that the search or the report reads.
    pub metrics: Metrics,
    /// The jobs that were killed or could never run. To drop jobs is no way to shorten waits.
    pub lost_jobs: u32,
    /// The same metrics in successive stretches of the held-out part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stretches: Vec<Metrics>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupWait>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Measurement {
    pub fn value(&self, metric: Metric) -> Option<f64> {
        self.metrics.get(&metric).copied().flatten()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GroupWait {
    pub by: Grouping,
    pub name: String,
    pub jobs: u32,
    pub mean_wait: f64,
}

/// The error says why the settings cannot run.
pub(super) type Ending = Result<Measurement, String>;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub trial: Trial,
    pub ending: Ending,
}

pub(super) fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("trials have string keys only")
}

/// The trials that have ended, in whatever order.
#[derive(Default)]
pub struct Trials {
    /// The key is the trial's settings, as JSON.
    endings: BTreeMap<String, BTreeMap<Draw, Ending>>,
}

impl Trials {
    /// Takes what a trial's run gave, and says whether it could be read. One that cannot counts as still to do.
    pub fn add(&mut self, record: &str) -> bool {
        let Ok(Record { trial, ending }) = serde_json::from_str(record) else { return false };
        self.endings.entry(to_line(&trial.settings)).or_default().insert(trial.draw, ending);
        true
    }

    pub(super) fn ending(&self, key: &str, draw: Draw) -> Option<&Ending> {
        self.endings.get(key)?.get(&draw)
    }
}
