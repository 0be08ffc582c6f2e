//! Where a chart draws the jobs of a recorded schedule.
//!
//! Each named node gets as many rows as it ever had processors in use. The jobs that name no node
//! share the rows below. A site may so get more rows than it has processors.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use gridloom_jobs::Workload;
use gridloom_schema::limits::{MAX_NAMED_NODES, MAX_NODE_USES, MAX_PROCESSORS};
use gridloom_schema::view::NodeRows;

use super::hostlist::{self, Host};
use crate::placements::FreeRanges;
use crate::{Placements, ProcessorRange, Schedule};

pub(crate) struct Layout {
    pub placements: Placements,
    /// The rows of each site.
    pub rows: Vec<u32>,
    /// They are in the order of their rows.
    pub nodes: Vec<NodeRows>,
}

impl Layout {
    /// If the log names more nodes than a chart can show, the jobs are drawn without them.
    pub fn new(workload: &Workload, schedule: &Schedule) -> Self {
        let on_nodes = Packing::new(schedule, |job| workload.details(job).node_list);
        let packing = on_nodes.or_else(|| Packing::new(schedule, |_| ""));
        packing.expect("only named nodes pass a limit").into_layout(&schedule.sizes)
    }
}

/// A node, or the part of a site that holds the jobs without one.
struct Block {
    site: usize,
    node: Option<String>,
    free: FreeRanges,
    /// The most processors that it has had in use.
    height: u32,
}

impl Block {
    fn new(site: usize, node: Option<String>) -> Self {
        Self { site, node, free: FreeRanges::new((0, MAX_PROCESSORS)), height: 0 }
    }
}

/// Some processors of a block, which are counted from the block's own first.
#[derive(Clone, Copy)]
struct Piece {
    block: u32,
    processors: ProcessorRange,
}

/// The jobs packed into blocks, each on the lowest free processors.
struct Packing {
    /// The sites' unnamed blocks come first, so that each has its site's index.
    blocks: Vec<Block>,
    block_of_node: HashMap<(usize, String), usize>,
    /// The pieces of all attempts, one attempt after another.
    pieces: Vec<Piece>,
    /// Where each attempt's pieces begin. One more entry says where the last attempt's end.
    bounds: Vec<usize>,
}

impl Packing {
    fn new<'a>(schedule: &Schedule, node_list_of: impl Fn(usize) -> &'a str) -> Option<Self> {
        let mut packing = Self {
            blocks: (0..schedule.sizes.len()).map(|site| Block::new(site, None)).collect(),
            block_of_node: HashMap::new(),
            pieces: Vec::new(),
            bounds: vec![0],
        };
        let mut running = BinaryHeap::new();
        let mut node_uses = 0;
        for (index, attempt) in schedule.attempts.iter().enumerate() {
            while let Some(&Reverse((finish, ended))) = running.peek()
                && finish <= attempt.start
            {
                running.pop();
                packing.release(ended);
            }
            let hosts = hostlist::expand(node_list_of(attempt.job.index())).unwrap_or_default();
            node_uses += hosts.len();
            if node_uses > MAX_NODE_USES || packing.block_of_node.len() > MAX_NAMED_NODES {
                return None;
            }
            packing.place(attempt.site.index(), schedule.job(attempt.job).width, hosts);
            running.push(Reverse((attempt.finish, index)));
        }
        let nodes = packing.blocks.iter().filter(|block| block.node.is_some());
        let node_rows: u64 = nodes.map(|block| u64::from(block.height)).sum();
        (node_rows <= MAX_PROCESSORS.into()).then_some(packing)
    }

    /// Where the log does not say how a job was spread over its nodes, it is spread evenly.
    fn place(&mut self, site: usize, width: u32, hosts: Vec<Host>) {
        if hosts.is_empty() {
            self.take(site, width);
        }
        let host_count = hosts.len() as u32;
        for (place, host) in (0..).zip(hosts) {
            let even_share = width / host_count + u32::from(place < width % host_count);
            let block = self.block_of(site, host.name);
            self.take(block, host.processors.unwrap_or(even_share).max(1));
        }
        self.bounds.push(self.pieces.len());
    }

    fn block_of(&mut self, site: usize, node: String) -> usize {
        *self.block_of_node.entry((site, node)).or_insert_with_key(|(_, node)| {
            self.blocks.push(Block::new(site, Some(node.clone())));
            self.blocks.len() - 1
        })
    }

    fn take(&mut self, index: usize, count: u32) {
        let block = &mut self.blocks[index];
        let mut taken = Vec::new();
        block.free.take(count, &mut taken);
        for (low, high) in taken {
            block.height = block.height.max(high);
            self.pieces.push(Piece { block: index as u32, processors: (low, high) });
        }
    }

    fn release(&mut self, attempt: usize) {
        for piece in &self.pieces[self.bounds[attempt]..self.bounds[attempt + 1]] {
            self.blocks[piece.block as usize].free.give_back(piece.processors);
        }
    }

    /// Stacks each site's nodes by their names, and then its unnamed block.
    fn into_layout(self, sizes: &[u32]) -> Layout {
        let mut order: Vec<usize> = (0..self.blocks.len()).collect();
        order.sort_by_cached_key(|&index| {
            let Block { site, node, .. } = &self.blocks[index];
            (*site, node.is_none(), node.as_deref().map(hostlist::natural_key))
        });
        let mut first_rows = vec![0; self.blocks.len()];
        let mut rows = Vec::new();
        let mut nodes = Vec::new();
        let mut next_row = 0;
        let mut top_of_site = 0;
        for index in order {
            let block = &self.blocks[index];
            first_rows[index] = next_row;
            next_row += block.height;
            if let Some(name) = &block.node {
                let processors = (first_rows[index], next_row);
                nodes.push(NodeRows { name: name.clone(), site: block.site as u32, processors });
            } else {
                next_row = next_row.max(top_of_site + sizes[block.site]);
                rows.push(next_row - top_of_site);
                top_of_site = next_row;
            }
        }
        Layout { placements: self.placements(&first_rows), rows, nodes }
    }

    fn placements(&self, first_rows: &[u32]) -> Placements {
        let mut placements = Placements::default();
        let mut ranges: Vec<ProcessorRange> = Vec::new();
        for &[begin, end] in self.bounds.array_windows() {
            ranges.clear();
            for &Piece { block, processors: (low, high) } in &self.pieces[begin..end] {
                let first_row = first_rows[block as usize];
                ranges.push((first_row + low, first_row + high));
            }
            ranges.sort_unstable();
            // A job that fills neighbouring nodes is one bar.
            ranges.dedup_by(|(next_low, next_high), (_, high)| {
                let touches = next_low == high;
                if touches {
                    *high = *next_high;
                }
                touches
            });
            placements.push(&ranges);
        }
        placements
    }
}
