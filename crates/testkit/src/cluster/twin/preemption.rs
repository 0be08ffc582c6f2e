//! Making room for a job by stopping others.

use std::cmp::Reverse;

use gridloom_cluster::{NodeShare, PreemptMode, PreemptType};

use super::main_loop::{Attempt, cpus_of};
use super::{Bid, Slurm};

impl Slurm<'_> {
    /// The runs on `nodes` that the job may preempt, with the first to go first.
    pub(super) fn preemptable(&self, bid: Bid, nodes: &[usize]) -> Vec<usize> {
        let standing = |job: usize, partition: usize| match self.cluster.preempt_type {
            PreemptType::None => 0,
            PreemptType::PartitionTier => self.cluster.partitions[partition].tier,
            PreemptType::Qos => self.cluster.qos[self.jobs[job].qos].priority,
        };
        let mut runs = self.running.clone();
        runs.retain(|&index| {
            let run = &self.runs[index];
            standing(run.job, run.partition) < standing(bid.job, bid.partition)
                && run.shares.iter().any(|share| nodes.contains(&share.node))
        });
        runs.sort_by_key(|&index| {
            let run = &self.runs[index];
            (!run.is_preempted, standing(run.job, run.partition), run.shares.len(), run.job)
        });
        runs
    }

    /// Cuts `candidates` to the fewest of the first that make room, and gives what the job would get.
    fn make_room(
        &self,
        bid: Bid,
        nodes: &[usize],
        candidates: &mut Vec<usize>,
    ) -> Option<Vec<NodeShare>> {
        let mut left = self.running.clone();
        for count in 1..=candidates.len() {
            left.retain(|&index| index != candidates[count - 1]);
            if let Some(shares) = self.choose(bid, nodes, &left) {
                candidates.truncate(count);
                return Some(shares);
            }
        }
        None
    }

    fn nodes_in_common(&self, index: usize, shares: &[NodeShare]) -> usize {
        let own = self.runs[index].shares.iter();
        own.filter(|own| shares.iter().any(|share| share.node == own.node)).count()
    }

    pub(super) fn try_to_preempt(&mut self, bid: Bid, nodes: &[usize]) -> Attempt {
        let mut victims = self.preemptable(bid, nodes);
        let Some(shares) = self.make_room(bid, nodes, &mut victims) else { return Attempt::NoRoom };
        let last = victims[victims.len() - 1];
        victims
            .sort_by_key(|&index| (index != last, Reverse(self.nodes_in_common(index, &shares))));
        let shares = self.make_room(bid, nodes, &mut victims).unwrap();
        victims.retain(|&index| self.nodes_in_common(index, &shares) > 0);
        if self.passes_a_limit(bid.job, cpus_of(&shares)) {
            return Attempt::Barred;
        }

        for &index in &victims {
            self.preempt(index);
        }
        if victims.iter().any(|index| self.running.contains(index)) {
            return Attempt::AwaitsVictims;
        }
        let cpus_per_task = self.jobs[bid.job].request.cpus_per_task;
        let again = |share: &NodeShare| {
            self.share(bid, share.node, share.cpus / cpus_per_task, &self.running)
        };
        self.start(bid, shares.iter().map(again).collect());
        Attempt::Started
    }

    fn preempt(&mut self, index: usize) {
        let run_count = self.runs.iter().filter(|run| run.job == self.runs[index].job).count();
        let run = &mut self.runs[index];
        let job = &self.jobs[run.job];
        let grace_time = match self.cluster.preempt_type {
            PreemptType::Qos => self.cluster.qos[job.qos].grace_time,
            _ => self.cluster.partitions[run.partition].grace_time,
        };
        if self.now + grace_time.whole_secs() < run.finish {
            run.finish = self.now + grace_time.whole_secs();
            run.is_cut_short = true;
            run.is_preempted = true;
            run.is_requeued = self.cluster.preempt_mode == PreemptMode::Requeue
                && job.can_requeue
                && run_count <= 500;
        }
        if run.finish == self.now {
            self.end(index);
        }
    }
}
