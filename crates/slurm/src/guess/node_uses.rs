//! What a dump shows of each named node.

use std::collections::BTreeMap;
use std::ops::Range;

use gridloom_base::Time;
use gridloom_formats::slurm::DumpRow;
use gridloom_schedule::recorded::hostlist::{compress, natural_key};
use gridloom_schema::limits::MAX_NODE_USES;
use rustc_hash::FxHashMap;

use super::level::Level;
use crate::site::log::{Job, Log};
use crate::site::names::Expander;

/// The runs that each named node had a part of.
pub(super) struct NodeUses<'a> {
    runs: Vec<Run<'a>>,
    /// The nodes are in Slurm's order, each with the positions of its runs.
    nodes: Vec<(String, Vec<u32>)>,
}

pub(super) struct Run<'a> {
    pub row: &'a DumpRow,
    during: Range<Time>,
    node_count: u32,
    /// Whether each of its nodes is likely to have held the same.
    is_even: bool,
    pub constraint: &'a str,
    pub typed_gpu_kind: Option<&'a str>,
}

impl<'a> NodeUses<'a> {
    pub fn of(log: &Log<'a>) -> Self {
        let mut expander = Expander::default();
        let mut positions: FxHashMap<String, usize> = FxHashMap::default();
        let mut lists: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        let mut uses = Self { runs: Vec::new(), nodes: Vec::new() };
        let mut use_count = 0;
        for (job, row, during) in log.runs() {
            let mut position_of = |name: String| {
                *positions.entry(name).or_insert_with_key(|name| {
                    uses.nodes.push((name.clone(), Vec::new()));
                    uses.nodes.len() - 1
                })
            };
            let expand =
                || expander.expand(&row.node_list).into_iter().map(&mut position_of).collect();
            let nodes: &Vec<usize> = lists.entry(&row.node_list).or_insert_with(expand);
            for &node in nodes {
                uses.nodes[node].1.push(uses.runs.len() as u32);
            }
            let node_count = nodes.len() as u32;
            let is_even = is_even(job, row, node_count);
            let typed_gpus = job.line.as_ref().and_then(|line| line.gpus);
            let typed_gpu_kind = typed_gpus.map(|gpus| gpus.kind).filter(|kind| !kind.is_empty());
            let constraint = job.constraint();
            uses.runs.push(Run { row, during, node_count, is_even, constraint, typed_gpu_kind });
            use_count += nodes.len();
            if use_count > MAX_NODE_USES {
                break;
            }
        }
        uses.nodes.sort_by(|(one, _), (other, _)| natural_key(one).cmp(&natural_key(other)));
        uses
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn runs_of(&self, node: usize) -> impl Iterator<Item = &Run<'a>> {
        self.nodes[node].1.iter().map(|&run| &self.runs[run as usize])
    }

    /// The most that a node held at once. A run that may have been uneven counts only by itself.
    pub fn peak(&self, node: usize, amount: fn(&DumpRow) -> u32) -> u64 {
        let share = |run: &Run<'_>| u64::from(amount(run.row).div_ceil(run.node_count));
        let even = self.runs_of(node).filter(|run| run.is_even);
        let together = Level::of(even.map(|run| (run.during.clone(), share(run)))).peak();
        self.runs_of(node).map(share).fold(together, u64::max)
    }

    /// Whether any node ever ran two jobs at once.
    pub fn shows_sharing(&self) -> bool {
        let jobs_at_once =
            |node| Level::of(self.runs_of(node).map(|run| (run.during.clone(), 1))).peak();
        (0..self.nodes.len()).any(|node| jobs_at_once(node) > 1)
    }

    pub fn host_list(&self, nodes: impl IntoIterator<Item = usize>) -> String {
        compress(nodes.into_iter().map(|node| self.nodes[node].0.as_str()))
    }

    /// Nodes whose names differ only in their digits are a family.
    pub fn families(&self) -> Vec<Vec<usize>> {
        let mut families: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (node, (name, _)) in self.nodes.iter().enumerate() {
            families.entry(name.replace(|c: char| c.is_ascii_digit(), "")).or_default().push(node);
        }
        families.into_values().collect()
    }
}

/// Slurm spreads bare tasks over whatever is free on each node.
fn is_even(job: &Job<'_>, row: &DumpRow, node_count: u32) -> bool {
    let has_bare_tasks = job.line.as_ref().is_some_and(|line| {
        line.tasks.is_some() && line.tasks_per_node.is_none() && !line.is_exclusive
    });
    let has_spread = (1..node_count).contains(&row.requested.nodes);
    node_count == 1 || (cpus(row).is_multiple_of(node_count) && !has_bare_tasks && !has_spread)
}

pub(super) fn cpus(row: &DumpRow) -> u32 {
    if row.allocated.cpus > 0 { row.allocated.cpus } else { row.requested.cpus }
}

pub(super) fn memory_mib(row: &DumpRow) -> u32 {
    if row.allocated.memory_mib > 0 { row.allocated.memory_mib } else { row.requested.memory_mib }
}

pub(super) fn gpus(row: &DumpRow) -> u32 {
    row.allocated.gpus.max(row.requested.gpus)
}
