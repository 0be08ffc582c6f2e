//! What is free on the nodes, and what runs on them.

use std::collections::BTreeSet;

use super::RunIndex;
use crate::selection::{Chooser, NodeSet, Part, Room, ShapeIndex, Shapes, node_set};
use crate::{Cluster, NodeShare, Partition};

#[derive(Clone)]
pub(super) struct Machine {
    pub shapes: Shapes,
    pub chooser: Chooser,
    pub rooms: Vec<Room>,
    idle_rooms: Vec<Room>,
    pub up: NodeSet,
    pub partitions: Vec<NodeSet>,
    /// The nodes with a free CPU. On a busy cluster they are few, and no other can take a job.
    pub open: NodeSet,
    /// Each run under the second at which its time limit ends.
    pub running: BTreeSet<(i64, RunIndex)>,
    scratch: NodeSet,
}

impl Machine {
    pub fn new(cluster: &Cluster) -> Self {
        let rooms: Vec<Room> = cluster.nodes.iter().map(Room::of_idle).collect();
        let mut up = NodeSet::with_capacity(rooms.len());
        let mut open = NodeSet::with_capacity(rooms.len());
        for (index, node) in cluster.nodes.iter().enumerate() {
            up.set(index, !node.is_down);
            open.set(index, node.cpus > 0);
        }
        let nodes_of = |partition: &Partition| node_set(cluster.nodes.len(), &partition.nodes);
        Self {
            shapes: Shapes::default(),
            chooser: Chooser::new(cluster),
            partitions: cluster.partitions.iter().map(nodes_of).collect(),
            idle_rooms: rooms.clone(),
            rooms,
            scratch: up.clone(),
            up,
            open,
            running: BTreeSet::new(),
        }
    }

    pub fn is_running_jobs(&self) -> bool {
        !self.running.is_empty()
    }

    /// Sets `usable` to the nodes that are up, and large enough for a part of the job.
    pub fn find_usable(&self, shape: ShapeIndex, usable: &mut NodeSet) {
        usable.clone_from(&self.shapes[shape].nodes);
        usable.intersect_with(&self.up);
    }

    pub fn fits_when_idle(&mut self, shape: ShapeIndex, usable: &NodeSet) -> bool {
        self.chooser.fits(&self.shapes[shape], usable, &self.idle_rooms)
    }

    pub fn fits(&mut self, shape: ShapeIndex, usable: &NodeSet) -> bool {
        self.find_open(usable);
        self.chooser.fits(&self.shapes[shape], &self.scratch, &self.rooms)
    }

    pub fn choose(&mut self, shape: ShapeIndex, usable: &NodeSet) -> Option<Vec<Part>> {
        self.find_open(usable);
        self.chooser.choose(&self.shapes[shape], &self.scratch, &self.rooms)
    }

    pub fn choose_when_idle(&mut self, shape: ShapeIndex, usable: &NodeSet) -> Option<Vec<Part>> {
        self.chooser.choose(&self.shapes[shape], usable, &self.idle_rooms)
    }

    fn find_open(&mut self, usable: &NodeSet) {
        self.scratch.clone_from(usable);
        self.scratch.intersect_with(&self.open);
    }

    pub fn shares(&self, cluster: &Cluster, shape: ShapeIndex, parts: &[Part]) -> Vec<NodeShare> {
        let shape = &self.shapes[shape];
        let share_of =
            |part: &Part| shape.share(cluster, part.node, &self.rooms[part.node], part.tasks);
        parts.iter().map(share_of).collect()
    }

    pub fn take(&mut self, shares: &[NodeShare]) {
        for share in shares {
            self.rooms[share.node].take(share);
            self.open.set(share.node, self.rooms[share.node].cpus > 0);
        }
    }

    pub fn give_back(&mut self, shares: &[NodeShare]) {
        for share in shares {
            self.rooms[share.node].give_back(share);
            self.open.set(share.node, self.rooms[share.node].cpus > 0);
        }
    }
}
