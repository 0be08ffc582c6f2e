//! What a job asks for: from its submit line first, then from the dump's columns, and then from the defaults.

use gridloom_base::Time;
use gridloom_cluster::{Cluster, Gpus, Memory, PartitionIndex, Request};
use gridloom_formats::slurm::{DumpRow, RequestedMemory, Resources};
use gridloom_schema::limits::MAX_PROCESSORS;

use crate::PartitionDefaults;
use crate::submit_line::{GpuOption, Per, SubmitLine};

/// What the baseline's partition is like, which settles what a row leaves open.
#[derive(Clone, Copy)]
pub(super) struct PartitionFacts {
    fewest_cpus: u32,
    most_cpus: u32,
    most_gpus: u32,
    gives_whole_nodes: bool,
    defaults: PartitionDefaults,
}

impl PartitionFacts {
    pub fn of(cluster: &Cluster, index: PartitionIndex, defaults: PartitionDefaults) -> Self {
        let partition = &cluster.partitions[index];
        let nodes = || partition.nodes.iter().map(|&node| &cluster.nodes[node]);
        Self {
            fewest_cpus: nodes().map(|node| node.cpus).min().unwrap_or(u32::MAX),
            most_cpus: nodes().map(|node| node.cpus).max().unwrap_or(u32::MAX).max(1),
            most_gpus: nodes().map(|node| node.gpu_count()).max().unwrap_or(0),
            gives_whole_nodes: partition.is_exclusive || !cluster.selection.shares_nodes,
            defaults,
        }
    }

    pub fn default_limit(&self) -> Option<Time> {
        self.defaults.time
    }
}

/// All that is known of one job's request.
pub(super) struct Evidence<'a> {
    line: &'a SubmitLine<'a>,
    row: &'a DumpRow,
    /// It is empty unless a batch script may hold options, or the dump has no submit line.
    allocated: Resources,
    facts: &'a PartitionFacts,
}

impl<'a> Evidence<'a> {
    pub fn new(line: &'a SubmitLine<'a>, row: &'a DumpRow, facts: &'a PartitionFacts) -> Self {
        let allocated = if line.is_complete { Resources::default() } else { row.allocated.clone() };
        Self { line, row, allocated, facts }
    }

    /// The request has no constraint and no lists of nodes yet. A what-if may have other `defaults` than the baseline.
    pub fn request(&self, defaults: &PartitionDefaults) -> Request {
        let mut request = self.layout();
        request.is_exclusive = self.line.is_exclusive || self.shows_exclusive();
        self.add_gpus(&mut request, defaults);
        request.memory = self.memory(&request, defaults);
        if let Some(most) = defaults.max_memory_per_cpu.filter(|&most| most > 0) {
            add_cpus_for_memory(&mut request, most);
        }
        round_to_cores(&mut request, defaults.cpus_per_core.max(1));
        // No cluster has more, so the job still never runs, and no sum of its tasks overflows.
        request.tasks = request.tasks.min(MAX_PROCESSORS);
        request.min_nodes = request.min_nodes.min(MAX_PROCESSORS);
        request
    }

    /// `--exclusive` in a script shows only in the allocation, which is whole nodes and more than was asked.
    fn shows_exclusive(&self) -> bool {
        let Resources { cpus, nodes, .. } = self.allocated;
        let is_more = (1..cpus).contains(&self.row.requested.cpus);
        let is_whole = nodes > 0 && cpus / nodes >= self.facts.fewest_cpus;
        is_more && is_whole && !self.facts.gives_whole_nodes
    }

    /// The CPUs of the whole job, as the columns have them.
    fn recorded_cpus(&self) -> u32 {
        let has_whole_nodes =
            self.line.is_exclusive || self.facts.gives_whole_nodes || self.shows_exclusive();
        let allocated = if has_whole_nodes { 0 } else { self.allocated.cpus };
        [allocated, self.row.requested.cpus, self.allocated.cpus]
            .into_iter()
            .find(|&cpus| cpus > 0)
            .unwrap_or(1)
    }

