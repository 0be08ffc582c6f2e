//! The settings that `workflow` and `tradeoff` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_formats::read_platform;
use gridloom_schema::scenario::{
    Distribution, Example, Exposure, Platform, ReplicaGenetic, Starts, WorkflowStrategy,
};
use gridloom_schema::{Scenario, Span};

use crate::cli::files::Files;
use crate::cli::named::by_name;
use crate::cli::start_flags::StartFlags;
use crate::cli::{Common, set, set_all, set_some};

#[derive(Args)]
pub struct WorkflowFlags {
    /// WfFormat, Pegasus DAX, STG, DOT or Gridloom's JSON. Without one, the graph is generated
    #[arg(value_name = "FILE")]
    file: Option<String>,
    /// Repeat it to compare several [default: assured]
    #[arg(long = "strategy", value_name = "S", value_delimiter = ',', value_parser = by_name::<WorkflowStrategy>())]
    strategies: Vec<WorkflowStrategy>,
    /// ftsa gives each task one replica more than this [default: 2]
    #[arg(long, value_name = "E")]
    faults: Option<u32>,
    /// Trials behind the simulated reliability [default: 20000]
    #[arg(long, value_name = "N")]
    trials: Option<u32>,
    /// When hardware can fail in a trial [default: busy]
    #[arg(long, value_name = "WHEN", value_parser = by_name::<Exposure>())]
    exposure: Option<Exposure>,
    /// Let no node or link fail, and leave reliability out of the table
    #[arg(long, conflicts_with_all = ["node_mtbf", "link_mtbf"])]
    no_failures: bool,
    /// Let a link carry any number of messages at once
    #[arg(long)]
    no_contention: bool,
    /// What exact's replicas wait for [default: general]
    #[arg(long, value_name = "KIND", value_parser = by_name::<Starts>())]
    starts: Option<Starts>,
    /// Have ramd drop the replicas that its target can spare
    #[arg(long)]
    prune: bool,
    /// How long assured searches, as a multiple of the usual [default: 1]
    #[arg(long, value_name = "X")]
    effort: Option<f64>,
    /// Communication over computation. A file's data is scaled to it [default: the file's own; if generated, 0.4]
    #[arg(long, value_name = "X")]
    ccr: Option<f64>,
    #[command(flatten)]
    start: StartFlags,
    /// How many tasks [default: 40]
    #[arg(long, value_name = "N", conflicts_with = "file", help_heading = "Generated workflow")]
    tasks: Option<u32>,
    #[command(flatten)]
    platform: PlatformFlags,
    #[command(flatten)]
    genetic: ReplicaGeneticFlags,
}

impl WorkflowFlags {
    pub fn scenario(self, common: &Common) -> Result<(Scenario, PathBuf)> {
        let names_input = self.file.is_some() || self.tasks.is_some();
        let (mut scenario, folder) = self.start.scenario(Example::Replicas, names_input, common)?;
        let settings = &mut scenario.workflow;
        if names_input {
            settings.file = self.file;
        }
        set_all(&mut settings.strategies, self.strategies);
        set(&mut settings.faults, self.faults);
        set(&mut settings.trials, self.trials);
        set(&mut settings.exposure, self.exposure);
        set(&mut settings.starts, self.starts);
        set(&mut settings.effort, self.effort);
        set(&mut settings.generator.tasks, self.tasks);
        if settings.file.is_some() {
            set_some(&mut settings.ccr, self.ccr);
        } else {
            set(&mut settings.generator.ccr, self.ccr);
        }
        settings.failures &= !self.no_failures;
        settings.contention &= !self.no_contention;
        settings.prune |= self.prune;
        self.platform.apply(&mut settings.platform, &common.files)?;
        self.genetic.apply(&mut settings.genetic);
        Ok((scenario, folder))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Platform")]
struct PlatformFlags {
    /// Gridloom's JSON with "nodes" and "links"
    #[arg(long, value_name = "FILE.json", conflicts_with = "nodes")]
    platform: Option<PathBuf>,
    /// How many nodes [default: 50]
    #[arg(long, value_name = "N")]
    nodes: Option<u32>,
    /// How many tasks each node runs at once [default: 1]
    #[arg(long, value_name = "N")]
    cores: Option<u32>,
    /// One speed, or LOW:HIGH [default: 5:30; for a file, 0.5:2]
    #[arg(long, value_name = "RANGE")]
    speed: Option<Distribution>,
    /// Likewise [default: 0.5:10; for a file, 10:125 MB/s]
    #[arg(long, value_name = "RANGE")]
    bandwidth: Option<Distribution>,
    /// The mean time between a typical node's failures [default: 2000s; for a file, 100h]
    #[arg(long, value_name = "DURATION")]
    node_mtbf: Option<Span>,
    /// Likewise for a link
    #[arg(long, value_name = "DURATION")]
    link_mtbf: Option<Span>,
}

impl PlatformFlags {
    fn apply(self, platform: &mut Platform, files: &Files) -> Result<()> {
        if let Some(path) = self.platform {
            *platform = read_platform(files.open_source(&path)?)?;
        }
        if self.nodes.is_some() {
            platform.node_count = self.nodes;
            platform.nodes = Vec::new();
        }
        set_some(&mut platform.cores, self.cores);
        for node in &mut platform.nodes {
            set(&mut node.cores, self.cores);
        }
        set_some(&mut platform.speed, self.speed);
        set_some(&mut platform.bandwidth, self.bandwidth);
        set_some(&mut platform.node_mtbf, self.node_mtbf);
        set_some(&mut platform.link_mtbf, self.link_mtbf);
        Ok(())
    }
}

#[derive(Args)]
#[command(next_help_heading = "ramd's genetic algorithm")]
struct ReplicaGeneticFlags {
    /// Individuals in a generation [default: 20]
    #[arg(long, value_name = "N")]
    population: Option<u32>,
    /// For each task [default: 10]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// Individuals drawn to cross in each generation [default: 10]
    #[arg(long, value_name = "N")]
    mates: Option<u32>,
    /// The chance that a pair of mates cross [default: 0.5]
    #[arg(long, value_name = "P")]
    crossover_rate: Option<f64>,
    /// The chance that an individual is mutated [default: 0.25]
    #[arg(long, value_name = "P")]
    mutation_rate: Option<f64>,
}

impl ReplicaGeneticFlags {
    fn apply(self, genetic: &mut ReplicaGenetic) {
        set(&mut genetic.population, self.population);
        set(&mut genetic.generations, self.generations);
        set(&mut genetic.mates, self.mates);
        set(&mut genetic.crossover_rate, self.crossover_rate);
        set(&mut genetic.mutation_rate, self.mutation_rate);
    }
}
