//! The histograms and counts that describe a workload.

use serde::{Deserialize, Serialize};

/// What a workload looks like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub offered_load: Option<f64>,
    pub simulated_mean_wait: Option<f64>,
    pub histograms: Vec<Histogram>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    pub key: String,
    pub title: String,
    pub bins: Vec<String>,
    /// Each has a name, and a count of jobs for each bin.
    pub series: Vec<(String, Vec<u32>)>,
}
