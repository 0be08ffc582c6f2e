//! Builds a schedule one task at a time, and knows when each copy of an input would arrive.

use std::ops::Range;
use std::sync::Arc;

use crate::node_load::NodeLoad;
use crate::{Delivery, Edge, Problem, Replica, Schedule};

/// The work that a channel has been given so far.
#[derive(Clone, Copy, Default)]
struct Load {
    /// The time from which it is free.
    ready: f64,
    /// The seconds for which it has worked.
    busy: f64,
}

/// Which copies of an input a replica asks for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Copies {
    All,
    /// It asks only for the copy on its own node where there is one, and otherwise for all.
    LocalIfAny,
}

/// A replica of a predecessor of the present task, which can send it a copy of one input.
#[derive(Clone, Copy)]
struct Offer {
    edge: usize,
    sender: usize,
    node: usize,
    finish: f64,
    data: f64,
}

/// A schedule under construction. For each task, call [`Self::begin`], then [`Self::consider`] for any nodes, and
/// [`Self::place`] straight after considering each node that gets a replica.
pub(crate) struct Builder {
    pub problem: Arc<Problem>,
    pub schedule: Schedule,
    nodes: Vec<NodeLoad>,
    channels: Vec<Load>,
    /// For each task, where its replicas are in the schedule.
    replicas_of: Vec<Range<usize>>,
    /// The present task, which is the one last begun.
    task: usize,
    /// The offers to the present task, with those of one input adjacent.
    offers: Vec<Offer>,
    /// Indices of `offers`, in the order in which their senders finish.
    sending_order: Vec<usize>,
    /// For each sending node, its channel into the node last considered, with the messages that it would carry.
    inbound: Vec<Load>,
    /// For each offer, its delivery to the node last considered.
    arrivals: Vec<Delivery>,
}

impl Builder {
    pub fn new(problem: Arc<Problem>) -> Self {
        let nodes = problem.node_count();
        Self {
            schedule: Schedule::default(),
            nodes: problem.platform.nodes.iter().map(|node| NodeLoad::new(node.cores)).collect(),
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

    /// Empties the schedule, in O(size of the schedule) however many nodes there are.
    pub fn clear(&mut self) {
        for delivery in self.schedule.deliveries.drain(..) {
            let channel = self.problem.platform.channel_index(delivery.from, delivery.to);
            self.channels[channel] = Load::default();
        }
        for replica in self.schedule.replicas.drain(..) {
            self.nodes[replica.node].clear();
        }
    }

    /// Makes `task` the present task. Its predecessors must have their replicas.
    pub fn begin(&mut self, task: usize) {
        let graph = &self.problem.graph;
        let replicas = &self.schedule.replicas;
        self.task = task;
        self.replicas_of[task] = replicas.len()..replicas.len();
        self.offers.clear();
        for &edge in &graph.inputs[task] {
            let Edge { from, data, .. } = graph.edges[edge];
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

    /// How long the present task takes on `node`.
    pub fn run_time(&self, node: usize) -> f64 {
        self.problem.run_time(self.task, node)
    }

    /// The time from which `node` has a free core, and no replica that is yet to start.
    pub fn ready(&self, node: usize) -> f64 {
        self.nodes[node].ready
    }

    /// The busy time that `node` would have with a replica of the present task. With several cores it may be less.
    pub fn busy(&self, node: usize) -> f64 {
        self.nodes[node].busy + self.run_time(node)
    }

    /// Works out the arrivals at `node`, by equation 2. A copy that is not asked for never arrives.
    pub fn consider(&mut self, node: usize, copies: Copies) {
        self.list_arrivals(node, copies);
        self.time_messages(node);
    }

    /// Lists a delivery for each offer as if sending took no time, and notes the load of each channel into `node`.
    #[inline]
    fn list_arrivals(&mut self, node: usize, copies: Copies) {
        let platform = &self.problem.platform;
        self.arrivals.clear();
        for input in self.offers.chunk_by(|a, b| a.edge == b.edge) {
            let only_local =
                copies == Copies::LocalIfAny && input.iter().any(|offer| offer.node == node);
            for offer in input {
                self.inbound[offer.node] = self.channels[platform.channel_index(offer.node, node)];
            }
            self.arrivals.extend(input.iter().map(|offer| Delivery {
                edge: offer.edge,
                sender: offer.sender,
                from: offer.node,
                to: node,
                start: offer.finish,
                finish: if only_local && offer.node != node { f64::INFINITY } else { offer.finish },
                busy: 0.0,
            }));
        }
    }

    /// Gives each message that is asked for its turn and its time on its channel into `node`.
    #[inline]
    fn time_messages(&mut self, node: usize) {
        let platform = &self.problem.platform;
        for &offer in &self.sending_order {
            let message = &mut self.arrivals[offer];
            if message.is_message() && message.finish < f64::INFINITY {
                let channel = &mut self.inbound[message.from];
                let length =
                    self.offers[offer].data / platform.channel(message.from, node).bandwidth;
                if self.problem.contention && channel.ready > message.start {
                    message.start = channel.ready;
                }
                message.finish = message.start + length;
                message.busy = channel.busy + length;
                *channel = Load { ready: message.finish, busy: message.busy };
            }
        }
    }

    /// The deliveries to the node last considered, with those of one input adjacent.
    pub fn arrivals(&self) -> &[Delivery] {
        &self.arrivals
    }

    /// Considers `node`, and gives the time at which every copy has reached it.
    pub fn last_arrival(&mut self, node: usize) -> f64 {
        self.consider(node, Copies::All);
        self.arrivals.iter().map(|arrival| arrival.finish).fold(0.0, f64::max)
    }

    /// Puts a replica of the present task on `node`, which must be the one last considered. Messages that would come
    /// after `start` are not sent.
    pub fn place(&mut self, node: usize, start: f64) {
        let run_time = self.run_time(node);
        let finish = start + run_time;
        let busy = self.nodes[node].add(start, run_time);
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
