//! The settings of a Slurm cluster's replay: its files, the edits to them, and the questions to answer.

use serde::{Deserialize, Serialize};

/// The dump's columns, its time zone and the load are those of the scenario's `workload`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Cluster {
    /// A dump of `sacct` and the site's other files, in any order. Each is told from its content.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The built-in recording that runs if there are no files.
    #[serde(skip_serializing_if = "super::is_default")]
    pub recording: Recording,
    /// Edits that correct the files or a guess. Each is a line in Slurm's own words, such as `bf_window=2880`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    /// Each is set beside the baseline. It holds edits with `;` between them, and `load=1.2` counts as an edit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub what_if: Vec<String>,
    /// How often each run is repeated, with other timing. Without it, a larger dump gets fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Forecast>,
}

impl Cluster {
    /// Splits a what-if into its edits. The grid's what-ifs have `&` between their parts, so that serves too.
    pub fn edits_of(what_if: &str) -> impl Iterator<Item = &str> {
        what_if.split([';', '&', '\n']).map(str::trim).filter(|edit| !edit.is_empty())
    }

    /// Whether a study's `key` is in Slurm's words, as `bf_window` and `QOS=normal MaxJobsPerUser` are.
    /// A scenario's own keys are in lower case, and none begins as an option of `SchedulerParameters` does.
    pub fn is_slurm_key(key: &str) -> bool {
        const OPTIONS: [&str; 7] =
            ["bf_", "sched_", "batch_", "default_queue_", "partition_job_", "max_", "requeue_"];
        let name = key.split('=').next().unwrap_or_default().trim();
        name.starts_with(|letter: char| letter.is_ascii_uppercase())
            || name.contains(' ')
            || ["qos", "user", "account"].contains(&name)
            || OPTIONS.iter().any(|start| name.starts_with(start))
    }
}

named_enum! {
    /// What a real Slurm did, with all of its files.
    #[derive(Default)]
    Recording, "recording" {
        #[default]
        Mixed = "mixed": "Shared nodes, GPUs, limits, arrays, dependencies and a maintenance window.",
        FairShare = "fair-share": "Accounts with unequal shares, under Fair Tree.",
    }
}

/// Asks when the pending jobs will start. Empty lists keep all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Forecast {
    /// The moment to look ahead from, as a date and time or as seconds on the dump's clock. Nothing that the dump
    /// says of later times is used. Without it, this is the last moment that the dump tells of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub users: Vec<String>,
    /// The id of an array stands for all its tasks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<String>,
    /// How many futures are drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u32>,
}
