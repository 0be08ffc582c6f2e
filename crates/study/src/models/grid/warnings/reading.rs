//! Warnings that a file may have been read other than it was meant.

use gridloom_base::Time;
use gridloom_base::text::{counted, duration, percent};
use gridloom_jobs::Job;
use gridloom_schema::report::{Repair, Warning, WarningKind};
use gridloom_schema::scenario::Filter;

use crate::GridStudy;

/// When more than this share of the jobs outlast their limits, the limits' unit is in doubt.
const NEARLY_ALL: f64 = 0.9;
/// A lead-in matters if it takes this share of the time from the first arrival to the last.
const LONG_LEAD_IN: f64 = 0.25;
/// It is thin if its share of the jobs is this many times smaller than its share of the time.
const THINNESS: f64 = 10.0;

/// Gives a warning for each thing that the reader guessed, or found implausible.
pub(super) fn doubts(study: &GridStudy) -> Vec<Warning> {
    let mut messages = study.summary.doubts.clone();
    for tally in &study.summary.repairs {
        if matches!(
            tally.reason,
            Repair::StartBeforeSubmit | Repair::AcrossClockChange | Repair::UnreadDetail
        ) {
            messages.push(tally.describe("job"));
        }
    }
    messages.extend(limits_in_minutes(study));
    messages
        .into_iter()
        .map(|message| Warning { kind: WarningKind::DoubtfulReading, message })
        .collect()
}

fn limits_in_minutes(study: &GridStudy) -> Option<String> {
    let column = study.summary.columns.iter().find(|column| column.field == "estimate")?;
    let records = study.workload.records();
    let (missing, group_of) = records.groups(|labels| labels.estimate_missing);
    let mut with_limit = 0_u32;
    let mut far_past_limit = 0_u32;
    for (index, job) in records.jobs.iter().enumerate() {
        if !missing[group_of(index)] {
            with_limit += 1;
            far_past_limit += u32::from(job.run > job.estimate + job.estimate);
        }
    }
    if f64::from(far_past_limit) <= NEARLY_ALL * f64::from(with_limit) {
        return None;
    }
    let heading = &column.heading;
    Some(format!(
        "Of the jobs with a limit, {} run for more than twice as long, so the column {heading} may be in a longer \
         unit. If it is in minutes, say so (--columns estimate={heading}:min).",
        percent(f64::from(far_past_limit) / f64::from(with_limit))
    ))
}

/// A dump of a period also holds the few old jobs that were still running at its start.
pub(super) fn thin_lead_in(study: &GridStudy) -> Option<String> {
    let settings = &study.scenario.workload;
    let is_whole_log = settings.generator.is_none()
        && settings.filter == Filter::default()
        && settings.window.from.is_none()
        && settings.measure.from.is_none();
    if !is_whole_log || study.scenario.grid.offline {
        return None;
    }
    let jobs = study.jobs();
    let early_jobs = lead_in(jobs)?;
    let length = jobs[early_jobs].submit - jobs[0].submit;
    Some(format!(
        "The log begins with {} in {}, before the rest arrive. That thin lead-in dilutes utilization and the load. \
         Measure from its end (--measure-from {}s).",
        counted(early_jobs as u64, "job"),
        duration(length.secs()),
        length.secs().floor()
    ))
}

/// Counts the jobs of the lead-in. It ends where arrivals become denser than its thinness allows.
fn lead_in(jobs: &[Job]) -> Option<usize> {
    let span = jobs[jobs.len() - 1].submit - jobs[0].submit;
    if span == Time::ZERO {
        return None;
    }
    let share_of_time = |count: usize| (jobs[count].submit - jobs[0].submit).secs() / span.secs();
    let emptiness =
        |count: usize| share_of_time(count) - THINNESS * count as f64 / jobs.len() as f64;
    let most_jobs = (jobs.len() as f64 / THINNESS) as usize;
    let count = (1..most_jobs).max_by(|&a, &b| emptiness(a).total_cmp(&emptiness(b)))?;
    (emptiness(count) > 0.0 && share_of_time(count) >= LONG_LEAD_IN).then_some(count)
}
