//! HEFT and CPOP (Topcuoglu, Hariri and Wu, "Performance-effective and low-complexity task scheduling
//! for heterogeneous computing").

use std::cmp::Reverse;
use std::sync::Arc;

use crate::builder::{Builder, Copies};
use crate::{Planner, Problem, Schedule};

/// Takes the tasks in a fixed order, and gives each one replica on the node where it finishes first.
pub(crate) struct ListScheduler {
    builder: Builder,
    order: Vec<usize>,
    /// For each task, the node that it must have, if any. CPOP pins the critical path to one node.
    pinned: Vec<Option<usize>>,
    /// For each node, the indices of its replicas in order of time.
    timelines: Vec<Vec<usize>>,
}

/// Where and when the present task could run.
struct Slot {
    node: usize,
    start: f64,
    finish: f64,
    /// The index that the replica would have in the node's timeline.
    place: usize,
}

impl ListScheduler {
    pub fn heft(problem: Arc<Problem>) -> Self {
        Self {
            order: problem.by_bottom_level(),
            pinned: vec![None; problem.graph.tasks.len()],
            timelines: vec![Vec::new(); problem.node_count()],
            builder: Builder::new(problem),
        }
    }

    pub fn cpop(problem: Arc<Problem>) -> Self {
        let graph = &problem.graph;
        let levels = problem.levels();
        // The bits of a float that is not negative sort as it does.
        let rank = |task: usize| Reverse((levels.bottom[task] + levels.top[task]).to_bits());
        let order = graph.order_by(rank);
        let most_critical_successor =
            |&task: &usize| graph.successors(task).min_by_key(|&next| rank(next));
        let critical_path: Vec<usize> =
            std::iter::successors(Some(order[0]), most_critical_successor).collect();
        let path_time = |node: usize| {
            critical_path.iter().map(|&task| problem.run_time(task, node)).sum::<f64>()
        };
        let critical_node = (0..problem.node_count()).min_by_key(|&node| path_time(node).to_bits());
        let mut scheduler = Self { order, ..Self::heft(problem) };
        for task in critical_path {
            scheduler.pinned[task] = critical_node;
        }
        scheduler
    }

    /// The first idle gap on `node` that comes after the present task's inputs and is long enough for it.
    fn first_gap(&mut self, node: usize) -> Slot {
        let mut start = self.builder.last_arrival(node);
        let length = self.builder.run_time(node);
        let timeline = &self.timelines[node];
        let replicas = &self.builder.schedule.replicas;
        let mut place = timeline.partition_point(|&other| replicas[other].finish <= start);
        while let Some(&next) = timeline.get(place)
            && start + length > replicas[next].start
        {
            start = replicas[next].finish;
            place += 1;
        }
        Slot { node, start, finish: start + length, place }
    }
}

impl Planner for ListScheduler {
    fn step(&mut self) -> bool {
        let placed = self.builder.schedule.replicas.len();
        let task = self.order[placed];
        self.builder.begin(task);
        let nodes = match self.pinned[task] {
            Some(node) => node..node + 1,
            None => 0..self.timelines.len(),
        };
        let slots = nodes.map(|node| self.first_gap(node));
        let best =
            slots.min_by(|a, b| a.finish.total_cmp(&b.finish)).expect("a platform has nodes");
        self.builder.consider(best.node, Copies::All);
        self.builder.place(best.node, best.start);
        self.timelines[best.node].insert(best.place, placed);
        placed + 1 == self.order.len()
    }

    fn progress(&self) -> f64 {
        self.builder.schedule.replicas.len() as f64 / self.order.len() as f64
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        let Builder { mut schedule, problem, .. } = self.builder;
        // Insertion changes the busy time before every later replica.
        for timeline in &self.timelines {
            let mut busy = 0.0;
            for &index in timeline {
                let replica = &mut schedule.replicas[index];
                busy += problem.run_time(replica.task, replica.node);
                replica.busy = busy;
            }
        }
        (schedule, true)
    }
}
