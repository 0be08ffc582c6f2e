//! Finding room for a job on nodes.

mod choice;
mod room;
mod shape;

pub(crate) use choice::{Chooser, Part};
pub(crate) use room::Room;
pub(crate) use shape::{Shape, ShapeIndex, Shapes};

use crate::NodeIndex;

pub(crate) type NodeSet = fixedbitset::FixedBitSet;

pub(crate) fn node_set(node_count: usize, nodes: &[NodeIndex]) -> NodeSet {
    let mut set = NodeSet::with_capacity(node_count);
    set.extend(nodes.iter().copied());
    set
}
