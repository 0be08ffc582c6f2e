use anyhow::Result;
use clap::Args;

use gridloom_schema::scenario::Example;
use gridloom_schema::{Broker, LocalPolicy, Metric, Strategy};
use gridloom_study::Outcome;

use super::execute::{SaveFlag, present};
use super::grid_tables::TableFlags;
use super::named::{by_name, listing};
use super::outage_flags::OutageFlags;
use super::output::ScheduleFiles;
use super::scenario_flags::{GridFlags, WorkloadFlags};
use super::{Common, set_all};

/// These fit a terminal; `--all-metrics` shows the rest.
pub const USUAL_METRICS: [Metric; 9] = [
    Metric::Makespan,
    Metric::Utilization,
    Metric::MeanWait,
    Metric::MaxWait,
    Metric::MeanTurnaround,
    Metric::MeanBoundedSlowdown,
    Metric::Restarts,
    Metric::LostWork,
    Metric::Goodput,
];

#[derive(Args)]
#[command(after_long_help = listing::<Broker>("Brokers") + "\n" + &listing::<LocalPolicy>("Local policies and planners"))]
pub struct Flags {
    /// Broker+Planner-Local, such as Min_CT+FCFS-EASY, or a local policy alone. Repeat it to
    /// compare several [default: EASY]
    #[arg(long = "strategy", value_name = "S", value_delimiter = ',')]
    strategies: Vec<Strategy>,
    /// Submit every job at time 0, in its original order
    #[arg(long)]
    offline: bool,
    /// The metrics over which the distance from the best is averaged
    /// [default: makespan,mean_wait,mean_bounded_slowdown]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = by_name::<Metric>())]
    compare: Vec<Metric>,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    outages: OutageFlags,
    #[command(flatten)]
    files: ScheduleFiles,
    #[command(flatten)]
    save: SaveFlag,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    flags.grid.apply(&mut scenario);
    flags.outages.apply(&mut scenario.grid.outages)?;
    scenario.grid.offline |= flags.offline;
    set_all(&mut scenario.strategies, flags.strategies);
    set_all(&mut scenario.compare, flags.compare);
    let outcome = flags.save.run(scenario, &folder, &flags.files.paths()?)?;
    let Outcome::Grid(result) = &outcome else { unreachable!("a simulation gives schedules") };
    flags.files.write(result, 0..result.report.runs.len())?;
    present(&outcome, common, || flags.tables.show(&result.report, &USUAL_METRICS))
}
