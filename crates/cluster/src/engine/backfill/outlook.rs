//! When each node will have room for a job, going by the time limits of its runs.

use rustc_hash::FxHashMap;

use crate::NodeIndex;
use crate::engine::machine::{LimitEnd, Machine};
use crate::selection::{NodeSet, Part, Room, ShapeIndex};

/// For each shape, the order in which its nodes will have room for a part of it. It is kept until the runs change.
#[derive(Clone, Default)]
pub(in crate::engine) struct Outlook {
    orders: FxHashMap<ShapeIndex, ReadyOrder>,
    /// These are kept only to spare allocating them.
    ready: NodeSet,
    rooms: Vec<Room>,
}

#[derive(Clone, Default)]
struct ReadyOrder {
    nodes: Vec<(LimitEnd, NodeIndex)>,
    /// The machine's count of changes when the order was worked out.
    as_of: u64,
}

/// With more shapes than this, all are forgotten, so that a long replay's memory stays bounded.
const MOST_SHAPES: usize = 500;

impl Outlook {
    fn refresh(&mut self, machine: &Machine, shape: ShapeIndex) {
        if self.orders.len() > MOST_SHAPES {
            self.orders.clear();
        }
        let order = self.orders.entry(shape).or_insert_with(|| {
            let nodes = machine.shapes[shape].nodes.ones().map(|node| (LimitEnd::NONE, node));
            ReadyOrder { nodes: nodes.collect(), as_of: 0 }
        });
        if order.as_of == machine.change_count {
            return;
        }
        let mut changed = Vec::new();
        order.nodes.retain(|&(_, node)| {
            let has_changed = machine.changed_at[node] > order.as_of;
            if has_changed {
                changed.push((machine.ready_at(shape, node), node));
            }
            !has_changed
        });
        // The sort finds the two sorted stretches, and only merges them.
        changed.sort_unstable();
        order.nodes.append(&mut changed);
        order.nodes.sort();
        order.as_of = machine.change_count;
    }

    /// When the job will first have a part's room on as many `usable` nodes as it needs.
    pub fn earliest(
        &mut self,
        machine: &Machine,
        shape: ShapeIndex,
        usable: &NodeSet,
    ) -> Option<LimitEnd> {
        self.refresh(machine, shape);
        let mut nodes = self.orders[&shape].nodes.iter().filter(|&&(_, node)| usable[node]);
        nodes.nth(machine.shapes[shape].min_nodes as usize - 1).map(|&(end, _)| end)
    }

    /// It may be asked only after [`Self::earliest`], about the same machine.
    pub fn choose_at(
        &mut self,
        time: LimitEnd,
        machine: &mut Machine,
        shape: ShapeIndex,
        usable: &NodeSet,
    ) -> Option<Vec<Part>> {
        if self.rooms.is_empty() {
            self.rooms.clone_from(&machine.rooms);
            self.ready.grow(usable.len());
        }
        self.ready.clear();
        let ready = self.orders[&shape].nodes.iter().take_while(|&&(end, _)| end <= time);
        for &(_, node) in ready.filter(|&&(_, node)| usable[node]) {
            self.ready.insert(node);
            self.rooms[node] = machine.room_at(node, time);
        }
        machine.chooser.choose(&machine.shapes[shape], &self.ready, &self.rooms)
    }
}
