//! Guesses whether jobs share nodes, and whether memory is counted.

use super::Guesses;
use super::node_uses::{NodeUses, memory_mib};
use crate::SiteError;
use crate::site::log::{Job, Log};

/// Whole nodes are guessed only if at least this many jobs got more CPUs than they asked for.
const LEAST_ENLARGED_JOBS: usize = 10;

pub(super) fn guess(log: &Log<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let is_enlarged = |job: &&Job<'_>| {
        let is_exclusive = job.line.as_ref().is_some_and(|line| line.is_exclusive);
        !is_exclusive && (1..job.last.allocated.cpus).contains(&job.last.requested.cpus)
    };
    if log.jobs.iter().filter(is_enlarged).count() >= LEAST_ENLARGED_JOBS {
        let uses = NodeUses::of(log);
        if !uses.is_empty() && !uses.shows_sharing() {
            let text =
                "No node ever ran two jobs at once, and jobs got more CPUs than they asked for.";
            return guesses.add(text.into(), "SelectType=select/linear");
        }
    }

    let has_memory = |job: &&Job<'_>| {
        let is_typed = job.line.as_ref().is_some_and(|line| line.memory.is_some());
        is_typed || memory_mib(job.last) > 0 || job.last.requested_memory.is_some()
    };
    let (words, parameters) = if 2 * log.jobs.iter().filter(has_memory).count() > log.jobs.len() {
        ("Most jobs show their memory, so it is counted.", "CR_Core_Memory")
    } else {
        ("Most jobs show no memory, so it is not counted.", "CR_Core")
    };
    let edit = format!("SelectType=select/cons_tres SelectTypeParameters={parameters}");
    guesses.add(format!("Jobs are taken to share nodes. {words}"), &edit)
}
