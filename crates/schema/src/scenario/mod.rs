//! Everything that defines a run, apart from its input files.

mod check;
mod generator;
mod grid;
mod workload;

use serde::{Deserialize, Serialize};

pub use check::Mistake;
pub use generator::{Distribution, Generator, Lublin, Shape, Simple};
pub use grid::{Grid, GridPreset, Site};
pub use workload::{Fluctuation, Window, Workload};

use crate::{Metric, Strategy};

/// The version of the stored format. Adding an optional key keeps it; any other change needs a
/// new version and a migration.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub version: u32,
    pub seed: u64,
    pub strategies: Vec<Strategy>,
    /// The metrics over which a strategy's distance from the best is averaged.
    pub compare: Vec<Metric>,
    pub workload: Workload,
    pub grid: Grid,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: VERSION,
            seed: 0,
            strategies: vec![Strategy::EASY],
            compare: vec![Metric::Makespan, Metric::MeanWait, Metric::MeanBoundedSlowdown],
            workload: Workload::default(),
            grid: Grid::default(),
        }
    }
}

impl Scenario {
    /// A trace on its own machine, under EASY.
    pub fn for_trace(name: impl Into<String>) -> Self {
        Self {
            workload: Workload { traces: vec![name.into()], ..Workload::default() },
            ..Self::default()
        }
    }
}

named_enum! {
    /// A scenario that comes with Gridloom.
    #[derive(Default)]
    Example, "example" {
        #[default]
        ThreeSites = "three-sites": "Brokers and backfilling on three sites",
        OneCluster = "one-cluster": "Six local policies on one cluster",
        Fluctuation = "fluctuation": "Brokers under fluctuating run times, offline",
    }
}
