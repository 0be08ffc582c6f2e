//! Reasons why a report's figures may mislead, in plain words.

use gridloom_base::Work;
use gridloom_batch::{Ending, Job, Schedule};
use gridloom_schema::report::{MachineSource, Run, SkipReason, Warning, WarningKind};
use gridloom_schema::text::{count, counted, duration, percent};
use gridloom_schema::{Estimates, Metric, Named};

use super::{GridStudy, Row};

const HIGH_LOAD: f64 = 0.9;
/// Waits are far apart when one is this many times the other, and longer by `FAR_SECONDS`.
const FAR_RATIO: f64 = 2.0;
const FAR_SECONDS: f64 = 60.0;

/// Which jobs are rejected or killed does not depend on the strategy, so any `schedule` serves.
pub(super) fn find(study: &GridStudy, runs: &[Run], schedule: &Schedule) -> Vec<Warning> {
    let found = [
        (WarningKind::DamagedRecords, damaged_records(study)),
        (WarningKind::RejectedWork, rejected_work(study, schedule)),
        (WarningKind::KilledWork, killed_work(study, schedule)),
        (WarningKind::Overload, overload(study)),
        (WarningKind::GuessedMachine, guessed_machine(study)),
        (WarningKind::MissingEstimates, missing_estimates(study)),
        (WarningKind::DominantUser, dominant_user(study)),
        (WarningKind::FarFromRecorded, far_from_recorded(study, runs)),
    ];
    found
        .into_iter()
        .filter_map(|(kind, message)| Some(Warning { kind, message: message? }))
        .collect()
}

fn damaged_records(study: &GridStudy) -> Option<String> {
    use SkipReason::{CutOff, NotANumber, OutOfRange, TooFewFields};
    let damaged = study.summary.skipped.iter();
    let damaged = damaged
        .filter(|tally| matches!(tally.reason, CutOff | TooFewFields | NotANumber | OutOfRange));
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
    let reach = if rejected().all(|job| study.ground.sizes.iter().all(|&size| size < job.width)) {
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
    Some(format!(
        "Killed at the estimate: {}, with {} of the work. Their time counts as used, though they \
         did not finish.",
        counted(killed().count() as u64, "job"),
        share_of_work(
            study,
            killed().map(|attempt| study.jobs()[attempt.job.index()].work()).sum()
        ),
    ))
}

/// Of the run in which the most jobs failed.
pub(super) fn failed_work(study: &GridStudy, rows: &[Row]) -> Option<Warning> {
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

fn missing_estimates(study: &GridStudy) -> Option<String> {
    let missing = study
        .ground
        .selection
        .trace
        .workload
        .count_by(|labels| labels.estimate_missing)
        .remove(&true)
        .unwrap_or(0);
    (missing > 0 && study.scenario.workload.estimates == Estimates::User).then(|| {
        format!(
            "Estimates are missing for {} ({}). The true run time stands in, which flatters backfilling.",
            counted(missing, "job"),
            percent(f64::from(missing) / study.jobs().len() as f64),
        )
    })
}

fn dominant_user(study: &GridStudy) -> Option<String> {
    let (user, jobs) =
        study.ground.selection.jobs_by_user().into_iter().max_by_key(|&(_, jobs)| jobs)?;
    let share = f64::from(jobs) / study.jobs().len() as f64;
    (share > 0.5).then(|| {
        format!(
            "User {user} submitted {} of the jobs, so the means mostly describe that user.",
            percent(share)
        )
    })
}

/// Speaks only when no strategy comes near: a poor one is expected to differ from the real scheduler.
fn far_from_recorded(study: &GridStudy, runs: &[Run]) -> Option<String> {
    let recorded = study.summary.recorded_mean_wait.filter(|_| !study.scenario.grid.offline)?;
    let waits = runs.iter().filter_map(|run| Some((run, run.metric(Metric::MeanWait)?)));
    let gap = |wait: f64| (wait - recorded).abs();
    let is_far =
        |wait: f64| gap(wait) > FAR_SECONDS && wait.max(recorded) > FAR_RATIO * wait.min(recorded);
    if !waits.clone().all(|(_, wait)| is_far(wait)) {
        return None;
    }
    let (nearest, wait) = waits.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))?;
    let own_size = study.summary.machine.processors;
    let other_grid = match *study.ground.sizes == [own_size] {
        true => String::new(),
        false => format!(
            " This grid also differs from the log's machine of {}.",
            counted(own_size, "processor")
        ),
    };
    Some(format!(
        "The log recorded a mean wait of {}, far from the {} simulated under {}. Gridloom does not \
         model fair share, dependencies, memory or GPUs.{other_grid}",
        duration(recorded),
        duration(wait),
        nearest.strategy,
    ))
}
