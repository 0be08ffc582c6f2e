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

/// A whole dump lacks some ids too, as `sacct` leaves out the jobs that never became eligible.
const LEAST_SHARE_MISSING: f64 = 0.05;
/// A dump was cut if a beginning like its own has less than this chance on an empty machine.
const LEAST_CHANCE: f64 = 1e-5;
/// If the ids show that other jobs came before, a cut is likely from the outset.
const LEAST_CHANCE_AFTER_OTHER_JOBS: f64 = 0.05;
/// On an empty machine, a job starts sooner than this.
const LONGEST_IDLE_WAIT: Time = Time::from_secs(120);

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
    let chance = chance_of_missing_ids(log, first_end) * chance_of_no_end(log, first_end);
    let has_first_id = log.jobs.iter().any(|job| job.id.number.is_none_or(|number| number <= 1));
    let is_cut = if has_first_id {
        chance < LEAST_CHANCE
    } else {
        chance < LEAST_CHANCE_AFTER_OTHER_JOBS || waits_on_empty_machine(log)
    };
    is_cut.then_some(first_end)
}

/// Whether a job waited before any job of the dump had started.
fn waits_on_empty_machine(log: &Log<'_>) -> bool {
    let first_eligible = log.runs().filter_map(|(_, row, _)| row.eligible).min();
    let first_start = log.runs().map(|(_, _, run)| run.start).min();
    let wait = first_start.zip(first_eligible).map(|(start, eligible)| start - eligible);
    wait > Some(LONGEST_IDLE_WAIT)
}

/// The chance that so many ids are missing before `time`, if they go missing as often as they do later.
///
/// The oldest jobs are the sparsest, so each stretch from the lowest id is tried.
fn chance_of_missing_ids(log: &Log<'_>, time: Time) -> f64 {
    let early_jobs = log.jobs.iter().take_while(|job| job.submit < time);
    let Some(last_early) = early_jobs.filter_map(|job| job.id.number).max() else { return 1.0 };
    // The tasks of an array take numbers too. Without `JobIDRaw`, each counts under its array's.
    let mut ids: Vec<u32> =
        log.jobs.iter().filter_map(|job| job.last.raw_id.or(job.id.number)).collect();
    ids.sort_unstable();
    let (early, late) = ids.split_at(ids.partition_point(|&id| id <= last_early));
    let usual = share_missing(late).max(LEAST_SHARE_MISSING);
    let chance = |ids: &[u32]| {
        let share = share_missing(ids);
        if share <= usual {
            return 1.0;
        }
        // This is Chernoff's bound on the tail of a binomial distribution.
        let divergence = share * libm::log(share / usual)
            + (1.0 - share) * libm::log((1.0 - share) / (1.0 - usual));
        libm::exp(-span(ids) * divergence)
    };
    (1..=early.len()).map(|count| chance(&early[..count])).fold(1.0, f64::min)
}

/// How many numbers there are from the first of some ascending ids to the last.
fn span(ids: &[u32]) -> f64 {
    ids.first().zip(ids.last()).map_or(1.0, |(first, last)| f64::from(last - first) + 1.0)
}

fn share_missing(ids: &[u32]) -> f64 {
    if ids.is_empty() { 0.0 } else { 1.0 - ids.len() as f64 / span(ids) }
}

/// The chance that all the jobs which started before `time` outlast it, if they were drawn from the dump's runs.
///
/// One user's jobs of one time limit are much alike, so they count once.
fn chance_of_no_end(log: &Log<'_>, time: Time) -> f64 {
    let mut lengths: Vec<Time> = log.runs().map(|(_, row, _)| row.elapsed).collect();
    lengths.sort_unstable();
    let mut ages = BTreeMap::new();
    for (_, row, run) in log.runs().filter(|(_, _, run)| run.start < time) {
        let age = ages.entry((&row.user, row.limit)).or_insert(Time::ZERO);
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
