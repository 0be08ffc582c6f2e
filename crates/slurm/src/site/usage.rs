//! Each user's usage when the dump begins.
//!
//! `sshare` is run together with `sacct`, so its usage is that of the dump's end, and includes the dump's own jobs. A
//! replay charges those jobs again, so they are taken off first.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

use gridloom_base::Time;
use gridloom_cluster::{Cluster, Memory, Multifactor, Node, Priority, Submission};
use gridloom_formats::slurm::DumpRow;

use super::log::Log;
use crate::Built;

/// Slurm charges in periods, so this share of what the jobs cost may be left over without any older usage.
const ROUNDING: f64 = 0.05;
/// After more half-lives than this, what is left of older usage is lost in the rounding.
const MOST_HALF_LIVES: f64 = 3.0;
/// This bounds the growth over the time before a first state, so that it stays finite.
const MOST_EARLIER_HALF_LIVES: f64 = 60.0;

/// The usage by account and user, in billing-seconds.
#[derive(Clone, Debug, Default)]
pub(super) struct FirstUsage(BTreeMap<(String, String), f64>);

impl FirstUsage {
    /// `window_start` is where the dump's first state ends, if it has one.
    pub fn new(
        log: &Log<'_>,
        jobs: &[Submission],
        built: &Built,
        window_start: Option<Time>,
    ) -> Self {
        let cluster = &built.cluster;
        if built.reported_usage.iter().all(Option::is_none) {
            return Self::default();
        }
        let settings = match &cluster.priority {
            Priority::Multifactor(settings) => settings.clone(),
            Priority::Basic => Multifactor::default(),
        };
        let decay = Decay { half_life: settings.decay_half_life.secs(), end: log.last_moment };
        let mut charged = vec![0.0; cluster.associations.len()];
        for (job, submission) in log.jobs.iter().zip(jobs) {
            for row in job.rows().filter(|row| log.has_run(row)) {
                // A run of unknown start is taken to be as recent as can be, so that no usage is made up.
                let start = row.start.unwrap_or(log.last_moment - row.elapsed);
                let per_second = billing(cluster, &settings, submission, row);
                charged[submission.association] +=
                    per_second * decay.seconds_left(start, row.elapsed);
            }
        }

        let first_submit = jobs[0].submit;
        let window_start = window_start.unwrap_or(first_submit);
        let in_window = decay.half_lives(log.last_moment - window_start).min(MOST_HALF_LIVES);
        let before = decay.half_lives(window_start - first_submit).min(MOST_EARLIER_HALF_LIVES);
        let growth = libm::exp2(in_window + before);
        let mut usage = BTreeMap::new();
        for (index, association) in cluster.associations.iter().enumerate() {
            let (Some(user), Some(reported)) = (&association.user, built.reported_usage[index])
            else {
                continue;
            };
            let older = reported - charged[index];
            if older > ROUNDING * charged[index] {
                usage.insert((association.account.clone(), user.clone()), older * growth);
            }
        }
        Self(usage)
    }

    /// A usage that an edit has set is not among the reported ones, and stays.
    pub fn given_to(&self, built: &Built) -> Cluster {
        let mut cluster = built.cluster.clone();
        for (association, reported) in cluster.associations.iter_mut().zip(&built.reported_usage) {
            let (Some(user), Some(_)) = (&association.user, reported) else { continue };
            let key = (association.account.clone(), user.clone());
            association.usage = self.0.get(&key).copied().unwrap_or(0.0);
        }
        cluster
    }
}

struct Decay {
    /// It is in seconds. With a half-life of zero, usage never fades.
    half_life: f64,
    end: Time,
}

impl Decay {
    fn half_lives(&self, span: Time) -> f64 {
        if self.half_life > 0.0 { span.secs() / self.half_life } else { 0.0 }
    }

    /// What the seconds of a run still count for at the end.
    fn seconds_left(&self, start: Time, length: Time) -> f64 {
        if self.half_life <= 0.0 {
            return length.secs();
        }
        let part_left = |time: Time| libm::exp2(-self.half_lives(self.end - time));
        (part_left(start + length) - part_left(start)) * self.half_life / LN_2
    }
}

/// What each second of a run cost. Without the allocation, whole nodes are taken to be the partition's largest.
fn billing(cluster: &Cluster, settings: &Multifactor, job: &Submission, row: &DumpRow) -> f64 {
    let request = &job.request;
    let mut partitions = job.partitions.iter().map(|&index| &cluster.partitions[index]);
    let partition = partitions.find(|partition| *partition.name == *row.partition);
    let partition = partition.unwrap_or(&cluster.partitions[job.partitions[0]]);
    let allocated = &row.allocated;
    let nodes = f64::from(allocated.nodes.max(request.min_nodes));
    let of_whole_nodes = |amount: fn(&Node) -> u64| {
        let largest = partition.nodes.iter().map(|&node| amount(&cluster.nodes[node])).max();
        nodes * largest.unwrap_or(0) as f64
    };
    let is_whole =
        request.is_exclusive || partition.is_exclusive || !cluster.selection.shares_nodes;
    let cpus = match allocated.cpus {
        0 if is_whole => of_whole_nodes(|node| node.cpus.into()),
        0 => request.cpus() as f64,
        cpus => cpus.into(),
    };
    let memory_mib = match (allocated.memory_mib, request.memory) {
        (0, Memory::PerCpu(mib)) => cpus * mib as f64,
        (0, Memory::PerNode(mib)) => nodes * mib as f64,
        (0, Memory::WholeNode) => of_whole_nodes(|node| node.memory_mib),
        (mib, _) => mib.into(),
    };
    let gpus = f64::from(allocated.gpus).max(nodes * f64::from(request.gpus_per_node.count));
    let weights = partition.billing;
    let charges = [
        weights.cpu * cpus,
        weights.memory_mib * memory_mib,
        weights.gpu * gpus,
        weights.node * nodes,
    ];
    let total = if settings.bills_largest_tres {
        charges.into_iter().fold(0.0, f64::max)
    } else {
        charges.iter().sum()
    };
    total * cluster.qos[job.qos].usage_factor
}
