//! Which nodes a job gets.

use gridloom_cluster::{Memory, NodeShare};

use super::{Bid, Slurm};

#[derive(Clone, Copy)]
pub(super) struct Offer {
    node: usize,
    weight: u32,
    tasks: u32,
    /// The free CPUs that the job could use.
    cpus: u32,
}

impl Slurm<'_> {
    fn is_exclusive(&self, bid: Bid) -> bool {
        self.jobs[bid.job].request.is_exclusive
            || self.cluster.partitions[bid.partition].is_exclusive
    }

    fn shares_on(&self, node: usize, runs: &[usize]) -> Vec<NodeShare> {
        let shares = runs.iter().flat_map(|&index| &self.runs[index].shares);
        shares.filter(|share| share.node == node).copied().collect()
    }

    /// The numbers of a node's GPUs that `runs` leave free, and whose type is `kind` unless that is empty.
    fn free_gpus(&self, node: usize, kind: &str, runs: &[usize]) -> Vec<u32> {
        let Some(gpus) = self.cluster.nodes[node].gpus.first() else { return Vec::new() };
        let shares = self.shares_on(node, runs);
        let is_free = |number: &u32| shares.iter().all(|share| share.gpus >> number & 1 == 0);
        (0..gpus.count).filter(|_| kind.is_empty() || kind == gpus.kind).filter(is_free).collect()
    }

    /// What a node has for the job, beside `runs`.
    pub(super) fn offer(&self, bid: Bid, index: usize, runs: &[usize]) -> Option<Offer> {
        let request = &self.jobs[bid.job].request;
        let node = &self.cluster.nodes[index];
        let shares = self.shares_on(index, runs);
        let mut cpus = node.cpus - shares.iter().map(|share| share.cpus).sum::<u32>();
        let memory = node.memory_mib - shares.iter().map(|share| share.memory_mib).sum::<u64>();
        match request.memory {
            Memory::PerCpu(mib) => {
                cpus = cpus.min((memory / mib) as u32);
                cpus -= cpus % request.cpus_per_task;
            }
            Memory::PerNode(mib) if mib <= memory => {}
            _ => return None,
        }
        let gpus = self.free_gpus(index, &request.gpus_per_node.kind, runs);
        let tasks =
            (cpus / request.cpus_per_task).min(request.max_tasks_per_node.unwrap_or(u32::MAX));
        let will_do = tasks > 0
            && !node.is_down
            && (shares.is_empty() || !self.is_exclusive(bid))
            && gpus.len() >= request.gpus_per_node.count as usize
            && request.constraint.iter().flatten().all(|feature| node.features.contains(feature));
        will_do.then_some(Offer { node: index, weight: node.weight, tasks, cpus })
    }

    /// What the job would get of `nodes`, beside `runs`.
    pub(super) fn choose(
        &self,
        bid: Bid,
        nodes: &[usize],
        runs: &[usize],
    ) -> Option<Vec<NodeShare>> {
        let offers: Vec<Offer> =
            nodes.iter().filter_map(|&node| self.offer(bid, node, runs)).collect();
        let mut weights: Vec<u32> = offers.iter().map(|offer| offer.weight).collect();
        weights.sort_unstable();
        let mut parts = weights.into_iter().find_map(|most| {
            let light: Vec<Offer> =
                offers.iter().copied().filter(|offer| offer.weight <= most).collect();
            self.fill(bid, &light)
        })?;
        parts.sort_unstable();
        Some(parts.into_iter().map(|(node, tasks)| self.share(bid, node, tasks, runs)).collect())
    }

    /// Gives nodes with their numbers of tasks. It takes one run of adjacent nodes after another.
    fn fill(&self, bid: Bid, offers: &[Offer]) -> Option<Vec<(usize, u32)>> {
        let request = &self.jobs[bid.job].request;
        let mut runs: Vec<&[Offer]> =
            offers.chunk_by(|a, b| a.node + 1 == b.node && a.weight == b.weight).collect();
        let mut parts = Vec::new();
        let mut tasks_left = request.tasks;
        while tasks_left > 0 {
            let nodes_needed = (request.min_nodes as usize).saturating_sub(parts.len());
            let preference = |run: &[Offer]| {
                let cpus: i64 = run.iter().map(|offer| i64::from(offer.cpus)).sum();
                let suffices = cpus >= i64::from(tasks_left * request.cpus_per_task)
                    && run.len() >= nodes_needed;
                (run[0].weight, !suffices, if suffices { cpus } else { -cpus })
            };
            let best = (0..runs.len()).min_by_key(|&index| preference(runs[index]))?;
            let mut run = runs.remove(best).to_vec();
            let large_enough =
                run.iter().filter(|offer| nodes_needed <= 1 && offer.tasks >= tasks_left);
            if let Some(&tightest) = large_enough.min_by_key(|offer| offer.cpus) {
                run = vec![tightest];
            }
            for offer in run {
                let tasks = offer.tasks.min(tasks_left);
                if tasks > 0 {
                    parts.push((offer.node, tasks));
                    tasks_left -= tasks;
                }
            }
        }
        Some(parts)
    }

    pub(super) fn share(&self, bid: Bid, index: usize, tasks: u32, runs: &[usize]) -> NodeShare {
        let request = &self.jobs[bid.job].request;
        let node = &self.cluster.nodes[index];
        let mut cpus = tasks * request.cpus_per_task;
        let mut gpus = self.free_gpus(index, &request.gpus_per_node.kind, runs);
        gpus.truncate(request.gpus_per_node.count as usize);
        if self.is_exclusive(bid) {
            cpus = node.cpus;
            gpus = self.free_gpus(index, "", runs);
        }
        let memory_mib = match request.memory {
            Memory::PerCpu(mib) => (mib * u64::from(cpus)).min(node.memory_mib),
            Memory::PerNode(mib) => mib,
            Memory::WholeNode => node.memory_mib,
        };
        NodeShare {
            node: index,
            cpus,
            memory_mib,
            gpus: gpus.iter().map(|number| 1 << number).sum(),
        }
    }
}
