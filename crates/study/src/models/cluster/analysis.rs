//! What the repeats show of the baseline and of each what-if.

use std::collections::BTreeMap;

use gridloom_cluster::{Amounts, Cluster, Node, Unstarted, WaitReason};
use gridloom_schema::report::{
    Capacity, ClusterAnalysis, Guess, MetricSpread, NeverRan, PartitionCapacity,
};

use super::effects::what_if_effect;
use super::figures::{always_started, main_metrics, spread};
use super::forecast::busiest_moment;
use super::repeats::{Repeat, Typical};
use super::starters::starters;
use super::trust::Comparer;
use super::variant::Variant;

const IDS_LISTED: usize = 5;

/// One variant, with its repeats.
pub(super) struct Replays<'a> {
    pub variant: &'a Variant,
    pub repeats: &'a [Repeat],
    /// The jobs that the replay started in every repeat, in ascending order.
    pub started: Vec<usize>,
    pub typical: Typical<'a>,
}

impl<'a> Replays<'a> {
    pub fn new(variant: &'a Variant, repeats: &'a [Repeat]) -> Self {
        let started = always_started(variant, repeats);
        Self { variant, repeats, typical: Typical::of(repeats, &started), started }
    }

    /// The jobs of the typical repeat that can never run.
    pub fn stuck(&self) -> impl Iterator<Item = &Unstarted> {
        self.typical.kept.replayed.unstarted.iter().filter(|job| !job.was_cancelled)
    }
}

/// `load` is the baseline's, as a factor of the recorded one.
pub(super) fn analysis(
    baseline: &Replays<'_>,
    what_ifs: &[Replays<'_>],
    load: f64,
) -> ClusterAnalysis {
    let site = &baseline.variant.site;
    let comparer = Comparer::new(baseline.variant, baseline.repeats, &baseline.started, load);
    let stuck: Vec<usize> = baseline.stuck().map(|stuck| stuck.job.index()).collect();
    let metrics = main_metrics(baseline.repeats, &baseline.started).into_iter();
    let guesses = site.guesses.iter();
    ClusterAnalysis {
        trust: comparer.trust(&baseline.typical, &stuck),
        span: (site.jobs[0].submit.secs(), site.last_moment.secs()),
        busiest_moment: busiest_moment(site).map(|moment| moment.secs()),
        hardware: capacity(site.cluster.nodes.iter()),
        partitions: partitions(&site.cluster),
        repeats: baseline.repeats.len() as u32,
        metrics: metrics
            .map(|(metric, all)| MetricSpread { metric, spread: spread(&all) })
            .collect(),
        waits: comparer.breakdowns(),
        guesses: guesses
            .map(|guess| Guess { text: guess.text.clone(), edit: guess.edit.to_string() })
            .collect(),
        not_modelled: site.not_modelled.clone(),
        never_ran: never_ran(baseline),
        what_ifs: what_ifs.iter().map(|changed| what_if_effect(baseline, changed)).collect(),
        starters: starters(site),
        outlook: None,
    }
}

/// Counts the nodes that are not down.
pub(super) fn capacity<'a>(nodes: impl Iterator<Item = &'a Node>) -> Capacity {
    let amounts = Amounts::of_nodes(nodes.filter(|node| !node.is_down));
    Capacity { nodes: amounts.nodes as u32, cpus: amounts.cpus, gpus: amounts.gpus }
}

fn partitions(cluster: &Cluster) -> Vec<PartitionCapacity> {
    let mut partitions = Vec::new();
    for partition in &cluster.partitions {
        let capacity = capacity(partition.nodes.iter().map(|&node| &cluster.nodes[node]));
        partitions.push(PartitionCapacity { name: partition.name.clone(), capacity });
    }
    partitions
}

/// The reason with the most jobs comes first.
pub(super) fn never_ran(replays: &Replays<'_>) -> Vec<NeverRan> {
    let mut by_reason: BTreeMap<WaitReason, NeverRan> = BTreeMap::new();
    for &Unstarted { job, reason, .. } in replays.stuck() {
        let entry = by_reason.entry(reason).or_insert_with(|| NeverRan {
            reason: reason.name().into(),
            meaning: reason.meaning().into(),
            jobs: 0,
            first_ids: Vec::new(),
        });
        entry.jobs += 1;
        if entry.first_ids.len() < IDS_LISTED {
            entry.first_ids.push(replays.variant.site.logged[job.index()].id.to_string());
        }
    }
    let mut reasons: Vec<NeverRan> = by_reason.into_values().collect();
    reasons.sort_by_key(|reason| std::cmp::Reverse(reason.jobs));
    reasons
}
