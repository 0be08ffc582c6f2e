//! Finds room for a task on a node's cores, and puts it there.

use std::sync::Arc;

use crate::builder::{Builder, Copies};
use crate::node_load::NodeLoad;
use crate::{Problem, Schedule};

/// Where on a core a task may go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// Into the first idle gap that comes after its inputs and is long enough for it.
    FirstGap,
    /// After the core's last task.
    AtEnd,
}

/// Where and when the present task could run.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub node: usize,
    pub start: f64,
    pub finish: f64,
    core: usize,
    /// The index that the replica would have in the core's timeline.
    place: usize,
}

pub(super) struct Placer {
    builder: Builder,
    fit: Fit,
    /// For each node and each of its cores, the indices of the replicas there, in order of time.
    timelines: Vec<Vec<Vec<usize>>>,
}

impl Placer {
    pub fn new(problem: Arc<Problem>, fit: Fit) -> Self {
        let nodes = problem.platform.nodes.iter();
        let timelines = nodes.map(|node| vec![Vec::new(); node.cores as usize]).collect();
        Self { builder: Builder::new(problem), fit, timelines }
    }

    pub fn problem(&self) -> &Problem {
        &self.builder.problem
    }

    pub fn placed(&self) -> usize {
        self.builder.schedule.replicas.len()
    }

    pub fn progress(&self) -> f64 {
        self.placed() as f64 / self.problem().graph.tasks.len() as f64
    }

    /// Makes `task` the present task. Its predecessors must have been placed.
    pub fn begin(&mut self, task: usize) {
        self.builder.begin(task);
    }

    /// The earliest slot for the present task on any of the node's cores.
    pub fn earliest_slot(&mut self, node: usize) -> Slot {
        let arrival = self.builder.last_arrival(node);
        let mut earliest = self.slot_on_core(node, 0, arrival);
        for core in 1..self.timelines[node].len() {
            if earliest.start == arrival {
                break;
            }
            let slot = self.slot_on_core(node, core, arrival);
            if slot.start < earliest.start {
                earliest = slot;
            }
        }
        earliest
    }

    fn slot_on_core(&self, node: usize, core: usize, arrival: f64) -> Slot {
        let length = self.builder.run_time(node);
        let timeline = &self.timelines[node][core];
        let replicas = &self.builder.schedule.replicas;
        let mut start = arrival;
        let mut place = timeline.len();
        if self.fit == Fit::FirstGap {
            place = timeline.partition_point(|&other| replicas[other].finish <= start);
            while let Some(&next) = timeline.get(place)
                && start + length > replicas[next].start
            {
                start = replicas[next].finish;
                place += 1;
            }
        } else if let Some(&last) = timeline.last() {
            start = start.max(replicas[last].finish);
        }
        Slot { node, start, finish: start + length, core, place }
    }

    /// Puts the present task into a slot, and says whether it was the last.
    pub fn place(&mut self, slot: Slot) -> bool {
        let replica = self.placed();
        self.timelines[slot.node][slot.core].insert(slot.place, replica);
        self.builder.consider(slot.node, Copies::All);
        self.builder.place(slot.node, slot.start);
        self.placed() == self.problem().graph.tasks.len()
    }

    pub fn finish(self) -> Schedule {
        let Builder { mut schedule, problem, .. } = self.builder;
        // Tasks did not join their nodes in order of time, so the busy times are worked out again.
        for cores in self.timelines {
            let mut load = NodeLoad::new(cores.len() as u32);
            let mut on_node = cores.concat();
            on_node.sort_by_key(|&index| schedule.replicas[index].start.to_bits());
            for index in on_node {
                let replica = &mut schedule.replicas[index];
                replica.busy =
                    load.add(replica.start, problem.run_time(replica.task, replica.node));
            }
        }
        schedule
    }
}
