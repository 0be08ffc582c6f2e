//! `federate`: lets schedulers forward jobs to each other.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_charts::federation::topology;
use gridloom_present::federation;
use gridloom_schema::scenario::{Entry, Example, Federation, Forwarding, SchedulerLink, Topology};
use gridloom_schema::{OwnName, PolicyName, Span, Strategy};
use gridloom_study::models::federation::Federate;

use super::grid::USUAL_METRICS;
use super::grid::outage_flags::OutageFlags;
use crate::cli::closer_look::LookFlags;
use crate::cli::energy_flags::EnergyFlags;
use crate::cli::execute::{FIGURE_WIDTH, SaveFlag};
use crate::cli::grid_tables::TableFlags;
use crate::cli::named::{by_name, names};
use crate::cli::policy_flag::PolicyFlag;
use crate::cli::scenario_flags::{GridFlags, WorkloadFlags};
use crate::cli::schedule_files::ScheduleFlags;
use crate::cli::{Common, set, set_all, set_some};

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    federation: FederationFlags,
    #[command(flatten)]
    policies: PolicyFlag,
    /// Submit every job at time 0, in its original order
    #[arg(long)]
    offline: bool,
    /// Print each scheduler's figures, and the waits by priority
    #[arg(long)]
    monitor: bool,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    outages: OutageFlags,
    #[command(flatten)]
    energy: EnergyFlags,
    #[command(flatten)]
    files: ScheduleFlags,
    /// Draw the schedulers and the flow of forwarded jobs
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    graph: Option<PathBuf>,
    #[command(flatten)]
    save: SaveFlag,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Args)]
struct FederationFlags {
    /// Where a blocked job goes. Repeat it to compare several [default: job-random]
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = by_name::<Forwarding>())]
    forward: Vec<Forwarding>,
    /// A central broker to set beside them, such as Min_LB-FCFS
    #[arg(long, value_name = "STRATEGY", value_delimiter = ',')]
    central: Vec<Strategy>,
    /// The policy of every scheduler, such as EASY, or one that --policy defines [default: FCFS]
    #[arg(long, value_name = "POLICY")]
    local: Option<PolicyName>,
    /// How schedulers are linked [default: ring]
    #[arg(long, value_parser = by_name::<Topology>())]
    topology: Option<Topology>,
    /// The links themselves, such as 0-1,1-2:30s
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    links: Vec<SchedulerLink>,
    /// The children of each scheduler in a tree [default: 2]
    #[arg(long, value_name = "N")]
    arity: Option<u32>,
    /// How many sites each scheduler owns, in order [default: one each]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    clusters: Vec<u32>,
    /// For each hop [default: 0]
    #[arg(long, value_name = "DURATION")]
    delay: Option<Span>,
    /// How many hops away a scheduler looks [default: any]
    #[arg(long, value_name = "N")]
    radius: Option<u32>,
    /// After this many forwards a job stays where it is [default: 3]
    #[arg(long, value_name = "N")]
    max_forwards: Option<u32>,
    /// Where a job enters [default: logged]
    #[arg(long, value_name = "RULE", value_parser = by_name::<Entry>())]
    entry: Option<Entry>,
    /// Draw each job's priority from this many [default: as in the input]
    #[arg(long, value_name = "N")]
    priority_levels: Option<u32>,
}

impl FederationFlags {
    fn apply(self, settings: &mut Federation) -> Result<(), crate::cli::BadUsage> {
        if !self.links.is_empty() && self.topology.is_some_and(|given| given != Topology::Links) {
            return Err(crate::cli::BadUsage("Give either --links or another --topology.".into()));
        }
        set(&mut settings.topology, self.topology);
        if !self.links.is_empty() {
            settings.topology = Topology::Links;
        }
        set_all(&mut settings.forward, self.forward);
        set_all(&mut settings.central, self.central);
        set(&mut settings.local, self.local);
        set_all(&mut settings.links, self.links);
        set_all(&mut settings.clusters, self.clusters);
        set(&mut settings.arity, self.arity);
        set(&mut settings.delay, self.delay);
        set_some(&mut settings.radius, self.radius);
        set(&mut settings.max_forwards, self.max_forwards);
        set(&mut settings.entry, self.entry);
        set_some(&mut settings.priority_levels, self.priority_levels);
        Ok(())
    }
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::Ring, common)?;
    flags.grid.apply(&mut scenario);
    flags.energy.apply(&mut scenario.grid.energy, common)?;
    flags.outages.apply(&mut scenario.grid.outages)?;
    // A policy that was defined is meant to run, unless --local or a central broker says where it does.
    let defined = flags.policies.define(&mut scenario);
    let is_central =
        |name: &OwnName| flags.federation.central.iter().any(|one| one.uses(name.as_str()));
    if let Some(&name) = defined.iter().rfind(|name| !is_central(name)) {
        scenario.federation.local = name.into();
    }
    flags.federation.apply(&mut scenario.federation)?;
    scenario.grid.offline |= flags.offline;
    let rules = names(&scenario.federation.forward);
    let runs = [rules.clone(), names(&scenario.federation.central)].concat();
    let files = flags.files.reserve(&common.files, &runs)?;
    let graphs = common.files.reserve_for_runs(flags.graph.as_deref(), &rules)?;
    let result = &flags.save.run::<Federate>(scenario, &folder, common)?;
    let report = &result.report;
    files.write(result, 0)?;
    let federated: Vec<_> = report
        .runs
        .iter()
        .filter_map(|run| Some((run.strategy.to_string(), run.federation.as_ref()?)))
        .collect();
    for (graph, (_, monitoring)) in graphs.iter().zip(&federated) {
        let chart = topology(monitoring, report.scenario.federation.topology, FIGURE_WIDTH);
        graph.write_text(&chart.scene.to_svg())?;
    }
    flags.look.present(result, common, || {
        let mut printout = flags.tables.show(report, &USUAL_METRICS);
        printout.gap();
        for (rule, monitoring) in &federated {
            printout.text(&format!("{rule}: {}\n", federation::summary(monitoring)));
            if flags.monitor {
                printout.table_about(rule, federation::scheduler_table(monitoring));
                printout.table_about(rule, federation::priority_table(monitoring));
                printout.gap();
            }
        }
        printout
    })
}
