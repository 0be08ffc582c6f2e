//! The usage that each user brings into the run.
//!
//! `sshare` is run when the files are gathered, after the jobs of the dump. Its figures include what those jobs used,
//! which the model charges again as it runs them. So only the rest is older, and that has faded since the run's start.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_cluster::{
    AssociationIndex, Cluster, Multifactor, PartitionIndex, Priority, QosIndex,
};

/// This share of what the dump explains is put down to rounding, and to the unknown moment of `sshare`.
const TOLERANCE: f64 = 0.02;
/// After this many half-lives, too little is left of the older usage to tell it from that tolerance.
const MOST_HALF_LIVES: f64 = 5.0;

/// A run that the dump records, and what it held in all.
#[derive(Clone, Debug)]
pub struct ChargedRun {
    pub association: AssociationIndex,
    pub partition: PartitionIndex,
    pub qos: QosIndex,
    pub cpus: u64,
    pub memory_mib: u64,
    pub gpus: u64,
    pub nodes: u64,
    pub during: Range<Time>,
}

/// Sets the usage of each user that `sshare` reported, as it was at the start of `span`, and says what it did.
///
/// `span` goes from where the model begins to charge to the dump's last moment, at which `sshare` is taken to have run.
pub fn add_earlier_usage(
    cluster: &mut Cluster,
    reported: &[Option<f64>],
    runs: &[ChargedRun],
    span: Range<Time>,
) -> Option<String> {
    let Priority::Multifactor(settings) = cluster.priority.clone() else { return None };
    if settings.weight_fair_share == 0 || reported.iter().all(Option::is_none) {
        return None;
    }
    let decay = Decay { half_life: settings.decay_half_life.secs() };
    let left_of_start = decay.left_after(span.end - span.start);
    if left_of_start < libm::exp2(-MOST_HALF_LIVES) {
        return Some(format!(
            "The dump spans over {MOST_HALF_LIVES} half-lives of usage, so sshare cannot tell the usage at its \
             start. Every user starts with none."
        ));
    }

    let mut explained = vec![0.0; reported.len()];
    for run in runs {
        let start = run.during.start.max(span.start);
        let end = run.during.end.min(span.end);
        if start < end {
            let seconds = decay.faded_seconds(end - start) * decay.left_after(span.end - end);
            explained[run.association] += charge(cluster, &settings, run) * seconds;
        }
    }
    // Slurm fades usage in steps, so its figures may be a period behind.
    let margin = (1.0 + TOLERANCE) / decay.left_after(settings.calc_period);
    let mut has_any = false;
    for (index, reported) in reported.iter().enumerate() {
        if let Some(reported) = reported.filter(|&usage| usage > explained[index] * margin) {
            cluster.associations[index].usage = (reported - explained[index]) / left_of_start;
            has_any = true;
        }
    }
    let note = if has_any {
        "Users start with the usage that sshare shows, less what the dump's own jobs explain."
    } else {
        "The dump's own jobs explain all the usage that sshare shows, so every user starts with none."
    };
    Some(note.into())
}

/// What a run is charged for each second.
fn charge(cluster: &Cluster, settings: &Multifactor, run: &ChargedRun) -> f64 {
    let weights = cluster.partitions[run.partition].billing;
    let parts = [
        weights.cpu * run.cpus as f64,
        weights.memory_mib * run.memory_mib as f64,
        weights.gpu * run.gpus as f64,
        weights.node * run.nodes as f64,
    ];
    let billing = if settings.bills_largest_tres {
        parts.into_iter().fold(0.0, f64::max)
    } else {
        parts.into_iter().sum()
    };
    billing * cluster.qos[run.qos].usage_factor
}

struct Decay {
    /// It is in seconds. With 0, usage never fades.
    half_life: f64,
}

impl Decay {
    fn left_after(&self, time: Time) -> f64 {
        if self.half_life == 0.0 { 1.0 } else { libm::exp2(-time.secs() / self.half_life) }
    }

    /// What the seconds of a run of this length count for at its end.
    fn faded_seconds(&self, length: Time) -> f64 {
        if self.half_life == 0.0 {
            return length.secs();
        }
        (1.0 - self.left_after(length)) * self.half_life / std::f64::consts::LN_2
    }
}
