//! `simulate`: compares strategies on a grid.

pub mod outage_flags;

use anyhow::{Result, bail};
use clap::Args;

use gridloom_schema::formula::{JobValue, SiteValue};
use gridloom_schema::scenario::{Change, Example, Grouping, UserLimit};
use gridloom_schema::{Broker, LocalPolicy, Metric, RunName, Scenario, Span, Strategy};
use gridloom_study::models::grid::Simulate;

use crate::cli::closer_look::LookFlags;
use crate::cli::energy_flags::EnergyFlags;
use crate::cli::execute::SaveFlag;
use crate::cli::grid_tables::TableFlags;
use crate::cli::named::{by_name, listing, names};
use crate::cli::policy_flag::PolicyFlag;
use crate::cli::scenario_flags::{GridFlags, WorkloadFlags};
use crate::cli::schedule_files::ScheduleFlags;
use crate::cli::{BadUsage, Common, set, set_all, set_some};
use outage_flags::OutageFlags;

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
    + "\n" + &listing::<JobValue>("Values in --order and in a policy's orders")
    + "\n" + &listing::<SiteValue>("Values in --score"))]
pub struct Flags {
    /// Broker+Planner-Local, such as Min_CT+FCFS-EASY, or a local policy alone; or Recorded, for the
    /// schedule in the log. Repeat it to compare several [default: EASY]
    #[arg(long = "strategy", value_name = "S", value_delimiter = ',')]
    strategies: Vec<Strategy>,
    #[command(flatten)]
    policies: PolicyFlag,
    /// Submit every job at time 0, in its original order
    #[arg(long)]
    offline: bool,
    /// The metrics over which the distance from the best is averaged
    /// [default: makespan,mean_wait,mean_bounded_slowdown]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = by_name::<Metric>())]
    compare: Vec<Metric>,
    /// Set a change beside the first strategy: processors=+25%, policy=SJBF, wall-limit=24h or user-limit=4.
    /// Join several with &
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
    /// Let no job pass the first in the order of --order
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
    energy: EnergyFlags,
    #[command(flatten)]
    files: ScheduleFlags,
    #[command(flatten)]
    save: SaveFlag,
    #[command(flatten)]
    look: LookFlags,
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    flags.grid.apply(&mut scenario);
    flags.energy.apply(&mut scenario.grid.energy, common)?;
    flags.outages.apply(&mut scenario.grid.outages)?;
    scenario.grid.offline |= flags.offline;
    let given = GivenFlags {
        order: flags.order.is_some(),
        score: flags.score.is_some(),
        strategies: !flags.strategies.is_empty(),
    };
    set_all(&mut scenario.strategies, flags.strategies);
    set(&mut scenario.formulas.order, flags.order);
    set(&mut scenario.formulas.score, flags.score);
    add_formula_strategy(&mut scenario, &given);
    set_all(&mut scenario.compare, flags.compare);
    set_all(&mut scenario.what_if, flags.what_if);
    flags.policies.apply(&mut scenario);
    set_some(&mut scenario.by, flags.by);
    set_some(&mut scenario.grid.wall_limit, flags.wall_limit);
    set_some(&mut scenario.grid.user_limit, flags.user_limit);
    if flags.no_backfill {
        turn_backfilling_off(&mut scenario)?;
    }

    let changes: Vec<RunName> = scenario.what_if.iter().copied().map(RunName::WhatIf).collect();
    let runs = [names(&scenario.strategies), names(&changes)].concat();
    let files = flags.files.reserve(&common.files, &runs)?;
    let result = &flags.save.run::<Simulate>(scenario, &folder, common)?;
    files.write(result, 0)?;
    flags.look.present(result, common, || flags.tables.show(&result.report, &USUAL_METRICS))
}

struct GivenFlags {
    order: bool,
    score: bool,
    strategies: bool,
}

/// A formula that was given is meant to run: alone, or beside the strategies that were named.
fn add_formula_strategy(scenario: &mut Scenario, given: &GivenFlags) {
    let strategies = &mut scenario.strategies;
    let uses_order = strategies.iter().any(|strategy| strategy.orders_by_formula());
    let uses_score = strategies.iter().any(|strategy| strategy.broker() == Broker::Formula);
    let has_unused_formula = (given.order && !uses_order) || (given.score && !uses_score);
    if !has_unused_formula {
        return;
    }
    let mut added = strategies.first().copied().unwrap_or(Strategy::EASY);
    if given.order {
        added = added.with_local(LocalPolicy::Formula);
    }
    if given.score {
        added = added.with_broker(Broker::Formula);
    }
    if !given.strategies {
        strategies.clear();
    }
    strategies.push(added);
}

fn turn_backfilling_off(scenario: &mut Scenario) -> Result<()> {
    let what_if_policies = scenario.what_if.iter().filter_map(|change| change.policy);
    let mut strategies = scenario.strategies.iter().copied().chain(what_if_policies);
    if !strategies.any(|strategy| strategy.orders_by_formula()) {
        bail!(BadUsage(
            "--no-backfill needs --order, or the policy Formula. \
             For the order of arrival without backfilling, use --strategy FCFS."
                .into()
        ));
    }
    scenario.formulas.backfill = false;
    Ok(())
}
