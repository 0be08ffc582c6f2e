//! Which nodes a job gets, of those that have room for it.

use std::cmp::Reverse;

use super::{NodeSet, Room, Shape};
use crate::{Cluster, NodeIndex};

/// Some of a job's tasks, on one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub node: NodeIndex,
    pub tasks: u32,
}

/// A node with room for some of the job's tasks.
#[derive(Clone, Copy, Debug)]
struct Offer {
    node: NodeIndex,
    tasks: u32,
    /// Slurm compares nodes by this, even where the job may put only one task on each.
    cpus: u32,
    weight: u32,
}

/// Chooses nodes. It keeps its lists from one choice to the next, only to spare allocating them.
#[derive(Clone)]
pub(crate) struct Chooser {
    weights: Vec<u32>,
    offers: Vec<Offer>,
    sizes: Vec<u32>,
}

impl Chooser {
    pub fn new(cluster: &Cluster) -> Self {
        let weights = cluster.nodes.iter().map(|node| node.weight).collect();
        Self { weights, offers: Vec::new(), sizes: Vec::new() }
    }

    /// Whether the job fits on the `usable` nodes. It costs O(usable nodes).
    pub fn fits(&mut self, shape: &Shape, usable: &NodeSet, rooms: &[Room]) -> bool {
        self.sizes.clear();
        let mut total = 0;
        for node in usable.ones() {
            let tasks = shape.tasks_that_fit(node, &rooms[node]);
            if tasks == 0 {
                continue;
            }
            self.sizes.push(tasks);
            total += u64::from(tasks);
            let count = self.sizes.len() as u32;
            if total >= shape.tasks.into() && (shape.min_nodes..=shape.max_nodes).contains(&count) {
                return true;
            }
        }
        suffice(shape, &mut self.sizes)
    }

    /// Gives the job's parts in the order of their nodes, or `None` if it does not fit.
    pub fn choose(&mut self, shape: &Shape, usable: &NodeSet, rooms: &[Room]) -> Option<Vec<Part>> {
        self.offers.clear();
        for node in usable.ones() {
            let tasks = shape.tasks_that_fit(node, &rooms[node]);
            if tasks > 0 {
                let cpus = shape.cpus_of_use(&rooms[node]);
                self.offers.push(Offer { node, tasks, cpus, weight: self.weights[node] });
            }
        }
        if shape.max_nodes == 1 && !shape.prefers_least_loaded {
            return tightest(&self.offers)
                .map(|offer| vec![Part { node: offer.node, tasks: shape.tasks }]);
        }
        if !self.suffice_up_to(shape, u32::MAX) {
            return None;
        }
        self.drop_needless_weights(shape);

        let mut parts = if shape.prefers_least_loaded {
            take_in_order(shape, &self.offers, |offer| rooms[offer.node].cpus as u32)
        } else {
            None
        };
        if parts.is_none() {
            parts = take_adjacent_without_smallest(shape, &self.offers);
        }
        let mut parts =
            parts.or_else(|| take_in_order(shape, &self.offers, |offer| offer.tasks))?;
        parts.sort_unstable_by_key(|part| part.node);
        Some(parts)
    }

    fn suffice_up_to(&mut self, shape: &Shape, weight: u32) -> bool {
        let light_enough = self.offers.iter().filter(|offer| offer.weight <= weight);
        self.sizes.clear();
        self.sizes.extend(light_enough.map(|offer| offer.tasks));
        suffice(shape, &mut self.sizes)
    }

    /// Heavier nodes are used only if the lighter ones do not suffice.
    fn drop_needless_weights(&mut self, shape: &Shape) {
        let mut tried = None;
        loop {
            let weights = self.offers.iter().map(|offer| offer.weight);
            let Some(weight) = weights.filter(|&weight| Some(weight) > tried).min() else { return };
            if self.suffice_up_to(shape, weight) {
                self.offers.retain(|offer| offer.weight <= weight);
                return;
            }
            tried = Some(weight);
        }
    }
}

/// Whether nodes with room for these numbers of tasks can hold the job.
pub(super) fn suffice(shape: &Shape, sizes: &mut Vec<u32>) -> bool {
    if sizes.len() < shape.min_nodes as usize {
        return false;
    }
    let most = shape.max_nodes as usize;
    if sizes.len() > most {
        sizes.select_nth_unstable_by_key(most, |&size| Reverse(size));
        sizes.truncate(most);
    }
    sizes.iter().map(|&size| u64::from(size)).sum::<u64>() >= shape.tasks.into()
}

