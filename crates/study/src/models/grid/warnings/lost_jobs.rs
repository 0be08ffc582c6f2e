//! Warnings about jobs that did not run to their end, which makes the figures look better.

use gridloom_base::Work;
use gridloom_base::text::{counted, percent};
use gridloom_jobs::Job;
use gridloom_schedule::{Attempt, Ending, Schedule};
use gridloom_schema::report::{Warning, WarningKind};
use gridloom_schema::scenario::Command;

use crate::GridStudy;
use crate::models::grid::MeasuredSchedule;

fn share_of_work(schedule: &Schedule, work: Work) -> String {
    let all: Work = schedule.jobs.iter().map(Job::work).sum();
    percent(work as f64 / all.max(1) as f64)
}

fn ended_as(schedule: &Schedule, ending: Ending) -> Vec<&Attempt> {
    schedule.attempts.iter().filter(|attempt| attempt.ending == ending).collect()
}

/// The work that the attempts' jobs would have done, had they run to their end.
fn full_work(schedule: &Schedule, attempts: &[&Attempt]) -> Work {
    attempts.iter().map(|attempt| schedule.job(attempt.job).work()).sum()
}

pub(super) fn rejected(study: &GridStudy, schedule: &Schedule) -> Option<String> {
    let rejected: Vec<&Job> = schedule.rejected.iter().map(|&job| schedule.job(job)).collect();
    let widest = rejected.iter().map(|job| job.width).max()?;
    let fits_a_site = |job: &&Job| study.sizes.iter().any(|&size| size >= job.width);
    let is_out_of_reach =
        study.scenario.command == Command::Federate && rejected.iter().any(fits_a_site);
    let reach = if is_out_of_reach { " that their scheduler can reach" } else { "" };
    Some(format!(
        "Rejected as wider than every site{reach}: {}, with {} of the work. The figures leave that work \
         out, so they look better than they should. The widest job needs {}.",
        counted(rejected.len() as u64, "job"),
        share_of_work(schedule, rejected.iter().map(|job| job.work()).sum()),
        counted(widest, "processor"),
    ))
}

pub(super) fn killed(schedule: &Schedule) -> Option<String> {
    let killed = ended_as(schedule, Ending::Killed);
    if killed.is_empty() {
        return None;
    }
    let work = full_work(schedule, &killed);
    let used = |attempt: &&Attempt| {
        schedule
            .speed(attempt.site)
            .logged_time(attempt.length())
            .on(schedule.job(attempt.job).width)
    };
    let cut_off = work.saturating_sub(killed.iter().map(used).sum());
    Some(format!(
        "Killed at a limit on time: {}, with {} of the work. What they used counts, though they did not \
         finish, and the {} of all work that was cut off shortens the waits.",
        counted(killed.len() as u64, "job"),
        share_of_work(schedule, work),
        share_of_work(schedule, cut_off)
    ))
}

/// Speaks of the first run among those in which the most jobs failed.
pub(super) fn failed(rows: &[MeasuredSchedule]) -> Option<Warning> {
    let MeasuredSchedule { run, schedule, .. } =
        rows.iter().rev().max_by_key(|row| row.run.counts.failed)?;
    if run.counts.failed == 0 {
        return None;
    }
    let message = format!(
        "Failed at the limit of retries under {}: {}, with {} of the work. \
         The figures count them as ended then.",
        run.strategy,
        counted(run.counts.failed, "job"),
        share_of_work(schedule, full_work(schedule, &ended_as(schedule, Ending::Failed)))
    );
    Some(Warning { kind: WarningKind::FailedWork, message })
}
