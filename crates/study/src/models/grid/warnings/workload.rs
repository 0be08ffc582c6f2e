//! Warnings about the log itself: what could not be read, what was guessed, and whose jobs it holds.

use gridloom_base::text::{count, counted, duration, percent};
use gridloom_batch::reads_users;
use gridloom_schema::Named;
use gridloom_schema::PolicyName;
use gridloom_schema::report::{MachineSource, Repair, SkipReason};
use gridloom_schema::scenario::Predict;

use crate::GridStudy;

/// A user with more than this share of the jobs decides the means.
const DOMINANT_SHARE: f64 = 0.5;

pub(super) fn damaged_records(study: &GridStudy) -> Option<String> {
    let is_table = matches!(study.summary.format.as_str(), "csv" | "parquet" | "xlsx");
    let damaged = study.summary.skipped.iter().filter(|tally| is_damage(tally.reason, is_table));
    let sentences: Vec<String> =
        damaged.map(|tally| format!("Skipped {}", tally.describe("record"))).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn is_damage(reason: SkipReason, is_table: bool) -> bool {
    use SkipReason::{
        CutOff, EndsBeforeStart, NoRunTime, NoSubmitTime, NoWidth, NotANumber, OutOfRange,
        TooFewFields, TooManyFields, Total,
    };
    let is_unreadable = matches!(
        reason,
        CutOff | TooFewFields | TooManyFields | NotANumber | OutOfRange | EndsBeforeStart
    );
    // Gaps are usual in a log, but in a table they are slips. A row that was taken for a total may be a job.
    let is_slip = is_table && matches!(reason, NoRunTime | NoSubmitTime | NoWidth | Total);
    is_unreadable || is_slip
}

pub(super) fn guessed_run_times(study: &GridStudy) -> Option<String> {
    let guessed =
        study.summary.repairs.iter().find(|tally| tally.reason == Repair::RunFromRequest)?;
    let longest = study.jobs().iter().map(|job| job.run).max()?;
    let overlong = study.jobs().iter().filter(|job| job.run > job.estimate + job.estimate).count();
    Some(format!(
        "The run times of {} are CPU time over the CPUs requested, which is too long wherever more were \
         allocated. The longest is {}, and {} pass twice their limit. \
         Dump the log again with ElapsedRaw and AllocCPUS.",
        counted(guessed.count, "job"),
        duration(longest.secs()),
        count(overlong as u64)
    ))
}

pub(super) fn guessed_machine(study: &GridStudy) -> Option<String> {
    let machine = study.summary.machine;
    let is_guess = matches!(machine.source, MachineSource::RecordedPeak | MachineSource::WidestJob);
    if !is_guess || !study.scenario.grid.sites.is_empty() {
        return None;
    }
    Some(format!(
        "The log does not state its machine's size, so {} was {}. Set the sites to the real size.",
        count(machine.processors),
        machine.source.summary()
    ))
}

pub(super) fn no_users(study: &GridStudy) -> Option<String> {
    let needs_users = |&name: &PolicyName| {
        let parts = study.scenario.parts(name);
        parts.is_some_and(|parts| parts.predict == Predict::LastTwo || reads_users(&parts))
    };
    let strategies = study.scenario.all_strategies();
    let policy = strategies.flat_map(|one| [one.local(), one.planner()]).find(needs_users)?;
    (study.summary.users == 0).then(|| {
        format!("{policy} goes by each user's other jobs, but no job names a user. It learns nothing here.")
    })
}

pub(super) fn dominant_user(study: &GridStudy) -> Option<String> {
    let measured = &study.workload.selection.measured;
    let (users, user_of) = study.workload.records().groups(|labels| (labels.user, labels.log));
    let mut job_counts = vec![0_u32; users.len()];
    for job in measured.clone() {
        job_counts[user_of(job)] += 1;
    }
    let names: Vec<&str> = users.into_iter().map(|(name, _)| name).collect();
    let known = (0..names.len()).filter(|&user| !names[user].is_empty());
    let busiest = known.max_by_key(|&user| job_counts[user])?;
    let share = f64::from(job_counts[busiest]) / measured.len() as f64;
    if share <= DOMINANT_SHARE {
        return None;
    }

    let mut message = format!(
        "User {} submitted {} of the jobs, so the means mostly describe that user.",
        names[busiest],
        percent(share)
    );
    let peak = study.workload.records().recorded_peaks(names.len(), user_of, |_| 1)[busiest];
    let has_user_limit = study.variants.iter().any(|variant| variant.grid.user_limit.is_some());
    if peak > 0 && !has_user_limit {
        message += &format!(
            " In the log they never ran more than {} at once, and a replay has no such limit: \
             try the what-if user-limit=recorded.",
            counted(peak, "job")
        );
    }
    Some(message)
}
