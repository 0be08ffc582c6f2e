//! What is free on the nodes, and what runs on them.

use std::collections::BTreeSet;

use super::{Run, RunIndex};
use crate::selection::{Chooser, NodeSet, Part, Room, ShapeIndex, Shapes, node_set};
use crate::{Cluster, NodeIndex, NodeShare, Partition};

/// The end of a run's time limit. The runs that end in one second are taken in the order of their jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LimitEnd {
    pub second: i64,
    job: usize,
}

impl LimitEnd {
    /// This stands for room that is there already.
    pub const NONE: Self = Self { second: i64::MIN, job: 0 };

    fn of(run: &Run) -> Self {
        Self { second: run.limit_end, job: run.job.index() }
    }
}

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
    pub running: BTreeSet<RunIndex>,
    /// The end of each run's limit, once for each of its nodes, in order.
    pub ends: Vec<(LimitEnd, NodeIndex)>,
    /// The same for each node, with what the run holds there.
    tenants: Vec<Vec<(LimitEnd, NodeShare)>>,
    /// How often runs have come or gone, and what that count was when one last did on each node.
    pub change_count: u64,
    pub changed_at: Vec<u64>,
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
            ends: Vec::new(),
            change_count: 0,
            changed_at: vec![0; cluster.nodes.len()],
            tenants: vec![Vec::new(); cluster.nodes.len()],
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

    /// The end of the limit after which a node will have room for a part of the job.
    pub fn ready_at(&self, shape: ShapeIndex, node: NodeIndex) -> LimitEnd {
        let shape = &self.shapes[shape];
        let mut room = self.rooms[node];
        let mut time = LimitEnd::NONE;
        for (end, share) in &self.tenants[node] {
            if shape.tasks_that_fit(node, &room) > 0 {
                break;
            }
            room.give_back(share);
            time = *end;
        }
        time
    }

    /// What will be free on a node once the runs whose limits end by `time` are gone.
    pub fn room_at(&self, node: NodeIndex, time: LimitEnd) -> Room {
        let mut room = self.rooms[node];
        for (_, share) in self.tenants[node].iter().take_while(|(end, _)| *end <= time) {
            room.give_back(share);
        }
        room
    }

    pub fn add_run(&mut self, index: RunIndex, run: &Run) {
        self.take(&run.allocation.nodes);
        self.running.insert(index);
        self.note_change(run);
        for share in &run.allocation.nodes {
            let end = (LimitEnd::of(run), share.node);
            self.ends.insert(self.ends.partition_point(|&other| other < end), end);
            let tenants = &mut self.tenants[share.node];
            let position = tenants.partition_point(|&(end, _)| end <= LimitEnd::of(run));
            tenants.insert(position, (LimitEnd::of(run), *share));
        }
    }

    pub fn remove_run(&mut self, index: RunIndex, run: &Run) {
        self.give_back(&run.allocation.nodes);
        self.running.remove(&index);
        self.note_change(run);
        for share in &run.allocation.nodes {
            if let Ok(position) = self.ends.binary_search(&(LimitEnd::of(run), share.node)) {
                self.ends.remove(position);
            }
            let tenants = &mut self.tenants[share.node];
            if let Some(position) =
                tenants.iter().position(|one| *one == (LimitEnd::of(run), *share))
            {
                tenants.remove(position);
            }
        }
    }

    fn note_change(&mut self, run: &Run) {
        self.change_count += 1;
        for share in &run.allocation.nodes {
            self.changed_at[share.node] = self.change_count;
        }
    }

    /// Only what is free now changes. That is for trying out what a preemption would free.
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
