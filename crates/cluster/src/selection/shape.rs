//! A request as it applies in one partition. Thousands of jobs share a few shapes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choice::suffice;
use super::room::gpus_of_kind;
use super::{NodeSet, Room, node_set};
use crate::{
    Amounts, Cluster, Memory, Node, NodeIndex, NodeShare, PartitionIndex, Request, WaitReason,
};

pub(crate) type ShapeIndex = usize;

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub tasks: u32,
    pub cpus_per_task: u32,
    pub min_nodes: u32,
    pub max_nodes: u32,
    /// A node with room for fewer tasks is of no use, as the other nodes could not take the rest.
    min_tasks_per_node: u32,
    max_tasks_per_node: u32,
    memory: Memory,
    counts_memory: bool,
    pub gpus_per_node: u32,
    /// For each node, the bits of the GPUs whose type will do.
    fitting_gpus: Arc<Vec<u64>>,
    is_exclusive: bool,
    pub prefers_least_loaded: bool,
    /// The nodes that could take a part of the job if they were idle and up.
    pub nodes: NodeSet,
    /// What it asks for in all, on its fewest nodes.
    pub asked: Amounts,
    /// Why the nodes that are up could not hold it even if they were idle.
    pub misfit: Option<WaitReason>,
}

impl Shape {
    /// How many of the job's tasks a node has room for.
    #[inline]
    pub fn tasks_that_fit(&self, node: NodeIndex, room: &Room) -> u32 {
        let least_cpus = i64::from(self.min_tasks_per_node) * i64::from(self.cpus_per_task);
        if i64::from(room.cpus) < least_cpus {
            return 0;
        }
        let needs_idle_node =
            self.is_exclusive || (self.counts_memory && self.memory == Memory::WholeNode);
        if needs_idle_node && room.jobs > 0 {
            return 0;
        }
        if self.gpus_per_node > 0
            && (room.gpus & self.fitting_gpus[node]).count_ones() < self.gpus_per_node
        {
            return 0;
        }
        let mut tasks = (room.cpus as u32 / self.cpus_per_task).min(self.max_tasks_per_node);
        let free_memory = room.memory_mib.max(0) as u64;
        match self.memory {
            Memory::PerCpu(0) | Memory::WholeNode => {}
            Memory::PerCpu(mib) => {
                let per_task = mib.saturating_mul(self.cpus_per_task.into());
                tasks = u64::from(tasks).min(free_memory / per_task) as u32;
            }
            Memory::PerNode(mib) if mib > free_memory => return 0,
            Memory::PerNode(_) => {}
        }
        if tasks < self.min_tasks_per_node { 0 } else { tasks }
    }

    /// How many of a node's free CPUs the job could use, if it had tasks for all.
    pub fn cpus_of_use(&self, room: &Room) -> u32 {
        let cpus = room.cpus.max(0) as u32;
        match self.memory {
            Memory::PerCpu(mib) if mib > 0 => {
                let with_memory = u64::from(cpus).min(room.memory_mib.max(0) as u64 / mib) as u32;
                with_memory - with_memory % self.cpus_per_task
            }
            _ => cpus,
        }
    }

    /// What the job holds of a node on which it has `tasks` tasks.
    pub fn share(&self, cluster: &Cluster, node: NodeIndex, room: &Room, tasks: u32) -> NodeShare {
        let whole = &cluster.nodes[node];
        let cpus = tasks.saturating_mul(self.cpus_per_task);
        let cpus = if self.is_exclusive { whole.cpus } else { cpus.min(whole.cpus) };
        let memory_mib = match self.memory {
            _ if !self.counts_memory => 0,
            Memory::PerCpu(mib) => mib.saturating_mul(cpus.into()),
            Memory::PerNode(mib) => mib,
            Memory::WholeNode => whole.memory_mib,
        };
        let gpus = if self.is_exclusive {
            room.gpus
        } else {
            lowest_bits(room.gpus & self.fitting_gpus[node], self.gpus_per_node)
        };
        NodeShare { node, cpus, memory_mib: memory_mib.min(whole.memory_mib), gpus }
    }

    /// The same job, spread over just this many nodes.
    pub fn on_exactly(&self, nodes: u32) -> Self {
        Self { tasks: self.tasks.max(nodes), min_nodes: nodes, max_nodes: nodes, ..self.clone() }
    }

    fn find_misfit(&self, cluster: &Cluster) -> Option<WaitReason> {
        let size_of =
            |node: NodeIndex| self.tasks_that_fit(node, &Room::of_idle(&cluster.nodes[node]));
        if !suffice(self, &mut self.nodes.ones().map(size_of).collect()) {
            return Some(WaitReason::BadConstraints);
        }
        let up = self.nodes.ones().filter(|&node| !cluster.nodes[node].is_down);
        (!suffice(self, &mut up.map(size_of).collect())).then_some(WaitReason::ReqNodeNotAvail)
    }

