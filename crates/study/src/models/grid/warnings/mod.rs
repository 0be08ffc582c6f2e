//! Reasons why a report's figures may mislead, in plain words.

mod energy;
mod estimates;
mod formulas;
mod lost_jobs;
mod ranking;
mod reading;
mod recorded;
mod workload;

pub(crate) use energy::of_energy;
use gridloom_base::text::{count, percent};
use gridloom_schedule::Schedule;
use gridloom_schema::RunName;
use gridloom_schema::report::{Run, Warning, WarningKind};
use gridloom_schema::scenario::Resize;

use super::{GridStudy, MeasuredSchedule};

const HIGH_LOAD: f64 = 0.9;
/// So few typed jobs are an exercise, whose queue nobody expects to settle.
const FEW_JOBS: usize = 10;

/// Which jobs are rejected or killed does not depend on the strategy, so any `schedule` serves.
pub(super) fn of_all_runs(study: &GridStudy, runs: &[Run], schedule: &Schedule) -> Vec<Warning> {
    let found = [
        (WarningKind::DamagedRecords, workload::damaged_records(study)),
        (WarningKind::RejectedWork, lost_jobs::rejected(study, schedule)),
        (WarningKind::KilledWork, lost_jobs::killed(schedule)),
        (WarningKind::GuessedRunTimes, workload::guessed_run_times(study)),
        (WarningKind::Overload, overload(study)),
        (WarningKind::GuessedMachine, workload::guessed_machine(study)),
        (WarningKind::MissingEstimates, estimates::missing(study)),
        (WarningKind::OutlastedEstimates, estimates::outlasted(study)),
        (WarningKind::NothingKilled, estimates::nothing_killed(study)),
        (WarningKind::UnchangedSize, unchanged_size(study)),
        (WarningKind::DominantUser, workload::dominant_user(study)),
        (WarningKind::NoUsers, workload::no_users(study)),
        (WarningKind::NoCarbon, energy::no_carbon(&study.scenario)),
        (WarningKind::FarFromRecorded, recorded::far_from_recorded(study, runs)),
    ];
    let mut warnings = reading::doubts(study);
    warnings.extend(those_found(found));
    warnings.extend(of_the_period(study));
    warnings
}

/// Gives the warnings that hold where nothing is simulated.
pub(super) fn of_the_log(study: &GridStudy) -> Vec<Warning> {
    let mut warnings = reading::doubts(study);
    warnings.extend(those_found([
        (WarningKind::DamagedRecords, workload::damaged_records(study)),
        (WarningKind::GuessedRunTimes, workload::guessed_run_times(study)),
        (WarningKind::GuessedMachine, workload::guessed_machine(study)),
    ]));
    warnings.extend(of_the_period(study));
    warnings
}

fn of_the_period(study: &GridStudy) -> impl Iterator<Item = Warning> {
    those_found([
        (WarningKind::ThinLeadIn, reading::thin_lead_in(study)),
        (WarningKind::MissingStarts, recorded::missing_starts(study)),
        (WarningKind::OverCapacity, recorded::over_capacity(study)),
    ])
}

fn those_found<const N: usize>(
    found: [(WarningKind, Option<String>); N],
) -> impl Iterator<Item = Warning> {
    found.into_iter().filter_map(|(kind, message)| Some(Warning { kind, message: message? }))
}

/// Warns of what differs from run to run: the work that a what-if drops, the jobs that fail, the ranking
/// and a formula's gaps.
pub(super) fn of_single_runs(study: &GridStudy, rows: &[MeasuredSchedule]) -> Vec<Warning> {
    let first_simulated = rows.iter().find(|row| !row.run.strategy.is_recorded());
    let baseline = first_simulated.unwrap_or(&rows[0]).run.counts;
    let mut warnings = Vec::new();
    for MeasuredSchedule { run, schedule, .. } in rows {
        if !matches!(run.strategy, RunName::WhatIf(_)) {
            continue;
        }
        let named =
            |kind, message| Warning { kind, message: format!("{}: {message}", run.strategy) };
        if run.counts.rejected != baseline.rejected
            && let Some(message) = lost_jobs::rejected(study, schedule)
        {
            warnings.push(named(WarningKind::RejectedWork, message));
        }
        if run.counts.killed != baseline.killed
            && let Some(message) = lost_jobs::killed(schedule)
        {
            warnings.push(named(WarningKind::KilledWork, message));
        }
    }
    warnings.extend(lost_jobs::failed(rows));
    warnings.extend(ranking::unsettled(study, rows));
    warnings.extend(formulas::undefined(study, rows).into_iter().flatten());
    warnings
}

fn overload(study: &GridStudy) -> Option<String> {
    if study.scenario.workload.table.is_some() && study.jobs().len() <= FEW_JOBS {
        return None;
    }
    let load = study.offered_loads().into_iter().find(|load| load.share >= HIGH_LOAD)?;
    let share = percent(load.share);
    let subject = match load.class.wider_than {
        0 => format!("The offered load is {share} of what the grid can do."),
        width => {
            format!("Jobs wider than {} load the sites that fit them to {share}.", count(width))
        }
    };
    Some(format!(
        "{subject} Near or above 100% the queue never settles, and the mean wait grows with the \
         length of the log."
    ))
}

fn unchanged_size(study: &GridStudy) -> Option<String> {
    let idle = study.variants.iter().find(|variant| {
        let RunName::WhatIf(change) = variant.name else { return false };
        let is_share = matches!(change.processors, Some(Resize::ByPercent(share)) if share != 0.0);
        is_share && variant.grid.sites == study.sites
    })?;
    Some(format!("{}: That is less than half a processor, so the grid keeps its size.", idle.name))
}
