//! The list of models. Each has a folder with its [`Model`], and is named in this file.

mod cluster;
mod descriptor;
mod federation;
mod grid;
mod log;
mod market;
mod optimize;
mod workflow;

pub use descriptor::{Model, Role, Tab, Variants};
use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::report::{
    Calibration, Heatmap, MarketReport, Report, StudyReport, Tradeoff, TuningReport, WorkflowReport,
};

named_enum! {
    /// The question that a scenario asks.
    #[derive(Default)]
    Command, "command" {
        Analyse = "analyse" | "analyze": "Show a log's schedule as it ran.",
        #[default]
        Simulate = "simulate": "Compare strategies on a grid.",
        Optimize = "optimize" | "optimise": "Search for a good allocation of a batch.",
        Calibrate = "calibrate": "Compare the genetic algorithm's operators.",
        Workflow = "workflow": "Schedule a workflow on hardware that fails.",
        Tradeoff = "tradeoff": "Trace a workflow's makespan against its reliability.",
        Market = "market": "Run a bag of tasks within a deadline and a budget.",
        Heatmap = "heatmap": "Compare the market's strategies over deadlines and budgets.",
        Federate = "federate": "Let schedulers forward jobs to each other.",
        Cluster = "cluster": "Replay a Slurm cluster, and ask what if.",
    }
}

impl Command {
    pub fn model(self) -> &'static Model {
        match self {
            Self::Analyse => &log::MODEL,
            Self::Simulate => &grid::MODEL,
            Self::Optimize => &optimize::MODEL,
            Self::Calibrate => &optimize::CALIBRATION,
            Self::Workflow | Self::Tradeoff => &workflow::MODEL,
            Self::Market | Self::Heatmap => &market::MODEL,
            Self::Federate => &federation::MODEL,
            Self::Cluster => &cluster::MODEL,
        }
    }
}

/// What any scenario gives. Its JSON is that of the report inside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnyReport {
    Grid(Box<Report>),
    Calibration(Box<Calibration>),
    Workflow(Box<WorkflowReport>),
    Tradeoff(Box<Tradeoff>),
    Market(Box<MarketReport>),
    Heatmap(Box<Heatmap>),
    Study(Box<StudyReport>),
    Tuning(Box<TuningReport>),
}

impl AnyReport {
    /// Running this again gives the same report.
    pub fn scenario(&self) -> &Scenario {
        match self {
            Self::Grid(report) => &report.scenario,
            Self::Calibration(report) => &report.scenario,
            Self::Workflow(report) => &report.scenario,
            Self::Tradeoff(report) => &report.scenario,
            Self::Market(report) => &report.scenario,
            Self::Heatmap(report) => &report.scenario,
            Self::Study(report) => &report.scenario,
            Self::Tuning(report) => &report.scenario,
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
        Front = "front": "Sixty jobs on four sites: makespan against turnaround",
        ReplicaCost = "replica-cost": "Ten tasks on eight nodes that often fail",
        SlurmLog = "slurm-log": "What a real Slurm did with 360 jobs on eight nodes",
        Cluster = "cluster": "A real Slurm with GPUs, limits, arrays and a maintenance window",
        FairShare = "fair-share": "A real Slurm whose accounts have unequal shares",
        Carbon = "carbon": "A fast site on coal, and a slow one on sun",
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
            | Self::Carbon
            | Self::Typed
            | Self::WhatIf
            | Self::Sweep
            | Self::Estimates => Command::Simulate,
            Self::SlurmLog => Command::Analyse,
            Self::Cluster | Self::FairShare => Command::Cluster,
            Self::Testbed | Self::SmallMarket => Command::Market,
            Self::Ring | Self::Hierarchy => Command::Federate,
            Self::Batch | Self::SmallBatch | Self::Genetic | Self::Front => Command::Optimize,
            Self::Replicas | Self::SmallWorkflow | Self::ReplicaCost => Command::Workflow,
        }
    }
}
