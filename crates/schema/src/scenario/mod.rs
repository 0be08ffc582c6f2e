//! Everything that defines a run, apart from its input files.

mod axis;
mod check;
mod federation;
mod generator;
mod grid;
mod market;
mod optimize;
mod outages;
mod platform;
mod study;
mod value;
mod what_if;
mod workflow;
mod workload;

use serde::{Deserialize, Serialize};

pub use axis::{Axis, Case, Steps};
pub use check::Mistake;
pub use federation::{Entry, Federation, Forwarding, SchedulerLink, Topology};
pub use generator::{Distribution, Generator, Lublin, Shape, Simple};
pub use grid::{Formulas, Grid, GridPreset, Site};
pub use market::{Market, MarketStrategy, Resource, Task, TaskModel};
pub use optimize::{Crossover, Genetic, Knows, Method, Mutation, Operator, Optimize, Weights};
pub use outages::{DownWindow, Outages, Restart, SiteFailures};
pub use platform::{Link, Node, Platform};
pub use study::{LOGS_KEY, Paper, Quick, Settings, Study, Sweep};
pub use value::Value;
pub use what_if::{Change, Grouping, Lever, Resize, UserLimit};
pub use workflow::{
    Exposure, GraphModel, Hardware, ReplicaGenetic, Starts, Target, Workflow, WorkflowStrategy,
};
pub use workload::{Align, Filter, Fluctuation, Status, Window, Workload};

use crate::{Metric, Strategy};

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
    #[serde(skip_serializing_if = "is_default")]
    pub optimize: Optimize,
    #[serde(skip_serializing_if = "is_default")]
    pub workflow: Workflow,
    #[serde(skip_serializing_if = "is_default")]
    pub market: Market,
    #[serde(skip_serializing_if = "is_default")]
    pub federation: Federation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: VERSION,
            command: Command::default(),
            seed: 0,
            strategies: vec![Strategy::EASY],
            compare: vec![Metric::Makespan, Metric::MeanWait, Metric::MeanBoundedSlowdown],
            what_if: Vec::new(),
            by: None,
            workload: Workload::default(),
            grid: Grid::default(),
            formulas: Formulas::default(),
            optimize: Optimize::default(),
            workflow: Workflow::default(),
            market: Market::default(),
            federation: Federation::default(),
            study: None,
        }
    }
}

impl Scenario {
    /// Those that its command reads.
    pub fn input_files(&self) -> Vec<String> {
        let mut names = match self.command.input() {
            InputKind::Trace => self.workload.traces.clone(),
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

    pub fn input_files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.workload
            .traces
            .iter_mut()
            .chain(&mut self.workflow.file)
            .chain(&mut self.market.file)
            .chain(self.study.iter_mut().flat_map(Study::files_mut))
    }

    /// What the page opens on. It is not a file, so that the page's first worker needs no parser.
    pub fn first() -> Self {
        let model = Lublin { jobs: 500, processors: 32, arrival_rate: 3.0, ..Lublin::default() };
        Self {
            strategies: ["Min_LB-EASY", "Min_LB-FCFS", "Min_ST+EASY-EASY", "Random-EASY"]
                .iter()
                .flat_map(|name| name.parse())
                .collect(),
            workload: Workload { generator: Some(Generator::Lublin(model)), ..Workload::default() },
            grid: Grid {
                sites: [("North", 48), ("East", 32), ("West", 16)]
                    .map(|(name, processors)| Site { name: name.into(), processors })
                    .into(),
                ..Grid::default()
            },
            ..Self::default()
        }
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
        Market = "market": "Run a bag of tasks within a deadline and a budget.",
        Heatmap = "heatmap": "Compare the market's strategies over deadlines and budgets.",
        Federate = "federate": "Let schedulers forward jobs to each other.",
    }
}

impl Command {
    /// The command whose view shows this one's result beside its own.
    pub fn main(self) -> Self {
        match self {
            Self::Tradeoff => Self::Workflow,
            Self::Heatmap => Self::Market,
            main => main,
        }
    }

    pub fn input(self) -> InputKind {
        match self {
            Self::Simulate | Self::Optimize | Self::Calibrate | Self::Federate => InputKind::Trace,
            Self::Market | Self::Heatmap => InputKind::Tasks,
            Self::Workflow | Self::Tradeoff => InputKind::Workflow,
        }
    }
}

named_enum! {
    /// What a command runs on.
    InputKind, "kind of input" {
        Trace = "trace": "a trace of jobs",
        Workflow = "workflow": "a workflow",
        Tasks = "tasks": "a list of tasks for the market",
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
        Outages = "outages": "Sites that fail, and jobs that take checkpoints",
        Typed = "typed": "Five jobs typed into a table",
        WhatIf = "what-if": "An operator's what-if: more processors, another policy, a cap",
        Sweep = "sweep": "Three policies as the load rises, over ten seeds",
        Estimates = "estimates": "What wrong estimates cost",
        Genetic = "genetic": "The genetic algorithm on forty jobs",
        Testbed = "testbed": "The experiment of Yu et al., on a WWG-like testbed",
        SmallMarket = "small-market": "Eight tasks on three resources, with transfer times",
        Ring = "ring": "Six schedulers in a ring, beside a central broker",
        Hierarchy = "hierarchy": "A tree of schedulers, with priorities and delays",
    }
}

impl Example {
    pub fn is_study(self) -> bool {
        matches!(self, Self::Sweep | Self::Estimates)
    }

    pub fn command(self) -> Command {
        match self {
            Self::ThreeSites
            | Self::OneCluster
            | Self::Fluctuation
            | Self::Outages
            | Self::Typed
            | Self::WhatIf
            | Self::Sweep
            | Self::Estimates => Command::Simulate,
            Self::Testbed | Self::SmallMarket => Command::Market,
            Self::Ring | Self::Hierarchy => Command::Federate,
            Self::Batch | Self::SmallBatch | Self::Genetic => Command::Optimize,
            Self::Replicas | Self::SmallWorkflow => Command::Workflow,
        }
    }
}
