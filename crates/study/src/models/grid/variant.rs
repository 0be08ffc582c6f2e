//! What differs between the runs of one study: the strategy, and under a what-if the sites and limits.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_batch::{JobAttributes, Setup, UserLimits};
use gridloom_formats::Trace;
use gridloom_jobs::Workload;
use gridloom_schedule::energy::Meter;
use gridloom_schema::report::WorkloadSummary;
use gridloom_schema::scenario::{Command, Grid, UserLimit};
use gridloom_schema::{RunName, Scenario, Strategy};

use super::recorded;
use crate::StudyError;

const NO_LIMIT: u32 = u32::MAX;

pub(super) struct Variant {
    pub name: RunName,
    pub grid: Grid,
    pub setup: Setup,
}

/// Gives a variant for each strategy, and then one for each what-if. `baseline` is the scenario's grid,
/// with its sites listed.
pub(super) fn variants(
    scenario: &Scenario,
    baseline: &Grid,
    trace: &Arc<Trace>,
    meter: &Arc<Meter>,
    summary: &WorkloadSummary,
) -> Result<Vec<Variant>, StudyError> {
    let workload = &trace.workload;
    let mistakes = scenario.mistakes_with_columns(workload.number_headings());
    if !mistakes.is_empty() {
        return Err(StudyError::Settings(mistakes));
    }
    let mut variants = Vec::new();
    let usual_limits = user_limits(baseline.user_limit, workload)?;
    let strategies: &[Strategy] = match scenario.command {
        Command::Analyse => &[Strategy::RECORDED],
        // A federation lists its own runs, and takes only their other settings from here.
        Command::Federate => &[Strategy::EASY],
        _ => &scenario.strategies,
    };
    for &strategy in strategies {
        let mut grid = baseline.clone();
        if strategy.is_recorded() {
            grid.sites = recorded::machine(scenario.command, &baseline.sites, summary);
            recorded::check_energy(&grid)?;
        }
        let setup = setup(strategy, &grid, usual_limits.clone(), scenario, trace, meter);
        variants.push(Variant { name: RunName::Brokered(strategy), grid, setup });
    }
    let first_simulated = strategies.iter().copied().find(|strategy| !strategy.is_recorded());
    for &change in &scenario.what_if {
        let changed = Scenario { grid: change.applied_to(baseline), ..scenario.clone() };
        if let Some(mistake) = changed.mistakes().first() {
            return Err(StudyError::Unsuited(format!("Under {change}: {}", mistake.message)));
        }
        let grid = changed.grid;
        let strategy = change.policy.or(first_simulated).unwrap_or(Strategy::EASY);
        let setup =
            setup(strategy, &grid, user_limits(grid.user_limit, workload)?, scenario, trace, meter);
        variants.push(Variant { name: RunName::WhatIf(change), grid, setup });
    }
    Ok(variants)
}

fn setup(
    strategy: Strategy,
    grid: &Grid,
    user_limits: Option<UserLimits>,
    scenario: &Scenario,
    trace: &Arc<Trace>,
    meter: &Arc<Meter>,
) -> Setup {
    Setup {
        sizes: grid.sites.iter().map(|site| site.processors).collect(),
        speeds: grid.speeds.clone(),
        meter: Arc::clone(meter),
        strategy,
        overrun: grid.overrun,
        outages: grid.outages.clone(),
        wall_limit: grid.wall_limit.map_or(Time::MAX, Time::from),
        user_limits,
        formulas: scenario.formulas.clone(),
        policies: scenario.policies.clone(),
        attributes: JobAttributes::of(Arc::clone(trace)),
        seed: scenario.seed,
    }
}

/// Jobs with no user, and users with no recorded start, have no limit.
fn user_limits(
    limit: Option<UserLimit>,
    workload: &Workload,
) -> Result<Option<UserLimits>, StudyError> {
    let Some(limit) = limit else { return Ok(None) };
    let (users, user_of) = workload.groups(|labels| (labels.user, labels.log));
    let counts: Vec<u64> = match limit {
        UserLimit::Jobs(count) => vec![count.into(); users.len()],
        UserLimit::Recorded => workload.recorded_peaks(users.len(), &user_of, |_| 1),
    };
    let mut limits = Vec::new();
    for ((user, _), count) in users.into_iter().zip(counts) {
        limits.push(if user.is_empty() || count == 0 { NO_LIMIT } else { count as u32 });
    }
    if limits.iter().all(|&limit| limit == NO_LIMIT) {
        let starts = if limit == UserLimit::Recorded { " and their recorded starts" } else { "" };
        let message = format!("A limit on each user needs a log that has users{starts}.");
        return Err(StudyError::Unsuited(message));
    }
    let users = (0..workload.len()).map(|job| user_of(job) as u32).collect();
    Ok(Some(UserLimits { users, limits }))
}
