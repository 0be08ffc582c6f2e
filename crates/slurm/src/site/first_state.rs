//! Whether a dump begins in the middle of things.
//!
//! `sacct -S` leaves out the jobs that had ended by its time. Those that remain from before it ran beside jobs that
//! the dump lacks, so their starts cannot be simulated, and are taken as given.

use std::collections::BTreeMap;

use gridloom_base::Time;
use gridloom_cluster::{GivenStart, Submission};
use gridloom_formats::slurm::DumpRow;

use super::log::{Job, Log};
use super::names::Names;
use crate::Built;

/// The share of missing ids must be this much larger before the first end than after it.
const MORE_IDS_MISSING: f64 = 0.25;
/// A log that begins on an empty machine is taken for one that was cut, at most this often.
const LEAST_CHANCE: f64 = 1e-5;

/// Gives the dump's first end, if the jobs that ended before it were left out.
pub(super) fn window_start(log: &Log<'_>) -> Option<Time> {
    let end_of = |row: &DumpRow| {
        let after_run = row.start.map(|start| start + row.elapsed);
        row.end.or(after_run).filter(|_| row.state.has_ended())
    };
    if !log.has_starts {
        return None;
    }
    // A dump of only the present queue has no end at all.
    let Some(first_end) = log.jobs.iter().flat_map(Job::rows).filter_map(end_of).min() else {
        return Some(log.last_moment + Time::TICK);
    };
    let (early, late) = log.jobs.split_at(log.jobs.partition_point(|job| job.submit < first_end));
    let lacks_ids = share_of_ids_missing(early) > share_of_ids_missing(late) + MORE_IDS_MISSING;
    (lacks_ids || chance_of_no_end(log, first_end) < LEAST_CHANCE).then_some(first_end)
}

/// Slurm numbers its jobs one after another, and an array's tasks take numbers too.
fn share_of_ids_missing(jobs: &[Job<'_>]) -> f64 {
    let numbers = jobs.iter().filter_map(|job| job.id.number);
    let Some((lowest, highest)) = numbers.clone().min().zip(numbers.max()) else { return 0.0 };
    let span = f64::from(highest - lowest) + 1.0;
    (1.0 - jobs.len() as f64 / span).max(0.0)
}

/// The chance that all the jobs which started before `time` outlast it, if they were drawn from the dump's runs.
///
/// One user's jobs are much alike, so each user counts once.
fn chance_of_no_end(log: &Log<'_>, time: Time) -> f64 {
    let mut lengths: Vec<Time> = log.runs().map(|(_, row, _)| row.elapsed).collect();
    lengths.sort_unstable();
    let mut ages = BTreeMap::new();
    for (_, row, run) in log.runs().filter(|(_, _, run)| run.start < time) {
        let age = ages.entry(&row.user).or_insert(Time::ZERO);
        *age = (time - run.start).max(*age);
    }
    let share_that_lasts = |&age: &Time| {
        let shorter = lengths.partition_point(|&length| length < age);
        (lengths.len() - shorter).max(1) as f64 / lengths.len() as f64
    };
    ages.values().map(share_that_lasts).product()
}

/// Gives their starts to the jobs that started before `passes_from`.
pub(super) fn give(log: &Log<'_>, built: &Built, passes_from: Time, jobs: &mut [Submission]) {
    let mut names = Names::new(built);
    let early = log.jobs.iter().take_while(|job| job.submit < passes_from);
    for (job, submission) in early.zip(jobs) {
        let start = given_start(log, job.first(), &mut names);
        submission.given_start = start.filter(|start| start.time < passes_from);
    }
}

pub(super) fn given_start<'a>(
    log: &Log<'a>,
    row: &'a DumpRow,
    names: &mut Names<'a>,
) -> Option<GivenStart> {
    let time = log.start_of(row)?;
    let nodes = names.nodes(&row.node_list);
    // If a what-if has removed some of its nodes, the model chooses others.
    let has_all = nodes.len() >= row.allocated.nodes as usize;
    Some(GivenStart { time, nodes: if has_all { nodes.to_vec() } else { Vec::new() } })
}
