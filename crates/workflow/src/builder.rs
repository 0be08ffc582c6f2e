//! Builds a schedule one task at a time, and knows when each copy of an input would arrive.

use std::ops::Range;
use std::sync::Arc;

use crate::{Delivery, Problem, Replica, Schedule};

/// Of a node or a channel.
#[derive(Clone, Copy, Default)]
struct Load {
    ready: f64,
    busy: f64,
}

/// Which copies of an input a replica asks for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Copies {
    All,
    /// Only its own node's, where there is one.
    LocalIfAny,
}

/// A replica of a predecessor of the present task.
#[derive(Clone, Copy)]
struct Offer {
    edge: usize,
    sender: usize,
    node: usize,
    finish: f64,
    data: f64,
}

pub(crate) struct Builder {
    pub problem: Arc<Problem>,
    pub schedule: Schedule,
    nodes: Vec<Load>,
    channels: Vec<Load>,
    replicas_of: Vec<Range<usize>>,
    task: usize,
    /// Input by input.
    offers: Vec<Offer>,
    /// Indices of `offers`, in the order in which their senders finish.
    sending_order: Vec<usize>,
    /// By sender, the channels into the node under consideration.
    inbound: Vec<Load>,
    arrivals: Vec<Delivery>,
}

impl Builder {
    pub fn new(problem: Arc<Problem>) -> Self {
        let nodes = problem.node_count();
        Self {
            schedule: Schedule::default(),
            nodes: vec![Load::default(); nodes],
            channels: vec![Load::default(); nodes * nodes],
            replicas_of: vec![0..0; problem.graph.tasks.len()],
            task: 0,
            offers: Vec::new(),
            sending_order: Vec::new(),
            inbound: vec![Load::default(); nodes],
            arrivals: Vec::new(),
            problem,
        }
    }

    /// O(size of the schedule), however many nodes there are.
    pub fn clear(&mut self) {
        for delivery in self.schedule.deliveries.drain(..) {
            self.channels[self.problem.platform.channel_index(delivery.from, delivery.to)] =
                Load::default();
        }
        self.schedule
            .replicas
            .drain(..)
            .for_each(|replica| self.nodes[replica.node] = Load::default());
    }

    /// Its predecessors must have their replicas.
    pub fn begin(&mut self, task: usize) {
        let (graph, replicas) = (&self.problem.graph, &self.schedule.replicas);
        self.task = task;
        self.replicas_of[task] = replicas.len()..replicas.len();
        self.offers.clear();
        for &edge in &graph.inputs[task] {
            let (from, data) = (graph.edges[edge].from, graph.edges[edge].data);
            let offer = |sender: usize| Offer {
                edge,
                sender,
                node: replicas[sender].node,
                finish: replicas[sender].finish,
                data,
            };
            self.offers.extend(self.replicas_of[from].clone().map(offer));
        }
        self.sending_order.clear();
        self.sending_order.extend(0..self.offers.len());
        self.sending_order.sort_by_key(|&offer| self.offers[offer].finish.to_bits());
    }

    pub fn run_time(&self, node: usize) -> f64 {
        self.problem.run_time(self.task, node)
    }

    pub fn ready(&self, node: usize) -> f64 {
        self.nodes[node].ready
    }

    /// With the present task's replica there.
    pub fn busy(&self, node: usize) -> f64 {
        self.nodes[node].busy + self.run_time(node)
    }

    /// Works out the arrivals at `node`, by equation 2. A copy that is not asked for never arrives.
    pub fn consider(&mut self, node: usize, copies: Copies) {
        let platform = &self.problem.platform;
        self.arrivals.clear();
        for input in self.offers.chunk_by(|a, b| a.edge == b.edge) {
            let is_local =
                copies == Copies::LocalIfAny && input.iter().any(|offer| offer.node == node);
            self.arrivals.extend(input.iter().map(|offer| {
                self.inbound[offer.node] = self.channels[platform.channel_index(offer.node, node)];
                let finish =
                    if is_local && offer.node != node { f64::INFINITY } else { offer.finish };
                Delivery {
                    edge: offer.edge,
                    sender: offer.sender,
                    from: offer.node,
                    to: node,
                    start: offer.finish,
                    finish,
                    busy: 0.0,
                }
            }));
        }
        for &offer in &self.sending_order {
            let message = &mut self.arrivals[offer];
            if message.is_message() && message.finish < f64::INFINITY {
                let (channel, length) = (
                    &mut self.inbound[message.from],
                    self.offers[offer].data / platform.channel(message.from, node).bandwidth,
                );
                if self.problem.contention && channel.ready > message.start {
                    message.start = channel.ready;
                }
                *channel = Load { ready: message.start + length, busy: channel.busy + length };
                (message.finish, message.busy) = (channel.ready, channel.busy);
            }
        }
    }

    /// At the node last considered, input by input.
    pub fn arrivals(&self) -> &[Delivery] {
        &self.arrivals
    }

    /// When every copy has reached `node`.
    pub fn last_arrival(&mut self, node: usize) -> f64 {
        self.consider(node, Copies::All);
        self.arrivals.iter().map(|arrival| arrival.finish).fold(0.0, f64::max)
    }

    /// `node` must be the one last considered. Messages that would come after `start` are not sent.
    pub fn place(&mut self, node: usize, start: f64) {
        let (finish, busy) = (start + self.run_time(node), self.busy(node));
        let Schedule { replicas, deliveries } = &mut self.schedule;
        let first = deliveries.len();
        for &arrival in self.arrivals.iter().filter(|arrival| arrival.finish <= start) {
            let channel =
                &mut self.channels[self.problem.platform.channel_index(arrival.from, node)];
            if arrival.is_message() && arrival.busy >= channel.busy {
                *channel = Load { ready: arrival.finish.max(channel.ready), busy: arrival.busy };
            }
            deliveries.push(arrival);
        }
        self.nodes[node] = Load { ready: finish, busy };
        replicas.push(Replica {
            task: self.task,
            node,
            start,
            finish,
            busy,
            inputs: first..deliveries.len(),
        });
        self.replicas_of[self.task].end += 1;
    }
}
