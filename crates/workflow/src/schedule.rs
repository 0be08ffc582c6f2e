//! A workflow's schedule: where and when each replica runs, and how its inputs reach it.

use std::ops::Range;

use gridloom_schema::scenario::Exposure;

use crate::Problem;

/// One run of a task on a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Replica {
    pub task: usize,
    pub node: usize,
    pub start: f64,
    pub finish: f64,
    /// The time for which any core of its node has been busy, up to its finish.
    pub busy: f64,
    /// Where the copies of its inputs are in the schedule's deliveries. Those of one edge are adjacent.
    pub inputs: Range<usize>,
}

/// One copy of an input. Within a node it takes no time and cannot fail; otherwise it is a message.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Delivery {
    pub edge: usize,
    /// The index of the replica that sends it.
    pub sender: usize,
    /// The node that it leaves.
    pub from: usize,
    /// The node that it reaches.
    pub to: usize,
    pub start: f64,
    pub finish: f64,
    /// Its channel's busy time, up to its finish.
    pub busy: f64,
}

/// A task's replicas are adjacent, and come after those of its predecessors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    pub replicas: Vec<Replica>,
    pub deliveries: Vec<Delivery>,
}

/// The seconds during which hardware could have failed.
fn time_at_risk(exposure: Exposure, busy: f64, finish: f64) -> f64 {
    match exposure {
        Exposure::Busy => busy,
        Exposure::Always => finish,
    }
}

impl Replica {
    /// Its node lasts to its finish with chance e^-hazard.
    pub fn hazard(&self, problem: &Problem, exposure: Exposure) -> f64 {
        problem.platform.nodes[self.node].failure_rate
            * time_at_risk(exposure, self.busy, self.finish)
    }
}

impl Delivery {
    pub fn is_message(&self) -> bool {
        self.from != self.to
    }

    /// Its channel lasts to its finish with chance e^-hazard.
    pub fn hazard(&self, problem: &Problem, exposure: Exposure) -> f64 {
        if !self.is_message() {
            return 0.0;
        }
        let failure_rate = problem.platform.channel(self.from, self.to).failure_rate;
        failure_rate * time_at_risk(exposure, self.busy, self.finish)
    }
}

impl Schedule {
    /// The last finish of an exit task's replica.
    pub fn makespan(&self, problem: &Problem) -> f64 {
        let exits =
            self.replicas.iter().filter(|replica| problem.graph.outputs[replica.task].is_empty());
        exits.map(|replica| replica.finish).fold(0.0, f64::max)
    }

    /// The number of replicas and deliveries, which is what the work of building or testing the schedule grows with.
    pub(crate) fn size(&self) -> usize {
        self.replicas.len() + self.deliveries.len()
    }

    /// The deliveries that go from one node to another.
    pub fn messages(&self) -> impl Iterator<Item = &Delivery> {
        self.deliveries.iter().filter(|delivery| delivery.is_message())
    }

    /// Whether any message had to wait for its channel.
    pub fn has_contention(&self) -> bool {
        self.messages().any(|message| message.start > self.replicas[message.sender].finish)
    }

    /// The seconds that all replicas run for, which is equation 28 over all tasks.
    pub fn compute_use(&self) -> f64 {
        self.replicas.iter().fold(0.0, |sum, replica| sum + (replica.finish - replica.start))
    }

    /// The seconds that all messages take, which is equation 29 over all tasks.
    pub fn communication_use(&self) -> f64 {
        self.messages().fold(0.0, |sum, message| sum + (message.finish - message.start))
    }

    /// The replicas of each task in turn.
    pub(crate) fn by_task(&self) -> impl Iterator<Item = &[Replica]> {
        self.replicas.chunk_by(|a, b| a.task == b.task)
    }

    /// The copies of each of a replica's inputs in turn.
    pub(crate) fn inputs_of(&self, replica: &Replica) -> impl Iterator<Item = &[Delivery]> {
        by_input(&self.deliveries[replica.inputs.clone()])
    }
}

/// Splits one replica's deliveries into the copies of each input.
pub(crate) fn by_input(deliveries: &[Delivery]) -> impl Iterator<Item = &[Delivery]> {
    deliveries.chunk_by(|a, b| a.edge == b.edge)
}
