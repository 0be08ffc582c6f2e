//! The nodes that backfill has promised to jobs, over time. Times are in whole seconds.

use crate::selection::{NodeSet, Part};

/// It costs O(slices × nodes / 64) to ask or to add.
pub(super) struct Plan {
    /// Each slice lasts until the next begins, and the last until the end of the window.
    slices: Vec<Slice>,
    window_end: i64,
}

struct Slice {
    begin: i64,
    promised: NodeSet,
}

impl Plan {
    pub fn new(now: i64, window_end: i64, node_count: usize) -> Self {
        let first = Slice { begin: now, promised: NodeSet::with_capacity(node_count) };
        Self { slices: vec![first], window_end }
    }

    fn position_of(&self, time: i64) -> usize {
        self.slices.partition_point(|slice| slice.begin <= time).saturating_sub(1)
    }

    /// Takes out of `usable` the nodes that are promised at some time from `start` to `end`, both included.
    pub fn restrict(&self, start: i64, end: i64, usable: &mut NodeSet) {
        let slices = &self.slices[self.position_of(start)..];
        for slice in slices.iter().take_while(|slice| slice.begin <= end) {
            usable.difference_with(&slice.promised);
        }
    }

    /// The first time after `start` at which a promise of one of the `nodes` ends.
    pub fn next_release(&self, start: i64, nodes: &NodeSet) -> Option<i64> {
        let frees_a_node = |pair: &&[Slice]| {
            let words = pair[0].promised.as_slice().iter().zip(pair[1].promised.as_slice());
            words
                .zip(nodes.as_slice())
                .any(|((before, after), wanted)| before & !after & wanted != 0)
        };
        let pair = self.slices[self.position_of(start)..].windows(2).find(frees_a_node)?;
        Some(pair[1].begin)
    }

    /// Whether one of the parts' nodes is promised between `start` and `end`.
    pub fn clashes(&self, start: i64, end: i64, parts: &[Part]) -> bool {
        let slices = &self.slices[self.position_of(start)..];
        let has_a_part = |slice: &Slice| parts.iter().any(|part| slice.promised[part.node]);
        slices.iter().take_while(|slice| slice.begin < end).any(has_a_part)
    }

    /// A plan takes whole nodes, even for one core.
    pub fn promise(&mut self, start: i64, end: i64, parts: &[Part]) {
        let start = start.max(self.slices[0].begin);
        if start >= end.min(self.window_end) {
            return;
        }
        let first = self.split_at(start);
        let last = if end < self.window_end { self.split_at(end) } else { self.slices.len() };
        for slice in &mut self.slices[first..last] {
            slice.promised.extend(parts.iter().map(|part| part.node));
        }
    }

    /// Gives the position of the slice that begins at `time`, which it makes if there is none.
    fn split_at(&mut self, time: i64) -> usize {
        let position = self.position_of(time);
        if self.slices[position].begin == time {
            return position;
        }
        let promised = self.slices[position].promised.clone();
        self.slices.insert(position + 1, Slice { begin: time, promised });
        position + 1
    }
}
