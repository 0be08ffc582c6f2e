//! Guesses a machine of equal nodes, for a dump that names none.

use std::collections::BTreeSet;

use gridloom_base::text::percent;
use gridloom_cluster::Memory;

use super::level::Level;
use super::node_uses::{cpus, gpus, memory_mib};
use super::{Guesses, value_of};
use crate::SiteError;
use crate::site::log::{Job, Log};
use crate::submit_line::{Constraint, Per};

/// Without starts, the machine is taken to have been this busy.
const USUAL_LOAD: f64 = 0.8;
const SEVERAL_KINDS: &str = "The jobs ask for several types of GPU, and the dump has no NodeList to show where \
    those are. Add the output of scontrol show nodes, or slurm.conf.";

/// What a job needs on each of its nodes.
#[derive(Default)]
struct Need {
    nodes: u64,
    cpus: u64,
    memory_mib: u64,
    gpus: u64,
}

impl Need {
    fn of(job: &Job<'_>) -> Self {
        let row = job.last;
        let line = job.line.as_deref();
        let typed_nodes = line.and_then(|line| line.nodes).map_or(0, |(fewest, _)| fewest);
        let nodes = row.allocated.nodes.max(row.requested.nodes).max(typed_nodes).max(1);
        // Bare tasks spread over nodes of any size.
        let bare_tasks = line.filter(|line| line.nodes.is_none() && row.allocated.nodes == 0);
        let parts = bare_tasks.and_then(|line| line.tasks).unwrap_or(nodes);
        let cpus = u64::from(cpus(row).div_ceil(parts));
        let typed_gpus = line.and_then(|line| line.gpus);
        Self {
            nodes: nodes.into(),
            cpus,
            memory_mib: match line.and_then(|line| line.memory) {
                Some(Memory::PerNode(mib)) => mib,
                Some(Memory::PerCpu(mib)) => mib.saturating_mul(cpus),
                Some(Memory::WholeNode) | None => memory_mib(row).div_ceil(parts).into(),
            },
            gpus: u64::from(match typed_gpus {
                Some(typed) if typed.per == Per::Job => typed.count.div_ceil(nodes),
                Some(typed) => typed.count,
                None => gpus(row).div_ceil(nodes),
            }),
        }
    }

    fn or_more(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.max(other.nodes),
            cpus: self.cpus.max(other.cpus),
            memory_mib: self.memory_mib.max(other.memory_mib),
            gpus: self.gpus.max(other.gpus),
        }
    }
}

pub(super) fn guess(log: &Log<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let node =
        log.jobs.iter().map(Need::of).fold(Need { cpus: 1, ..Need::default() }, Need::or_more);
    let (busy_cpus, basis) = busy_cpus(log, node.cpus);
    let widest = log.jobs.iter().map(|job| cpus(job.last)).max().unwrap_or(0);
    let count = busy_cpus.max(widest.into()).div_ceil(node.cpus).max(node.nodes);

    let mut edit = format!(
        "add NodeName=node[1-{count}] CPUs={} RealMemory={}",
        node.cpus,
        node.memory_mib.max(1)
    );
    if node.gpus > 0 {
        edit += &format!(" Gres=gpu:{}{}", gpu_kind(log)?, node.gpus);
    }
    let constraints: BTreeSet<&str> = log.jobs.iter().map(Job::constraint).collect();
    let lists = constraints.into_iter().flat_map(|text| Constraint::parse(text).alternatives);
    let features: BTreeSet<String> = lists.flatten().collect();
    if !features.is_empty() {
        edit += &format!(" Features={}", value_of(features.iter().map(String::as_str)));
    }
    let partitions: BTreeSet<&str> = log.jobs.iter().flat_map(Job::partitions).collect();
    let known =
        value_of(partitions.into_iter().filter(|name| guesses.configuration.has_partition(name)));
    if !known.is_empty() {
        edit += &format!(" Partitions={known}");
    }
    let text = format!(
        "The dump names no nodes, so this is a rough guess: each node holds the largest request, and {basis}."
    );
    guesses.add(text, &edit)
}

/// Gives the CPUs that the machine must have had, and words that say why.
fn busy_cpus(log: &Log<'_>, node_cpus: u64) -> (u64, String) {
    let held = |job: &Job<'_>| match &job.line {
        Some(line) if line.is_exclusive => {
            Need::of(job).nodes.saturating_mul(node_cpus).min(u32::MAX.into())
        }
        _ => cpus(job.last).into(),
    };
    if log.has_starts {
        let peak = Level::of(log.runs().map(|(job, _, during)| (during, held(job)))).peak();
        return (peak, "together they hold the most CPUs that were ever busy".into());
    }
    let work: f64 = log.jobs.iter().map(|job| held(job) as f64 * job.last.elapsed.secs()).sum();
    let span = (log.last_moment - log.jobs[0].submit).secs().max(1.0);
    let basis = format!("the jobs keep {} of all their CPUs busy", percent(USUAL_LOAD));
    ((work / span / USUAL_LOAD) as u64, basis)
}

/// The one type that jobs ask for, with a colon after it, or else nothing.
fn gpu_kind(log: &Log<'_>) -> Result<String, SiteError> {
    let typed = log.jobs.iter().filter_map(|job| Some(job.line.as_ref()?.gpus?.kind));
    let listed = log.jobs.iter().filter_map(|job| job.last.requested.gpu_kind.as_deref());
    let kinds: BTreeSet<&str> = typed.chain(listed).filter(|kind| !kind.is_empty()).collect();
    if kinds.len() > 1 {
        return Err(SiteError::Whole(SEVERAL_KINDS.into()));
    }
    Ok(kinds.first().map(|kind| format!("{kind}:")).unwrap_or_default())
}