/// The nodes that a job has been given so far, and what it still needs.
struct Filling {
    parts: Vec<Part>,
    tasks_left: u32,
    nodes_needed: u32,
    nodes_allowed: u32,
}

impl Filling {
    fn new(shape: &Shape) -> Self {
        Self {
            parts: Vec::new(),
            tasks_left: shape.tasks,
            nodes_needed: shape.min_nodes,
            nodes_allowed: shape.max_nodes,
        }
    }

    fn wants_more(&self) -> bool {
        self.tasks_left > 0 && self.nodes_allowed > 0
    }

    fn take(&mut self, offer: &Offer) {
        self.nodes_needed = self.nodes_needed.saturating_sub(1);
        self.nodes_allowed -= 1;
        // One task is kept back for each node that the job must still get.
        let tasks = offer.tasks.min(self.tasks_left - self.nodes_needed);
        self.tasks_left -= tasks;
        self.parts.push(Part { node: offer.node, tasks });
    }

    fn finish(self) -> Option<Vec<Part>> {
        (self.tasks_left == 0).then_some(self.parts)
    }
}

/// Takes the nodes from the largest `size` down.
fn take_in_order(
    shape: &Shape,
    offers: &[Offer],
    size: impl Fn(&Offer) -> u32,
) -> Option<Vec<Part>> {
    let mut offers = offers.to_vec();
    offers.sort_by_key(|offer| Reverse(size(offer)));
    let mut filling = Filling::new(shape);
    for offer in &offers {
        if filling.wants_more() {
            filling.take(offer);
        }
    }
    filling.finish()
}

/// Small nodes can use up the number that a job may have, and then it tries again without the smallest.
fn take_adjacent_without_smallest(shape: &Shape, offers: &[Offer]) -> Option<Vec<Part>> {
    if let Some(parts) = take_adjacent(shape, offers) {
        return Some(parts);
    }
    let mut offers = offers.to_vec();
    loop {
        let smallest = offers.iter().map(|offer| offer.tasks).min()?;
        offers.retain(|offer| offer.tasks > smallest);
        if let Some(parts) = take_adjacent(shape, &offers) {
            return Some(parts);
        }
    }
}

fn is_adjacent(a: &Offer, b: &Offer) -> bool {
    a.node + 1 == b.node && a.weight == b.weight
}

fn cpus_of(run: &[Offer]) -> i64 {
    run.iter().map(|offer| i64::from(offer.cpus)).sum()
}

/// What [`take_adjacent`] comes to for a job on one node, which any of the offers can hold.
fn tightest(offers: &[Offer]) -> Option<&Offer> {
    let run = offers.chunk_by(is_adjacent).min_by_key(|run| (run[0].weight, cpus_of(run)))?;
    run.iter().min_by_key(|offer| offer.cpus)
}

/// Takes runs of adjacent nodes: of the lowest weight, the tightest run that suffices, or else the largest.
fn take_adjacent(shape: &Shape, offers: &[Offer]) -> Option<Vec<Part>> {
    let mut runs: Vec<(&[Offer], i64)> =
        offers.chunk_by(is_adjacent).map(|run| (run, cpus_of(run))).collect();

    let mut filling = Filling::new(shape);
    while filling.wants_more() {
        let preference = |&(run, size): &(&[Offer], i64)| {
            let cpus_left = i64::from(filling.tasks_left) * i64::from(shape.cpus_per_task);
            let suffices = size >= cpus_left && run.len() >= filling.nodes_needed as usize;
            (run[0].weight, !suffices, if suffices { size } else { -size })
        };
        let best = (0..runs.len()).min_by_key(|&index| preference(&runs[index]))?;
        let (run, _) = runs.remove(best);

        let large_enough = run.iter().filter(|offer| offer.tasks >= filling.tasks_left);
        if filling.nodes_needed <= 1
            && let Some(tightest) = large_enough.min_by_key(|offer| offer.cpus)
        {
            filling.take(tightest);
        }
        for offer in run {
            if filling.wants_more() {
                filling.take(offer);
            }
        }
    }
    filling.finish()
}
