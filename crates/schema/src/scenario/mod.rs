//! Everything that defines a run, apart from its input files.

mod axis;
mod check;
mod claim;
mod cluster;
mod code;
mod energy;
mod federation;
mod generator;
mod grid;
mod market;
mod optimize;
mod outages;
mod per_site;
mod platform;
mod policy;
mod rate;
mod study;
mod tune;
mod value;
mod what_if;
mod workflow;
mod workload;

use serde::{Deserialize, Serialize};

pub use axis::{Axis, Case, Steps};
pub(crate) use check::Check;
pub use check::Mistake;
pub use claim::{Claim, Figure, SECONDS_KEY};
pub use cluster::{Cluster, Forecast, Recording};
pub use code::{Code, CodedStrategy};
pub use energy::{Energy, Gpus, Watts};
pub use federation::{Entry, Federation, Forwarding, SchedulerLink, Topology};
pub use generator::{Distribution, Generator, Lublin, Shape, Simple};
pub use grid::{Formulas, Grid, GridPreset, Site};
pub use market::{Market, MarketStrategy, Resource, Task, TaskModel};
pub use optimize::{Crossover, Genetic, Knows, Method, Mutation, Operator, Optimize, Weights};
pub use outages::{DownWindow, Outages, Restart, SiteFailures};
pub use platform::{Link, Node, Platform};
pub use policy::{Correct, Policies, PolicyParts, Predict, Reservations};
pub use rate::{Rate, RateClock, RateStep};
pub use study::{LOGS_KEY, Paper, Quick, Settings, Study, Sweep};
pub use tune::{Limit, Tune};
pub use value::Value;
pub use what_if::{Change, Grouping, Lever, Resize, UserLimit};
pub use workflow::{
    Exposure, GraphModel, Hardware, ReplicaGenetic, Starts, Target, Workflow, WorkflowStrategy,
};
pub use workload::{Align, Arrival, Filter, Fluctuation, Join, Status, Window, Workload};

pub use crate::files::InputKind;
pub use crate::models::{Command, Example};
use crate::{Metric, Span, Strategy, USUAL_SLOWDOWN_BOUND};

/// The version of the stored format. Adding an optional key keeps it; any other change needs a
/// new version and a migration.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub version: u32,
    pub command: Command,
    pub seed: u64,
    pub strategies: Vec<Strategy>,
    /// The metrics over which a strategy's distance from the best is averaged.
    pub compare: Vec<Metric>,
    /// A shorter job counts as this long in its bounded slowdown.
    #[serde(skip_serializing_if = "is_usual_bound")]
    pub slowdown_bound: Span,
    /// Each is a further run, of the first strategy.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub what_if: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Grouping>,
    #[serde(skip_serializing_if = "is_default")]
    pub workload: Workload,
    #[serde(skip_serializing_if = "is_default")]
    pub grid: Grid,
    #[serde(skip_serializing_if = "is_default")]
    pub formulas: Formulas,
    /// Local policies that are made of parts. Each name is a strategy.
    #[serde(skip_serializing_if = "Policies::is_empty")]
    pub policies: Policies,
    #[serde(skip_serializing_if = "is_default")]
    pub code: Code,
    #[serde(skip_serializing_if = "is_default")]
    pub optimize: Optimize,
    #[serde(skip_serializing_if = "is_default")]
    pub workflow: Workflow,
    #[serde(skip_serializing_if = "is_default")]
    pub market: Market,
    #[serde(skip_serializing_if = "is_default")]
    pub federation: Federation,
    #[serde(skip_serializing_if = "is_default")]
    pub cluster: Cluster,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tune: Option<Tune>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: VERSION,
            command: Command::default(),
            seed: 0,
            strategies: vec![Strategy::EASY],
            compare: vec![Metric::Makespan, Metric::MeanWait, Metric::MeanBoundedSlowdown],
            slowdown_bound: USUAL_SLOWDOWN_BOUND,
            what_if: Vec::new(),
            by: None,
            workload: Workload::default(),
            grid: Grid::default(),
            formulas: Formulas::default(),
            policies: Policies::new(),
            code: Code::default(),
            optimize: Optimize::default(),
            workflow: Workflow::default(),
            market: Market::default(),
            federation: Federation::default(),
            cluster: Cluster::default(),
            study: None,
            tune: None,
        }
    }
}

impl Scenario {
    /// The names of the files that its command reads, and of those that its study adds.
    pub fn input_files(&self) -> Vec<String> {
        let mut names = match self.command.model().input {
            InputKind::Trace => self.workload.traces.clone(),
            InputKind::Cluster => self.cluster.files.clone(),
            InputKind::Workflow => self.workflow.file.as_slice().into(),
            InputKind::Tasks => self.market.file.as_slice().into(),
        };
        if let Some(mut study) = self.study.clone() {
            names.extend(study.files_mut().into_iter().map(std::mem::take));
            names.sort();
            names.dedup();
        }
        names
    }

    /// Every name of a file in the settings, whether or not its command reads that file.
    pub fn input_files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.workload
            .traces
            .iter_mut()
            .chain(&mut self.cluster.files)
            .chain(&mut self.workflow.file)
            .chain(&mut self.market.file)
            .chain(self.study.iter_mut().flat_map(Study::files_mut))
    }

    /// A trace on its own machine, under EASY.
    pub fn for_trace(name: impl Into<String>) -> Self {
        Self {
            workload: Workload { traces: vec![name.into()], ..Workload::default() },
            ..Self::default()
        }
    }
}

fn is_usual_bound(bound: &Span) -> bool {
    *bound == USUAL_SLOWDOWN_BOUND
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
