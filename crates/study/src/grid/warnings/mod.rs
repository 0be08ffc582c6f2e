//! Reasons why a report's figures may mislead, in plain words.

mod estimates;
mod formulas;
mod ranking;
mod recorded;

use gridloom_base::Work;
use gridloom_base::text::{count, counted, duration, percent};
use gridloom_batch::{Ending, Job, Schedule};
use gridloom_schema::report::{MachineSource, Repair, Run, SkipReason, Warning, WarningKind};
use gridloom_schema::scenario::{Command, Resize};
use gridloom_schema::{Named, RunName};

use super::{GridStudy, Row};
use crate::Selection;

const HIGH_LOAD: f64 = 0.9;
/// So few typed jobs are an exercise, whose queue nobody expects to settle.
const FEW_JOBS: usize = 10;

/// Which jobs are rejected or killed does not depend on the strategy, so any `schedule` serves.
pub(super) fn find(study: &GridStudy, runs: &[Run], schedule: &Schedule) -> Vec<Warning> {
    let found = [
        (WarningKind::DamagedRecords, damaged_records(study)),
        (WarningKind::RejectedWork, rejected_work(study, schedule)),
        (WarningKind::KilledWork, killed_work(study, schedule)),
        (WarningKind::GuessedRunTimes, guessed_run_times(study)),
        (WarningKind::Overload, overload(study)),
        (WarningKind::GuessedMachine, guessed_machine(study)),
        (WarningKind::MissingEstimates, estimates::missing(study)),
        (WarningKind::OutlastedEstimates, estimates::outlasted(study)),
        (WarningKind::NothingKilled, estimates::nothing_killed(study)),
        (WarningKind::UnchangedSize, unchanged_size(study)),
        (WarningKind::DominantUser, dominant_user(study)),
        (WarningKind::FarFromRecorded, recorded::far_from_recorded(study, runs)),
    ];
    found
        .into_iter()
        .filter_map(|(kind, message)| Some(Warning { kind, message: message? }))
        .collect()
}