    fn least_memory_mib(&self, cluster: &Cluster) -> u64 {
        let cpus = u64::from(self.tasks) * u64::from(self.cpus_per_task);
        let per_node = match self.memory {
            Memory::PerCpu(mib) => return mib.saturating_mul(cpus),
            Memory::PerNode(mib) => mib,
            Memory::WholeNode => {
                self.nodes.ones().map(|node| cluster.nodes[node].memory_mib).min().unwrap_or(0)
            }
        };
        per_node.saturating_mul(self.min_nodes.into())
    }
}

fn lowest_bits(bits: u64, count: u32) -> u64 {
    let mut rest = bits;
    for _ in 0..count.min(u64::BITS) {
        rest &= rest.wrapping_sub(1);
    }
    bits & !rest
}

/// Every shape that has been met.
#[derive(Clone, Default)]
pub(crate) struct Shapes {
    list: Vec<Shape>,
    indices: FxHashMap<(Arc<Request>, PartitionIndex), ShapeIndex>,
    gpus_by_kind: FxHashMap<String, Arc<Vec<u64>>>,
}

impl Shapes {
    pub fn index_of(
        &mut self,
        cluster: &Cluster,
        request: &Arc<Request>,
        partition: PartitionIndex,
    ) -> ShapeIndex {
        let key = (Arc::clone(request), partition);
        if let Some(&index) = self.indices.get(&key) {
            return index;
        }
        let shape = self.shape_of(cluster, request, partition);
        self.list.push(shape);
        self.indices.insert(key, self.list.len() - 1);
        self.list.len() - 1
    }

    fn shape_of(&mut self, cluster: &Cluster, request: &Request, index: PartitionIndex) -> Shape {
        let partition = &cluster.partitions[index];
        let kind = &request.gpus_per_node.kind;
        let fitting_gpus = self.gpus_by_kind.entry(kind.clone()).or_insert_with(|| {
            Arc::new(cluster.nodes.iter().map(|node| gpus_of_kind(node, kind)).collect())
        });

        let min_nodes = request.min_nodes.max(1);
        let tasks = request.tasks.max(min_nodes);
        let asked_max_nodes = request.max_nodes.unwrap_or(tasks).min(tasks);
        let max_nodes = asked_max_nodes.min(partition.max_nodes.unwrap_or(u32::MAX)).max(min_nodes);
        let max_tasks_per_node = request.max_tasks_per_node.unwrap_or(u32::MAX).max(1);
        let most_elsewhere = (max_nodes - 1).saturating_mul(max_tasks_per_node);
        let mut shape = Shape {
            tasks,
            cpus_per_task: request.cpus_per_task.max(1),
            min_nodes,
            max_nodes,
            min_tasks_per_node: tasks.saturating_sub(most_elsewhere).max(1),
            max_tasks_per_node,
            memory: request.memory,
            counts_memory: cluster.selection.counts_memory,
            gpus_per_node: request.gpus_per_node.count,
            fitting_gpus: Arc::clone(fitting_gpus),
            is_exclusive: request.is_exclusive
                || partition.is_exclusive
                || !cluster.selection.shares_nodes,
            prefers_least_loaded: partition.prefers_least_loaded,
            nodes: NodeSet::with_capacity(cluster.nodes.len()),
            asked: Amounts::default(),
            misfit: None,
        };

        let mut allowed = node_set(cluster.nodes.len(), &partition.nodes);
        if !request.only_nodes.is_empty() {
            allowed.intersect_with(&node_set(cluster.nodes.len(), &request.only_nodes));
        }
        allowed.difference_with(&node_set(cluster.nodes.len(), &request.excluded_nodes));
        for index in allowed.ones() {
            let node = &cluster.nodes[index];
            let is_large_enough = shape.tasks_that_fit(index, &Room::of_idle(node)) > 0;
            if is_large_enough && meets_constraint(node, request) {
                shape.nodes.insert(index);
            }
        }
        shape.asked = Amounts {
            cpus: u64::from(tasks) * u64::from(shape.cpus_per_task),
            memory_mib: shape.least_memory_mib(cluster),
            nodes: min_nodes.into(),
            gpus: u64::from(min_nodes) * u64::from(shape.gpus_per_node),
        };
        shape.misfit = shape.find_misfit(cluster);
        shape
    }
}

impl std::ops::Index<ShapeIndex> for Shapes {
    type Output = Shape;

    fn index(&self, index: ShapeIndex) -> &Shape {
        &self.list[index]
    }
}

fn meets_constraint(node: &Node, request: &Request) -> bool {
    let has_all = |features: &Vec<String>| features.iter().all(|one| node.features.contains(one));
    request.constraint.is_empty() || request.constraint.iter().any(has_all)
}
