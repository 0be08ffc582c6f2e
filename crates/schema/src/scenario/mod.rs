//! Everything that defines a run, apart from its input files.

mod check;
mod generator;
mod grid;
mod optimize;
mod platform;
mod workflow;
mod workload;

use serde::{Deserialize, Serialize};

pub use check::Mistake;
pub use generator::{Distribution, Generator, Lublin, Shape, Simple};
pub use grid::{Grid, GridPreset, Site};
pub use optimize::{Crossover, Genetic, Knows, Method, Mutation, Operator, Optimize, Weights};
pub use platform::{Link, Node, Platform};
pub use workflow::{
    Exposure, GraphModel, Hardware, ReplicaGenetic, Starts, Target, Workflow, WorkflowStrategy,
};
pub use workload::{Fluctuation, Window, Workload};

use crate::{Metric, Strategy};

/// The version of the stored format. Adding an optional key keeps it; any other change needs a
/// new version and a migration.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub version: u32,
    pub command: Command,
    pub seed: u64,
    pub strategies: Vec<Strategy>,
    /// The metrics over which a strategy's distance from the best is averaged.
    pub compare: Vec<Metric>,
    #[serde(skip_serializing_if = "is_default")]
    pub workload: Workload,
    #[serde(skip_serializing_if = "is_default")]
    pub grid: Grid,
    #[serde(skip_serializing_if = "is_default")]
    pub optimize: Optimize,
    #[serde(skip_serializing_if = "is_default")]
    pub workflow: Workflow,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: VERSION,
            command: Command::default(),
            seed: 0,
            strategies: vec![Strategy::EASY],
            compare: vec![Metric::Makespan, Metric::MeanWait, Metric::MeanBoundedSlowdown],
            workload: Workload::default(),
            grid: Grid::default(),
            optimize: Optimize::default(),
            workflow: Workflow::default(),
        }
    }
}

impl Scenario {
    /// Those that its command reads.
    pub fn input_files(&self) -> &[String] {
        match self.command.input() {
            InputKind::Trace => &self.workload.traces,
            InputKind::Workflow => self.workflow.file.as_slice(),
        }
    }

    pub fn input_files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.workload.traces.iter_mut().chain(&mut self.workflow.file)
    }

    /// A trace on its own machine, under EASY.
    pub fn for_trace(name: impl Into<String>) -> Self {
        Self {
            workload: Workload { traces: vec![name.into()], ..Workload::default() },
            ..Self::default()
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

named_enum! {
    /// The question that a scenario asks.
    #[derive(Default)]
    Command, "command" {
        #[default]
        Simulate = "simulate": "Compare strategies on a grid.",
        Optimize = "optimize" | "optimise": "Search for a good allocation of a batch.",
        Calibrate = "calibrate": "Compare the genetic algorithm's operators.",
        Workflow = "workflow": "Schedule a workflow on hardware that fails.",
        Tradeoff = "tradeoff": "Trace a workflow's makespan against its reliability.",
    }
}

impl Command {
    /// The command whose view shows this one's result beside its own.
    pub fn main(self) -> Self {
        if self == Self::Tradeoff { Self::Workflow } else { self }
    }

    pub fn input(self) -> InputKind {
        match self {
            Self::Simulate | Self::Optimize | Self::Calibrate => InputKind::Trace,
            Self::Workflow | Self::Tradeoff => InputKind::Workflow,
        }
    }
}

named_enum! {
    /// What a command runs on.
    InputKind, "kind of input" {
        Trace = "trace": "a trace of jobs",
        Workflow = "workflow": "a workflow",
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
        Batch = "batch": "A batch on the ten sites of Yaurima et al.",
        SmallBatch = "small-batch": "Forty jobs on three sites, with run times known",
        Replicas = "replicas": "The defaults of He et al.: 40 tasks on 50 nodes",
        SmallWorkflow = "small-workflow": "Ten tasks on six nodes",
    }
}

impl Example {
    pub fn command(self) -> Command {
        match self {
            Self::ThreeSites | Self::OneCluster | Self::Fluctuation => Command::Simulate,
            Self::Batch | Self::SmallBatch => Command::Optimize,
            Self::Replicas | Self::SmallWorkflow => Command::Workflow,
        }
    }
}
