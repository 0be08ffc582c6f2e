//! The nodes that backfill has promised to jobs, over time. Times are in whole seconds.

use std::ops::Range;

use fixedbitset::Block;

use crate::SchedulerParameters;
use crate::selection::{NodeSet, Part};

/// A list of slices of time. Each lasts until the next begins, and the last until the end of the window.
/// It costs O(slices × nodes / 64) to ask or to add.
pub(super) struct Plan {
    begins: Vec<i64>,
    /// The bits of each slice's promised nodes, one slice after another.
    promised: Vec<Block>,
    blocks_per_slice: usize,
    ever_promised: NodeSet,
    /// The ends of the promises that end within the window, in order, once for each of their nodes.
    releases: Vec<(i64, usize)>,
    window_end: i64,
}

impl Plan {
    pub fn new(now: i64, window_end: i64, node_count: usize) -> Self {
        let ever_promised = NodeSet::with_capacity(node_count.max(1));
        Self {
            begins: vec![now],
            promised: ever_promised.as_slice().to_vec(),
            blocks_per_slice: ever_promised.as_slice().len(),
            ever_promised,
            releases: Vec::new(),
            window_end,
        }
    }

    /// Whether Slurm's table of slices has no room for another plan.
    pub fn is_full(&self, settings: &SchedulerParameters) -> bool {
        let most = settings.bf_node_space_size.unwrap_or(settings.bf_max_job_test);
        self.begins.len() >= most.max(2) as usize
    }

    fn position_of(&self, time: i64) -> usize {
        self.begins.partition_point(|&begin| begin <= time).saturating_sub(1)
    }

    fn blocks(&self, slices: Range<usize>) -> Range<usize> {
        slices.start * self.blocks_per_slice..slices.end * self.blocks_per_slice
    }

    fn slice(&self, position: usize) -> &[Block] {
        &self.promised[self.blocks(position..position + 1)]
    }

    fn is_promised(&self, position: usize, node: usize) -> bool {
        let (block, bit) = bit_of(node);
        self.slice(position)[block] & bit != 0
    }

    /// Takes out of `usable` the nodes that are promised at some time from `start` to `end`, both included.
    pub fn restrict(&self, start: i64, end: i64, usable: &mut NodeSet) {
        let slices = self.position_of(start)..self.position_of(end) + 1;
        if slices.len() == self.begins.len() {
            usable.difference_with(&self.ever_promised);
            return;
        }
        let usable = usable.as_mut_slice();
        for slice in self.promised[self.blocks(slices)].chunks_exact(self.blocks_per_slice) {
            for (own, promised) in usable.iter_mut().zip(slice) {
                *own &= !promised;
            }
            if usable.iter().all(|&block| block == 0) {
                return;
            }
        }
    }

    /// The first time after `start` at which one of the `nodes` is no longer promised. Slurm looks no further than
    /// the end of the first slice that begins after `end`.
    pub fn next_release(&self, start: i64, end: i64, nodes: &NodeSet) -> Option<i64> {
        let last = self.begins.get(self.position_of(end) + 2).copied().unwrap_or(i64::MAX);
        let later = &self.releases[self.releases.partition_point(|&(time, _)| time <= start)..];
        let frees_a_node = |&&(time, node): &&(i64, usize)| {
            nodes[node] && !self.is_promised(self.position_of(time), node)
        };
        later
            .iter()
            .take_while(|&&(time, _)| time <= last)
            .find(frees_a_node)
            .map(|&(time, _)| time)
    }

    /// Whether one of the parts' nodes is promised at some time `during` a plan.
    pub fn clashes(&self, during: &Range<i64>, parts: &[Part]) -> bool {
        let slices = self.position_of(during.start)
            ..self.begins.partition_point(|&begin| begin < during.end);
        let mut nodes = parts.iter().map(|part| part.node).filter(|&node| self.ever_promised[node]);
        nodes.any(|node| slices.clone().any(|position| self.is_promised(position, node)))
    }

    /// A plan takes whole nodes, even for one core.
    pub fn promise(&mut self, during: Range<i64>, parts: &[Part]) {
        let start = during.start.max(self.begins[0]);
        if start >= during.end.min(self.window_end) {
            return;
        }
        let first = self.split_at(start);
        let mut after = self.begins.len();
        if during.end < self.window_end {
            after = self.split_at(during.end);
            let position = self.releases.partition_point(|&(time, _)| time <= during.end);
            self.releases
                .splice(position..position, parts.iter().map(|part| (during.end, part.node)));
        }
        let blocks = self.blocks(first..after);
        for part in parts {
            self.ever_promised.insert(part.node);
            let (block, bit) = bit_of(part.node);
            for promised in
                self.promised[blocks.clone()][block..].iter_mut().step_by(self.blocks_per_slice)
            {
                *promised |= bit;
            }
        }
        self.join_at(after);
        self.join_at(first);
    }

    /// Drops the slice at `position` if it is like the one before.
    fn join_at(&mut self, position: usize) {
        let is_inner = 0 < position && position < self.begins.len();
        if is_inner && self.slice(position) == self.slice(position - 1) {
            self.begins.remove(position);
            self.promised.drain(self.blocks(position..position + 1));
        }
    }

    /// Gives the position of the slice that begins at `time`, which it makes if there is none.
    fn split_at(&mut self, time: i64) -> usize {
        let position = self.position_of(time);
        if self.begins[position] == time {
            return position;
        }
        // Moving this slice and all later ones up by one leaves two copies of it.
        let moved = self.blocks(position..self.begins.len());
        self.promised.resize(moved.end + self.blocks_per_slice, 0);
        self.promised.copy_within(moved.clone(), moved.start + self.blocks_per_slice);
        self.begins.insert(position + 1, time);
        position + 1
    }
}

fn bit_of(node: usize) -> (usize, Block) {
    let bits = Block::BITS as usize;
    (node / bits, 1 << (node % bits))
}
