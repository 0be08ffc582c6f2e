//! What differs between the runs of one study: the strategy, and under a what-if the sites and limits.

use gridloom_base::Time;
use gridloom_batch::{Setup, UserLimits, Workload};
use gridloom_schema::scenario::{Grid, UserLimit};
use gridloom_schema::{RunName, Scenario, Strategy};

use crate::StudyError;

pub(super) struct Variant {
    pub name: RunName,
    pub grid: Grid,
    pub setup: Setup,
}

/// `baseline` is the scenario's grid, with its sites listed.
pub(super) fn variants(
    scenario: &Scenario,
    baseline: &Grid,
    workload: &Workload,
) -> Result<Vec<Variant>, StudyError> {
    let limits = user_limits(baseline.user_limit, workload)?;
    let variant = |name, strategy, grid: Grid, user_limits| Variant {
        name,
        setup: Setup { user_limits, ..setup(strategy, &grid, scenario) },
        grid,
    };
    let plain = scenario.strategies.iter().map(|&strategy| {
        Ok(variant(RunName::Brokered(strategy), strategy, baseline.clone(), limits.clone()))
    });
    let changed = scenario.what_if.iter().map(|change| {
        let changed = Scenario { grid: change.applied_to(baseline), ..scenario.clone() };
        if let Some(mistake) = changed.mistakes().first() {
            return Err(StudyError::Unsuited(format!("Under {change}: {}", mistake.message)));
        }
        let limits = user_limits(changed.grid.user_limit, workload)?;
        Ok(variant(
            RunName::WhatIf(*change),
            change.policy.unwrap_or(scenario.strategies[0]),
            changed.grid,
            limits,
        ))
    });
    plain.chain(changed).collect()
}

fn setup(strategy: Strategy, grid: &Grid, scenario: &Scenario) -> Setup {
    Setup {
        sizes: grid.sites.iter().map(|site| site.processors).collect(),
        strategy,
        overrun: grid.overrun,
        outages: grid.outages.clone(),
        wall_limit: grid.wall_limit.map_or(Time::MAX, Time::from),
        user_limits: None,
        formulas: scenario.formulas.clone(),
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
    let limits: Vec<u64> = match limit {
        UserLimit::Jobs(count) => vec![count.into(); users.len()],
        UserLimit::Recorded => workload.recorded_peaks(users.len(), &user_of, |_| 1),
    };
    let limits: Vec<u32> = users
        .iter()
        .zip(limits)
        .map(
            |((user, _), limit)| {
                if user.is_empty() || limit == 0 { u32::MAX } else { limit as u32 }
            },
        )
        .collect();
    if limits.iter().all(|&limit| limit == u32::MAX) {
        let starts = if limit == UserLimit::Recorded { " and their recorded starts" } else { "" };
        return Err(StudyError::Unsuited(format!(
            "A limit on each user needs a log that has users{starts}."
        )));
    }
    Ok(Some(UserLimits {
        users: (0..workload.len()).map(|job| user_of(job) as u32).collect(),
        limits,
    }))
}
