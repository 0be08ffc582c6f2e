//! The nodes that backfill has promised to jobs, over time. Times are in whole seconds.

use std::ops::Range;

use crate::SchedulerParameters;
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

    /// Whether Slurm's table of slices has no room for another plan.
    pub fn is_full(&self, settings: &SchedulerParameters) -> bool {
        let most = settings.bf_node_space_size.unwrap_or(settings.bf_max_job_test);
        self.slices.len() >= most.max(2) as usize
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

    /// The first time after `start` at which a promise of one of the `nodes` ends. Slurm looks no further than
    /// the first slice that begins after `end`.
    pub fn next_release(&self, start: i64, end: i64, nodes: &NodeSet) -> Option<i64> {
        let frees_a_node = |pair: &&[Slice]| {
            let words = pair[0].promised.as_slice().iter().zip(pair[1].promised.as_slice());
            words
                .zip(nodes.as_slice())
                .any(|((before, after), wanted)| before & !after & wanted != 0)
        };
        let last = (self.position_of(end) + 2).min(self.slices.len() - 1);
        let pair = self.slices[self.position_of(start)..=last].windows(2).find(frees_a_node)?;
        Some(pair[1].begin)
    }

    /// Whether one of the parts' nodes is promised at some time `during` a plan.
    pub fn clashes(&self, during: &Range<i64>, parts: &[Part]) -> bool {
        let slices = &self.slices[self.position_of(during.start)..];
        let has_a_part = |slice: &Slice| parts.iter().any(|part| slice.promised[part.node]);
        slices.iter().take_while(|slice| slice.begin < during.end).any(has_a_part)
    }

    /// A plan takes whole nodes, even for one core.
    pub fn promise(&mut self, during: Range<i64>, parts: &[Part]) {
        let start = during.start.max(self.slices[0].begin);
        if start >= during.end.min(self.window_end) {
            return;
        }
        let first = self.split_at(start);
        let is_within_window = during.end < self.window_end;
        let after = if is_within_window { self.split_at(during.end) } else { self.slices.len() };
        for slice in &mut self.slices[first..after] {
            slice.promised.extend(parts.iter().map(|part| part.node));
        }
        self.join_at(after);
        self.join_at(first);
    }

    /// Drops the slice at `position` if it is like the one before.
    fn join_at(&mut self, position: usize) {
        let is_inner = 0 < position && position < self.slices.len();
        if is_inner && self.slices[position].promised == self.slices[position - 1].promised {
            self.slices.remove(position);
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
