//! Making room for a job by stopping others.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_schedule::Ending;

use super::queue::{Entry, Terms};
use super::runs::{Attempted, Run};
use super::{Engine, RunIndex};
use crate::selection::{NodeSet, Part};
use crate::{
    Amounts, Cluster, Partition, PartitionIndex, PreemptMode, PreemptType, Qos, QosIndex, StartedBy,
};

/// With a grace time, others can take the room that a job has made, again and again. This ends such a circle.
const MOST_REQUEUES: u32 = 500;

/// Who could preempt whom, by the settings alone.
#[derive(Clone)]
pub(super) struct PreemptionRanks {
    /// For each QOS, the length of the longest chain of others that it may preempt.
    depths: Vec<u32>,
    /// For each partition, whether it shares a node with one of a lower tier whose jobs it may preempt.
    is_above_another: Vec<bool>,
}

impl PreemptionRanks {
    pub fn new(cluster: &Cluster) -> Self {
        let mut depths = vec![0; cluster.qos.len()];
        if cluster.preempt_type == PreemptType::Qos {
            for _ in 0..cluster.qos.len() {
                let depth_of =
                    |qos: &Qos| qos.preempts.iter().map(|&other| depths[other] + 1).max();
                depths = cluster.qos.iter().map(|qos| depth_of(qos).unwrap_or(0)).collect();
            }
        }
        let is_above = |upper: &Partition, lower: &Partition| {
            cluster.preempt_type == PreemptType::PartitionTier
                && upper.tier > lower.tier
                && upper.nodes.iter().any(|node| lower.nodes.binary_search(node).is_ok())
        };
        let partitions = &cluster.partitions;
        let is_above_another = |upper| partitions.iter().any(|lower| is_above(upper, lower));
        Self { depths, is_above_another: partitions.iter().map(is_above_another).collect() }
    }

    pub fn depth_of(&self, qos: QosIndex) -> u32 {
        self.depths[qos]
    }

    /// Gives back `qos` if a job that has it could preempt another from `partition`.
    pub fn preemptor(&self, qos: QosIndex, partition: PartitionIndex) -> Option<QosIndex> {
        (self.depths[qos] > 0 || self.is_above_another[partition]).then_some(qos)
    }

    pub fn has_preemptors(&self) -> bool {
        self.depths.iter().any(|&depth| depth > 0) || self.is_above_another.contains(&true)
    }
}

impl Engine {
    pub(super) fn try_to_preempt(
        &mut self,
        entry: &Entry,
        usable: &NodeSet,
        by: StartedBy,
    ) -> Attempted {
        let Some((parts, victims)) = self.find_victims(&entry.terms, usable) else {
            return Attempted::NoRoom;
        };
        let shares = self.machine.shares(&self.cluster, entry.terms.shape, &parts);
        if let Some(reason) =
            self.ledger.bars(entry.terms.owner, &Amounts::of_shares(&shares), &shares)
        {
            return Attempted::Barred(reason);
        }
        let mut has_room = true;
        for victim in victims {
            has_room &= self.preempt(victim, entry);
        }
        if !has_room {
            return Attempted::AwaitsVictims;
        }
        // The GPUs that the job gets are known only now that the victims have given theirs back.
        let shares = self.machine.shares(&self.cluster, entry.terms.shape, &parts);
        self.start(entry.job, &entry.terms, shares, by);
        Attempted::Started
    }

    /// Tells a run to stop, and says whether it has.
    fn preempt(&mut self, index: RunIndex, by: &Entry) -> bool {
        let run = &self.runs[index as usize];
        let (mode, grace_time) = self.preemption_terms(run);
        let is_requeued = mode == PreemptMode::Requeue
            && self.submission(run.job).can_requeue
            && self.jobs[run.job.index()].requeues < MOST_REQUEUES;
        let ending = if is_requeued { Ending::Interrupted } else { Ending::Killed };
        if self.cut_short(index, self.now + grace_time, ending) {
            self.runs[index as usize].allocation.preempted_by = Some(by.job);
        }
        let has_ended = self.runs[index as usize].finish <= self.now;
        if has_ended {
            self.end_run(index);
        }
        has_ended
    }

