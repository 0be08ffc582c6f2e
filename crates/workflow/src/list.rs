//! HEFT and CPOP (Topcuoglu, Hariri and Wu, "Performance-effective and low-complexity task scheduling
//! for heterogeneous computing").

use std::cmp::Reverse;
use std::sync::Arc;

use crate::builder::{Builder, Copies};
use crate::{Planner, Problem, Schedule};

pub(crate) struct ListScheduler {
    builder: Builder,
    order: Vec<usize>,
    /// By task, the node that it must have.
    pinned: Vec<Option<usize>>,
    /// By node, its replicas in order of time.
    timelines: Vec<Vec<usize>>,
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
        let (graph, levels) = (&problem.graph, problem.levels());
        // The bits of a float that is not negative sort as it does.
        let rank = |task: usize| Reverse((levels.bottom[task] + levels.top[task]).to_bits());
        let order = graph.order_by(rank);
        let path: Vec<usize> = std::iter::successors(Some(order[0]), |&task| {
            graph.successors(task).min_by_key(|&next| rank(next))
        })
        .collect();
        let path_time =
            |node: usize| path.iter().map(|&task| problem.run_time(task, node)).sum::<f64>();
        let node = (0..problem.node_count()).min_by_key(|&node| path_time(node).to_bits());
        let mut scheduler = Self { order, ..Self::heft(problem) };
        path.into_iter().for_each(|task| scheduler.pinned[task] = node);
        scheduler
    }

    /// The start in the first idle gap that is long enough, and the place in the node's timeline.
    fn first_gap(&mut self, node: usize) -> (f64, usize) {
        let (mut start, length) = (self.builder.last_arrival(node), self.builder.run_time(node));
        let (timeline, replicas) = (&self.timelines[node], &self.builder.schedule.replicas);
        let mut place = timeline.partition_point(|&other| replicas[other].finish <= start);
        while let Some(&next) = timeline.get(place)
            && start + length > replicas[next].start
        {
            start = replicas[next].finish;
            place += 1;
        }
        (start, place)
    }
}

impl Planner for ListScheduler {
    fn step(&mut self) -> bool {
        let placed = self.builder.schedule.replicas.len();
        let task = self.order[placed];
        self.builder.begin(task);
        let nodes = self.pinned[task].map_or(0..self.timelines.len(), |node| node..node + 1);
        let options = nodes.map(|node| {
            let (start, place) = self.first_gap(node);
            (start + self.builder.run_time(node), node, start, place)
        });
        let (_, node, start, place) =
            options.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a platform has nodes");
        self.builder.consider(node, Copies::All);
        self.builder.place(node, start);
        self.timelines[node].insert(place, placed);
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
