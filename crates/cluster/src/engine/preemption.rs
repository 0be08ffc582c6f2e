//! Making room for a job by stopping others.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_schedule::Ending;

use super::queue::Entry;
use super::runs::{Attempted, Run};
use super::{Engine, RunIndex};
use crate::selection::{NodeSet, Part};
use crate::{Amounts, Cluster, PreemptMode, PreemptType, StartedBy};

/// Gives for each QOS the length of the longest chain of others that it may preempt.
pub(super) fn depths(cluster: &Cluster) -> Vec<u32> {
    let mut depths = vec![0; cluster.qos.len()];
    if cluster.preempt_type != PreemptType::Qos {
        return depths;
    }
    for _ in 0..cluster.qos.len() {
        let depth_of = |preempts: &[usize]| preempts.iter().map(|&other| depths[other] + 1).max();
        depths = cluster.qos.iter().map(|qos| depth_of(&qos.preempts).unwrap_or(0)).collect();
    }
    depths
}

impl Engine {
    pub(super) fn try_to_preempt(
        &mut self,
        entry: &Entry,
        usable: &NodeSet,
        by: StartedBy,
    ) -> Attempted {
        let Some((parts, victims)) = self.find_victims(entry, usable) else {
            return Attempted::NoRoom;
        };
        let shares = self.machine.shares(&self.cluster, entry.shape, &parts);
        if let Some(reason) = self.ledger.bars(entry.owner, &Amounts::of_shares(&shares), &shares) {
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
        let shares = self.machine.shares(&self.cluster, entry.shape, &parts);
        self.start(entry, shares, by);
        Attempted::Started
    }

    /// Tells a run to stop, and says whether it has.
    fn preempt(&mut self, index: RunIndex, by: &Entry) -> bool {
        let run = &self.runs[index as usize];
        let (mode, grace_time) = self.preemption_terms(run);
        let is_requeued = mode == PreemptMode::Requeue && self.submission(run.job).can_requeue;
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

    fn may_preempt(&self, entry: &Entry, run: &Run) -> bool {
        let own = self.submission(entry.job).qos;
        let other = self.submission(run.job).qos;
        let outranks = match self.cluster.preempt_type {
            PreemptType::None => false,
            PreemptType::PartitionTier => {
                entry.precedence.tier > self.cluster.partitions[run.allocation.partition].tier
            }
            // Two QOS that named each other would take turns for ever, and they have the same depth.
            PreemptType::Qos => {
                self.cluster.qos[own].preempts.contains(&other)
                    && self.preempt_depths[own] > self.preempt_depths[other]
            }
        };
        outranks && self.preemption_terms(run).0 != PreemptMode::Off
    }

    /// The runs on the `usable` nodes that the job may preempt, with the first to go first.
    pub(super) fn preemptable_runs(&self, entry: &Entry, usable: &NodeSet) -> Vec<RunIndex> {
        if self.cluster.preempt_type == PreemptType::None {
            return Vec::new();
        }
        let is_candidate = |&index: &RunIndex| {
            let run = &self.runs[index as usize];
            self.may_preempt(entry, run)
                && run.allocation.nodes.iter().any(|share| usable[share.node])
        };
        let running = self.machine.running.iter().map(|&(_, index)| index);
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
    pub(super) fn find_victims(
        &mut self,
        entry: &Entry,
        usable: &NodeSet,
    ) -> Option<(Vec<Part>, Vec<RunIndex>)> {
        let mut candidates = self.preemptable_runs(entry, usable);
        let (parts, count) = self.remove_until_room(entry, usable, &candidates)?;

        // To spare some, Slurm tries once more, with the run that made room first, and then those on its chosen nodes.
        candidates.truncate(count);
        let last = candidates[count - 1];
        candidates
            .sort_by_key(|&index| (index != last, Reverse(self.nodes_in_common(index, &parts))));
        let (parts, count) = self.remove_until_room(entry, usable, &candidates)?;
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
        entry: &Entry,
        usable: &NodeSet,
        candidates: &[RunIndex],
    ) -> Option<(Vec<Part>, usize)> {
        let mut removed = 0;
        let mut parts = None;
        while parts.is_none() && removed < candidates.len() {
            self.machine.give_back(&self.runs[candidates[removed] as usize].allocation.nodes);
            removed += 1;
            parts = self.machine.choose(entry.shape, usable);
        }
        for &index in &candidates[..removed] {
            self.machine.take(&self.runs[index as usize].allocation.nodes);
        }
        Some((parts?, removed))
    }
}