    fn preemption_terms(&self, run: &Run) -> (PreemptMode, Time) {
        let (mode, grace_time) = if self.cluster.preempt_type == PreemptType::Qos {
            let qos = &self.cluster.qos[self.submission(run.job).qos];
            (qos.preempt_mode, qos.grace_time)
        } else {
            let partition = &self.cluster.partitions[run.allocation.partition];
            (partition.preempt_mode, partition.grace_time)
        };
        (mode.unwrap_or(self.cluster.preempt_mode), grace_time)
    }

    fn may_preempt(&self, terms: &Terms, run: &Run) -> bool {
        let Some(own) = terms.preempts_as else { return false };
        let other = self.submission(run.job).qos;
        let outranks = match self.cluster.preempt_type {
            PreemptType::None => false,
            PreemptType::PartitionTier => {
                terms.precedence.tier > self.cluster.partitions[run.allocation.partition].tier
            }
            // Two QOS that named each other would take turns for ever, and they have the same depth.
            PreemptType::Qos => {
                self.cluster.qos[own].preempts.contains(&other)
                    && self.ranks.depth_of(own) > self.ranks.depth_of(other)
            }
        };
        outranks && self.preemption_terms(run).0 != PreemptMode::Off
    }

    /// The runs on the `usable` nodes that the job may preempt, with the first to go first.
    pub(super) fn preemptable_runs(&self, terms: &Terms, usable: &NodeSet) -> Vec<RunIndex> {
        if terms.preempts_as.is_none() {
            return Vec::new();
        }
        let is_candidate = |&index: &RunIndex| {
            let run = &self.runs[index as usize];
            self.may_preempt(terms, run)
                && run.allocation.nodes.iter().any(|share| usable[share.node])
        };
        let running = self.machine.running.iter().copied();
        let mut candidates: Vec<RunIndex> = running.filter(is_candidate).collect();
        candidates.sort_by_key(|&index| {
            let run = &self.runs[index as usize];
            let standing = match self.cluster.preempt_type {
                PreemptType::Qos => self.cluster.qos[self.submission(run.job).qos].priority,
                _ => self.cluster.partitions[run.allocation.partition].tier,
            };
            (run.allocation.preempted_by.is_none(), standing, run.allocation.nodes.len(), run.job)
        });
        candidates
    }

    /// Gives the nodes that the job would get, and the runs that would have to go.
    fn find_victims(
        &mut self,
        terms: &Terms,
        usable: &NodeSet,
    ) -> Option<(Vec<Part>, Vec<RunIndex>)> {
        let mut candidates = self.preemptable_runs(terms, usable);
        let (parts, count) = self.remove_until_room(terms, usable, &candidates)?;

        // To spare some, Slurm tries once more, with the run that made room first, and then those on its chosen nodes.
        candidates.truncate(count);
        let last = candidates[count - 1];
        candidates
            .sort_by_key(|&index| (index != last, Reverse(self.nodes_in_common(index, &parts))));
        let (parts, count) = self.remove_until_room(terms, usable, &candidates)?;
        candidates.truncate(count);
        candidates.retain(|&index| self.nodes_in_common(index, &parts) > 0);
        Some((parts, candidates))
    }

    fn nodes_in_common(&self, index: RunIndex, parts: &[Part]) -> usize {
        let shares = &self.runs[index as usize].allocation.nodes;
        shares.iter().filter(|share| parts.iter().any(|part| part.node == share.node)).count()
    }

    /// Gives the job's parts once the fewest of the first `candidates` are gone, and how many those are.
    fn remove_until_room(
        &mut self,
        terms: &Terms,
        usable: &NodeSet,
        candidates: &[RunIndex],
    ) -> Option<(Vec<Part>, usize)> {
        let mut removed = 0;
        let mut parts = None;
        while parts.is_none() && removed < candidates.len() {
            self.machine.give_back(&self.runs[candidates[removed] as usize].allocation.nodes);
            removed += 1;
            parts = self.machine.choose(terms.shape, usable);
        }
        for &index in &candidates[..removed] {
            self.machine.take(&self.runs[index as usize].allocation.nodes);
        }
        Some((parts?, removed))
    }
}
