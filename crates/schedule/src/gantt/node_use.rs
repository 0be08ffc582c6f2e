//! What an engine that knows nodes adds to a chart: their names, their closures, and what each attempt was given.

use gridloom_base::text::count;
use gridloom_schema::view::{Closure, NodeRows};

use crate::ProcessorRange;

/// A job's details name at most this many of its nodes.
const NODES_NAMED: usize = 8;

/// It describes a schedule with one site, whose processors are numbered node after node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeUse {
    /// They are in the order of their processors.
    pub nodes: Vec<NodeRows>,
    pub partitions: Vec<String>,
    /// There is one for each of the schedule's attempts.
    pub grants: Vec<Grant>,
    pub closures: Vec<Closure>,
}

/// What the scheduler gave one attempt, beside its processors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grant {
    /// An index into the partitions. A job may ask for several, so its record does not say.
    pub partition: u32,
    pub gpus: u32,
    pub is_backfilled: bool,
}

impl NodeUse {
    pub(super) fn partition_of(&self, attempt: usize) -> &str {
        &self.partitions[self.grants[attempt].partition as usize]
    }

    /// Makes one closure of those that cover neighbouring nodes for the same time.
    pub(super) fn join_closures(&mut self) {
        self.closures.sort_by(|a, b| {
            let by_time = a.from.total_cmp(&b.from).then(a.to.total_cmp(&b.to));
            by_time.then((a.is_down, a.processors).cmp(&(b.is_down, b.processors)))
        });
        self.closures.dedup_by(|next, kept| {
            let (next_low, next_high) = next.processors;
            let (low, high) = kept.processors;
            let is_alike = (next.from, next.to, next.is_down) == (kept.from, kept.to, kept.is_down);
            let joins = is_alike && next_low <= high;
            if joins {
                kept.processors = (low, high.max(next_high));
            }
            joins
        });
    }

    /// Names the nodes that hold these ascending ranges, as in `c1, c2`.
    pub(super) fn names_of(&self, ranges: &[ProcessorRange]) -> String {
        let mut names = Vec::new();
        for &(low, high) in ranges {
            let first = self.nodes.partition_point(|node| node.processors.1 <= low);
            let held = self.nodes[first..].iter().take_while(|node| node.processors.0 < high);
            names.extend(held.map(|node| node.name.as_str()));
        }
        names.dedup();
        if names.len() <= NODES_NAMED {
            return names.join(", ");
        }
        let others = count((names.len() - NODES_NAMED) as u64);
        format!("{} and {others} more", names[..NODES_NAMED].join(", "))
    }
}
