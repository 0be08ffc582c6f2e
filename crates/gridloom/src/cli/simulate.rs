use anyhow::Result;
use clap::Args;

use gridloom_schema::formula::{JobValue, SiteValue};
use gridloom_schema::scenario::{Change, Example, Grouping, UserLimit};
use gridloom_schema::{Broker, LocalPolicy, Metric, Span, Strategy};
use gridloom_study::Outcome;

use super::closer_look::LookFlags;
use super::execute::SaveFlag;
use super::grid_tables::TableFlags;
use super::named::{by_name, listing};
use super::outage_flags::OutageFlags;
use super::output::ScheduleFiles;
use super::scenario_flags::{GridFlags, WorkloadFlags};
use super::{Common, set, set_all, set_some};

/// These fit a terminal; `--all-metrics` shows the rest.
pub const USUAL_METRICS: [Metric; 10] = [
    Metric::Makespan,
    Metric::Utilization,
    Metric::MeanWait,
    Metric::MaxWait,
    Metric::MeanTurnaround,
    Metric::MeanBoundedSlowdown,
    Metric::Restarts,
    Metric::LostWork,
    Metric::Goodput,
    Metric::KilledWork,
];

#[derive(Args)]
#[command(after_long_help = listing::<Broker>("Brokers") + "\n" + &listing::<LocalPolicy>("Local policies and planners")
    + "\n" + &listing::<JobValue>("Values in --order") + "\n" + &listing::<SiteValue>("Values in --score"))]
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
    /// Set a change beside the first strategy: processors=+25%, policy=SJBF, wall-limit=24h or user-limit=4. Join several with &
    #[arg(long, value_name = "CHANGE", value_delimiter = ',')]
    what_if: Vec<Change>,
    /// Kill any job after this long
    #[arg(long, value_name = "DURATION")]
    wall_limit: Option<Span>,
    /// The most jobs that one user may have queued or running; or recorded, for each user's own peak in the log
    #[arg(long, value_name = "N")]
    user_limit: Option<UserLimit>,
    /// The queue's order under the policy Formula, lowest first [default: -(wait / estimate)^3 * width]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    order: Option<String>,
    /// Let no job pass the first in that order
    #[arg(long)]
    no_backfill: bool,
    /// A site's score under the broker Formula; the lowest wins [default: start + work / size]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    score: Option<String>,
    /// Split the metrics
    #[arg(long, value_name = "WHAT", value_parser = by_name::<Grouping>())]
    by: Option<Grouping>,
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
    #[command(flatten)]
    look: LookFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    flags.grid.apply(&mut scenario);
    flags.outages.apply(&mut scenario.grid.outages)?;
    scenario.grid.offline |= flags.offline;
    let (has_order, has_score, has_strategies) = (
        flags.order.is_some() || flags.no_backfill,
        flags.score.is_some(),
        !flags.strategies.is_empty(),
    );
    set_all(&mut scenario.strategies, flags.strategies);
    set(&mut scenario.formulas.order, flags.order);
    set(&mut scenario.formulas.score, flags.score);
    scenario.formulas.backfill &= !flags.no_backfill;
    let uses = |test: fn(&Strategy) -> bool| scenario.strategies.iter().any(test);
    let unused = (
        has_order && !uses(|strategy| strategy.orders_by_formula()),
        has_score && !uses(|strategy| strategy.broker() == Broker::Formula),
    );
    if unused != (false, false) {
        // A formula is meant to run: alone, or beside the strategies that were named.
        let first = scenario.strategies.first().copied().unwrap_or(Strategy::EASY);
        let ordered = if has_order { first.with_local(LocalPolicy::Formula) } else { first };
        scenario.strategies.retain(|_| has_strategies);
        scenario.strategies.push(if has_score {
            ordered.with_broker(Broker::Formula)
        } else {
            ordered
        });
    }
    set_all(&mut scenario.compare, flags.compare);
    set_all(&mut scenario.what_if, flags.what_if);
    set_some(&mut scenario.by, flags.by);
    set_some(&mut scenario.grid.wall_limit, flags.wall_limit);
    set_some(&mut scenario.grid.user_limit, flags.user_limit);
    let outcome = flags.save.run(scenario, &folder, &flags.files.paths()?)?;
    let Outcome::Grid(result) = &outcome else { unreachable!("a simulation gives schedules") };
    flags.files.write(result, 0..result.report.runs.len())?;
    flags.look.present(&outcome, common, || flags.tables.show(&result.report, &USUAL_METRICS))
}
