//! Looks at every ready task on every node, and places the pair that a rule likes best.
//!
//! A placement changes only what its own node offers, so the other offers are kept from one step to the next.

use std::cmp::Ordering;
use std::sync::Arc;

use super::placer::{Fit, Placer};
use crate::{Planner, Problem, Schedule};

/// When a task would start and finish on some node.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub start: f64,
    pub finish: f64,
}

/// The lower goes first. The second number settles ties, and after it the order of the tasks or of the nodes does.
pub(crate) type Rank = (f64, f64);

pub(crate) trait Rule {
    /// Whether tasks that become ready wait until all that were ready before them are placed.
    const IS_LEVEL_BY_LEVEL: bool;

    /// Ranks the nodes for one task.
    fn rank_node(offer: Offer) -> Rank {
        (offer.finish, 0.0)
    }

    /// Ranks a task by the offer of its best node.
    fn rank_task(&self, task: usize, best: Offer) -> Rank;
}

struct ReadyTask {
    task: usize,
    /// The offer of each node.
    offers: Vec<Offer>,
    best_node: usize,
}

pub(crate) struct Greedy<R> {
    rule: R,
    placer: Placer,
    /// For each task, how many of its predecessors are yet to be placed.
    missing_inputs: Vec<usize>,
    /// These tasks have become ready, and have no offers yet.
    released: Vec<usize>,
    ready: Vec<ReadyTask>,
}

fn compare(a: Rank, b: Rank) -> Ordering {
    a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
}

fn best_node<R: Rule>(offers: &[Offer]) -> usize {
    let rank = |node: usize| R::rank_node(offers[node]);
    (0..offers.len()).min_by(|&a, &b| compare(rank(a), rank(b))).expect("a platform has nodes")
}

fn offer_of(placer: &mut Placer, node: usize) -> Offer {
    let slot = placer.earliest_slot(node);
    Offer { start: slot.start, finish: slot.finish }
}

impl<R: Rule> Greedy<R> {
    pub(super) fn new(problem: Arc<Problem>, rule: R) -> Self {
        let missing_inputs: Vec<usize> = problem.graph.inputs.iter().map(Vec::len).collect();
        Self {
            rule,
            placer: Placer::new(problem, Fit::AtEnd),
            released: (0..missing_inputs.len()).filter(|&task| missing_inputs[task] == 0).collect(),
            missing_inputs,
            ready: Vec::new(),
        }
    }

    fn admit_released(&mut self) {
        let nodes = 0..self.placer.problem().node_count();
        for task in self.released.drain(..) {
            self.placer.begin(task);
            let offers: Vec<Offer> =
                nodes.clone().map(|node| offer_of(&mut self.placer, node)).collect();
            self.ready.push(ReadyTask { task, best_node: best_node::<R>(&offers), offers });
        }
    }

    fn take_next(&mut self) -> ReadyTask {
        let rank =
            |ready: &ReadyTask| self.rule.rank_task(ready.task, ready.offers[ready.best_node]);
        let order =
            |a: &ReadyTask, b: &ReadyTask| compare(rank(a), rank(b)).then(a.task.cmp(&b.task));
        let next = self.ready.iter().enumerate().min_by(|(_, a), (_, b)| order(a, b));
        let (place, _) = next.expect("a graph without cycles has a ready task");
        self.ready.swap_remove(place)
    }

    fn release_successors(&mut self, task: usize) {
        for next in self.placer.problem().graph.successors(task) {
            self.missing_inputs[next] -= 1;
            if self.missing_inputs[next] == 0 {
                self.released.push(next);
            }
        }
    }

    /// More work makes a node's offers no better, so only the tasks that preferred it need to choose again.
    fn renew_offers_of(&mut self, node: usize) {
        for ready in &mut self.ready {
            self.placer.begin(ready.task);
            ready.offers[node] = offer_of(&mut self.placer, node);
            if ready.best_node == node {
                ready.best_node = best_node::<R>(&ready.offers);
            }
        }
    }
}

impl<R: Rule> Planner for Greedy<R> {
    fn step(&mut self) -> bool {
        if self.ready.is_empty() || !R::IS_LEVEL_BY_LEVEL {
            self.admit_released();
        }
        let ReadyTask { task, best_node, .. } = self.take_next();
        self.placer.begin(task);
        let slot = self.placer.earliest_slot(best_node);
        let was_last = self.placer.place(slot);
        self.renew_offers_of(best_node);
        self.release_successors(task);
        was_last
    }

    fn progress(&self) -> f64 {
        self.placer.progress()
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        (self.placer.finish(), true)
    }
}