    /// The tasks, their CPUs and their nodes.
    fn layout(&self) -> Request {
        let line = self.line;
        let cpus = self.recorded_cpus();
        let requested_nodes = self.row.requested.nodes;
        let recorded_nodes =
            if requested_nodes > 0 { requested_nodes } else { self.allocated.nodes };
        let filled_nodes =
            line.tasks.zip(line.tasks_per_node).map(|(all, each)| all.div_ceil(each));
        let typed_nodes = line.nodes.map(|(fewest, _)| fewest);
        let min_nodes = typed_nodes.or(filled_nodes).unwrap_or(recorded_nodes).max(1);

        let typed_tasks =
            line.tasks.or(line.tasks_per_node.map(|each| each.saturating_mul(min_nodes)));
        let max_nodes = match line.nodes {
            Some((_, most)) => Some(most),
            None if self.may_spread(cpus, min_nodes) => None,
            None => Some(min_nodes),
        };
        let is_even = max_nodes == Some(min_nodes) && cpus.is_multiple_of(min_nodes);
        let (tasks, cpus_per_task) = match (typed_tasks, line.cpus_per_task) {
            (Some(tasks), Some(each)) => (tasks, each),
            (Some(tasks), None) if cpus.is_multiple_of(tasks) => (tasks, cpus / tasks),
            (Some(tasks), None) => (tasks, 1),
            (None, Some(each)) => (cpus / each, each),
            (None, None) if is_even => (min_nodes, cpus / min_nodes),
            (None, None) => (cpus, 1),
        };
        Request {
            cpus_per_task,
            min_nodes,
            max_nodes,
            max_tasks_per_node: line.tasks_per_node,
            ..Request::tasks(tasks.max(min_nodes))
        }
    }

    /// Whether a job that names no number of nodes asked for bare tasks, which Slurm spreads over whatever is free.
    fn may_spread(&self, cpus: u32, min_nodes: u32) -> bool {
        let is_too_wide = cpus.div_ceil(min_nodes) > self.facts.most_cpus;
        let has_bare_tasks = self.line.is_complete && self.line.tasks.is_some();
        is_too_wide || has_bare_tasks || self.allocated.nodes > min_nodes
    }

    /// The engine gives each node of a job as many GPUs, so a count for the job or for each task is shared out.
    fn add_gpus(&self, request: &mut Request, defaults: &PartitionDefaults) {
        let requested = &self.row.requested;
        let has_request = requested.memory_mib > 0 && requested.cpus > 0;
        let listed = if requested.gpus > 0 || has_request { requested } else { &self.allocated };
        let kind = listed.gpu_kind.as_deref().unwrap_or_default();
        let option =
            self.line.gpus.unwrap_or(GpuOption { kind, count: listed.gpus, per: Per::Job });
        let count = match option.per {
            _ if option.count == 0 => return,
            Per::Node => option.count,
            Per::Job => self.share_out_gpus(request, option.count),
            Per::Task => self.share_out_gpus(request, option.count.saturating_mul(request.tasks)),
        };
        request.gpus_per_node = Gpus { kind: option.kind.into(), count };

        let has_default_cpus = self.line.cpus_per_task.is_none() && request.cpus_per_task == 1;
        let by_default = defaults.cpus_per_gpu.filter(|_| has_default_cpus);
        if let Some(each) = self.line.cpus_per_gpu.or(by_default) {
            let tasks_per_node = request.tasks.div_ceil(request.min_nodes);
            request.cpus_per_task = each.saturating_mul(count).div_ceil(tasks_per_node).max(1);
        }
    }

    /// Fixes the job's number of nodes, at no fewer than its GPUs need, and gives the GPUs of each.
    fn share_out_gpus(&self, request: &mut Request, gpus: u32) -> u32 {
        let for_gpus =
            if self.facts.most_gpus > 0 { gpus.div_ceil(self.facts.most_gpus) } else { 1 };
        let for_cpus =
            request.cpus().div_ceil(self.facts.most_cpus.into()).min(request.tasks.into());
        let nodes = request.min_nodes.max(for_gpus).max(for_cpus as u32);
        if nodes > request.tasks {
            request.cpus_per_task = request.cpus().div_ceil(nodes.into()) as u32;
            request.tasks = nodes;
        }
        request.min_nodes = nodes;
        request.max_nodes = Some(nodes);
        gpus.div_ceil(nodes)
    }