fn damaged_records(study: &GridStudy) -> Option<String> {
    use SkipReason::{
        CutOff, NoRunTime, NoSubmitTime, NoWidth, NotANumber, OutOfRange, TooFewFields,
        TooManyFields, Total,
    };
    let damaged = study.summary.skipped.iter();
    let damaged = damaged.filter(|tally| {
        matches!(tally.reason, CutOff | TooFewFields | TooManyFields | NotANumber | OutOfRange)
// Gaps are usual in a log, but in a table they are slips. A "sum" may be a job's name.
            || (study.summary.format == "csv" && matches!(tally.reason, NoRunTime | NoSubmitTime | NoWidth | Total))
    });
    let sentences: Vec<String> =
        damaged.map(|tally| format!("Skipped {}", tally.describe("record"))).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn share_of_work(study: &GridStudy, work: Work) -> String {
    percent(work as f64 / study.jobs().iter().map(Job::work).sum::<Work>().max(1) as f64)
}

fn rejected_work(study: &GridStudy, schedule: &Schedule) -> Option<String> {
    let rejected = || schedule.rejected.iter().map(|job| &study.jobs()[job.index()]);
    let widest = rejected().map(|job| job.width).max()?;
    let reach = if study.scenario.command != Command::Federate
        || rejected().all(|job| study.ground.sizes.iter().all(|&size| size < job.width))
    {
        ""
    } else {
        " that their scheduler can reach"
    };
    Some(format!(
        "Rejected as wider than every site{reach}: {}, with {} of the work. The figures leave that work \
         out, so they look better than they should. The widest job needs {}.",
        counted(rejected().len() as u64, "job"),
        share_of_work(study, rejected().map(Job::work).sum()),
        counted(widest, "processor"),
    ))
}

fn killed_work(study: &GridStudy, schedule: &Schedule) -> Option<String> {
    let killed = || schedule.attempts.iter().filter(|attempt| attempt.ending == Ending::Killed);
    killed().next()?;
    let work: Work = killed().map(|attempt| study.jobs()[attempt.job.index()].work()).sum();
    let used: Work =
        killed().map(|attempt| attempt.length().on(study.jobs()[attempt.job.index()].width)).sum();
    Some(format!(
        "Killed at a limit on time: {}, with {} of the work. What they used counts, though they did not finish, and the {} of all work that was cut off shortens the waits.",
        counted(killed().count() as u64, "job"),
        share_of_work(study, work),
        share_of_work(study, work.saturating_sub(used))
    ))
}

fn guessed_run_times(study: &GridStudy) -> Option<String> {
    let guessed =
        study.summary.repairs.iter().find(|tally| tally.reason == Repair::RunFromRequest)?;
    let overlong =
        study.jobs().iter().filter(|job| job.run > job.estimate + job.estimate).count() as u64;
    Some(format!(
        "The run times of {} are CPU time over the CPUs requested, which is too long wherever more were allocated. The longest is {}, and {} pass twice their limit. \
         Dump the log again with ElapsedRaw and AllocCPUS.",
        counted(guessed.count, "job"),
        duration(study.jobs().iter().map(|job| job.run).max()?.secs()),
        count(overlong)
    ))
}

/// What differs from run to run: the work that a what-if drops, the jobs that fail, a formula's
/// gaps and the ranking.
pub(super) fn of_single_runs(study: &GridStudy, rows: &[Row]) -> Vec<Warning> {
    let baseline = rows[0].run.counts;
    let changed = rows
        .iter()
        .filter(|row| matches!(row.run.strategy, RunName::WhatIf(_)))
        .flat_map(|Row { run, schedule, .. }| {
            let rejected =
                rejected_work(study, schedule).filter(|_| run.counts.rejected != baseline.rejected);
            let killed =
                killed_work(study, schedule).filter(|_| run.counts.killed != baseline.killed);
            [(WarningKind::RejectedWork, rejected), (WarningKind::KilledWork, killed)].map(
                |(kind, message)| {
                    Some(Warning { kind, message: format!("{}: {}", run.strategy, message?) })
                },
            )
        });
    let others = [failed_work(study, rows), ranking::unsettled(study, rows)];
    changed.chain(others).chain(formulas::undefined(study, rows)).flatten().collect()
}

/// Of the run in which the most jobs failed.
fn failed_work(study: &GridStudy, rows: &[Row]) -> Option<Warning> {
    let worst = rows
        .iter()
        .rev()
        .max_by_key(|row| row.run.counts.failed)
        .filter(|row| row.run.counts.failed > 0)?;
    let failed = worst.schedule.attempts.iter().filter(|attempt| attempt.ending == Ending::Failed);
    let message = format!(
        "Failed at the limit of retries under {}: {}, with {} of the work. The figures count them as ended then.",
        worst.run.strategy,
        counted(worst.run.counts.failed, "job"),
        share_of_work(study, failed.map(|attempt| study.jobs()[attempt.job.index()].work()).sum())
    );
    Some(Warning { kind: WarningKind::FailedWork, message })
}

fn overload(study: &GridStudy) -> Option<String> {
    if study.scenario.workload.table.is_some() && study.jobs().len() <= FEW_JOBS {
        return None;
    }
    let (class, load) = study.offered_loads().into_iter().find(|&(_, load)| load >= HIGH_LOAD)?;
    let subject = match class.wider_than {
        0 => format!("The offered load is {} of what the grid can do.", percent(load)),
        width => format!(
            "Jobs wider than {} load the sites that fit them to {}.",
            count(width),
            percent(load)
        ),
    };
    Some(format!(
        "{subject} Near or above 100% the queue never settles, and the mean wait grows with the \
         length of the log."
    ))
}

fn guessed_machine(study: &GridStudy) -> Option<String> {
    let machine = study.summary.machine;
    let is_guess = matches!(machine.source, MachineSource::RecordedPeak | MachineSource::WidestJob);
    (is_guess && study.scenario.grid.sites.is_empty()).then(|| {
        format!(
            "The log does not state its machine's size, so {} was {}. Set the sites to the real size.",
            count(machine.processors),
            machine.source.summary()
        )
    })
}

fn unchanged_size(study: &GridStudy) -> Option<String> {
    let idle = study.variants.iter().find(|variant| {
        let RunName::WhatIf(change) = variant.name else { return false };
        let is_share = matches!(change.processors, Some(Resize::ByPercent(share)) if share != 0.0);
        is_share && variant.grid.sites == study.sites
    })?;
    Some(format!("{}: That is less than half a processor, so the grid keeps its size.", idle.name))
}

fn dominant_user(study: &GridStudy) -> Option<String> {
    let Selection { trace, measured, .. } = &study.ground.selection;
    let workload = &trace.workload;
    let (users, user_of) = workload.groups(|labels| (labels.user, labels.log));
    let mut job_counts = vec![0_u32; users.len()];
    for job in measured.clone() {
        job_counts[user_of(job)] += 1;
    }
    let ((user, log), jobs) = users
        .into_iter()
        .zip(job_counts)
        .filter(|((user, _), _)| !user.is_empty())
        .max_by_key(|&(_, jobs)| jobs)?;
    let share = Some(f64::from(jobs) / measured.len() as f64).filter(|&share| share > 0.5)?;
    let (kinds, kind_of) = workload.groups(|labels| (labels.user, labels.log) == (user, log));
    let habit = match workload.recorded_peaks(kinds.len(), kind_of, |_| 1)[kinds.len() - 1] {
        peak if peak == 0
            || study.variants.iter().any(|variant| variant.grid.user_limit.is_some()) =>
        {
            String::new()
        }
        peak => format!(
            " In the log they never ran more than {} at once, and a replay has no such limit: try the what-if user-limit=recorded.",
            counted(peak, "job")
        ),
    };
    Some(format!(
        "User {user} submitted {} of the jobs, so the means mostly describe that user.{habit}",
        percent(share)
    ))
}
