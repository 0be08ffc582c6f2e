//! The commands of the models. Each model has a folder, and is named in this file.

pub(super) mod cluster;
mod federation;
pub(super) mod grid;
mod log;
mod market;
mod optimize;
mod workflow;

use clap::Subcommand;

use super::Common;

#[derive(Subcommand)]
pub enum Command {
    /// Show a log's schedule as it ran: what was used, who waited, and what was lost
    #[command(alias = "analyze")]
    Analyse(Box<log::Flags>),
    /// Run strategies on a trace and a grid, and compare them
    Simulate(Box<grid::Flags>),
    /// Replay a Slurm cluster from its own files, ask what if, and forecast when jobs will start
    Cluster(Box<cluster::Flags>),
    /// Search for a good allocation of a batch of jobs, and compare it with five heuristics
    #[command(alias = "optimise")]
    Optimize(Box<optimize::Flags>),
    /// Compare the genetic algorithm's crossovers and mutations, with an analysis of variance
    Calibrate(Box<optimize::calibrate::Flags>),
    /// Show a genetic operator at work on small individuals
    Operator(optimize::operator::Flags),
    /// Schedule a workflow's replicas on nodes and links that fail
    Workflow(Box<workflow::Flags>),
    /// Trace a workflow's makespan against its reliability, as the target R varies
    Tradeoff(Box<workflow::TradeoffFlags>),
    /// Let schedulers with their own queues forward jobs to each other, with no central broker
    Federate(Box<federation::Flags>),
    /// Run a bag of tasks on priced resources, within a deadline and a budget
    Market(Box<market::Flags>),
    /// Compare two of the market's strategies over many deadlines and budgets
    Heatmap(Box<market::HeatmapFlags>),
}

impl Command {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        match self {
            Self::Analyse(flags) => log::run(*flags, common),
            Self::Simulate(flags) => grid::run(*flags, common),
            Self::Cluster(flags) => cluster::run(*flags, common),
            Self::Optimize(flags) => optimize::run(*flags, common),
            Self::Calibrate(flags) => optimize::calibrate::run(*flags, common),
            Self::Operator(flags) => optimize::operator::run(&flags, common),
            Self::Workflow(flags) => workflow::run(*flags, common),
            Self::Tradeoff(flags) => workflow::run_tradeoff(*flags, common),
            Self::Federate(flags) => federation::run(*flags, common),
            Self::Market(flags) => market::run(*flags, common),
            Self::Heatmap(flags) => market::run_heatmap(*flags, common),
        }
    }
}