    fn memory(&self, request: &Request, defaults: &PartitionDefaults) -> Memory {
        let typed = self.line.memory.or(per_gpu(self.line.memory_per_gpu, request));
        let by_default = |defaults: &PartitionDefaults| {
            per_gpu(defaults.memory_per_gpu, request).unwrap_or(defaults.memory)
        };
        let recorded = || self.recorded_memory(request, by_default(&self.facts.defaults));
        typed.or_else(recorded).unwrap_or_else(|| by_default(defaults))
    }

    /// Gives `None` if the columns show nothing, or just what the default gave.
    fn recorded_memory(&self, request: &Request, default: Memory) -> Option<Memory> {
        match self.row.requested_memory {
            Some(RequestedMemory::PerCpu(mib)) => return Some(Memory::PerCpu(mib.into())),
            Some(RequestedMemory::PerNode(0)) => return Some(Memory::WholeNode),
            Some(RequestedMemory::PerNode(mib)) => return Some(Memory::PerNode(mib.into())),
            None => {}
        }
        let requested = &self.row.requested;
        let listed = if requested.memory_mib > 0 { requested } else { &self.allocated };
        let total = u64::from(listed.memory_mib);
        let cpus = if listed.cpus > 0 { listed.cpus.into() } else { request.cpus() };
        let nodes = if listed.nodes > 0 { listed.nodes } else { request.min_nodes };
        let per_cpu = Memory::PerCpu(total / cpus);
        let per_node = Memory::PerNode(total / u64::from(nodes));
        if total == 0 || [per_cpu, per_node].contains(&default) {
            return None;
        }
        // Memory for each node grows when a job spreads, and memory for each CPU does not.
        let has_grown =
            self.allocated.nodes > nodes && self.allocated.memory_mib > listed.memory_mib;
        let is_uneven = request.max_nodes != Some(nodes) || !request.tasks.is_multiple_of(nodes);
        Some(if is_uneven && !has_grown { per_cpu } else { per_node })
    }
}

fn per_gpu(mib: Option<u64>, request: &Request) -> Option<Memory> {
    let gpus = request.gpus_per_node.count;
    mib.filter(|_| gpus > 0).map(|mib| Memory::PerNode(mib.saturating_mul(gpus.into())))
}

/// Under `MaxMemPerCPU`, a job that asks for more memory is given more CPUs.
fn add_cpus_for_memory(request: &mut Request, most_per_cpu: u64) {
    let narrow = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    match request.memory {
        Memory::PerCpu(mib) if mib > most_per_cpu => {
            let factor = mib.div_ceil(most_per_cpu);
            request.cpus_per_task = request.cpus_per_task.saturating_mul(narrow(factor));
            request.memory = Memory::PerCpu(mib.div_ceil(factor));
        }
        Memory::PerNode(mib) => {
            let tasks_per_node = request.tasks.div_ceil(request.min_nodes);
            let needed = narrow(mib.div_ceil(most_per_cpu)).div_ceil(tasks_per_node);
            request.cpus_per_task = request.cpus_per_task.max(needed);
        }
        Memory::PerCpu(_) | Memory::WholeNode => {}
    }
}

/// Slurm hands out whole cores. Where a job's tasks may spread, what that adds is not known beforehand.
fn round_to_cores(request: &mut Request, cpus_per_core: u32) {
    let rounded = |count: u32| count.checked_next_multiple_of(cpus_per_core).unwrap_or(count);
    if request.tasks == request.min_nodes {
        request.cpus_per_task = rounded(request.cpus_per_task);
    } else if request.max_nodes == Some(1) && request.cpus_per_task == 1 {
        request.tasks = rounded(request.tasks);
        request.max_tasks_per_node = None;
    }
}
