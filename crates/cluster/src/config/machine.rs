//! Nodes, the partitions that group them, and the reservations that set them aside.

use std::ops::Range;

use gridloom_base::Time;

use super::{NodeIndex, PreemptMode, QosIndex};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub name: String,
    pub cpus: u32,
    pub memory_mib: u64,
    pub gpus: Vec<Gpus>,
    pub features: Vec<String>,
    /// Slurm prefers the nodes of the lowest weight.
    pub weight: u32,
    /// A node that is down or drained takes no job during the whole run.
    pub is_down: bool,
}

impl Node {
    pub fn new(name: impl Into<String>, cpus: u32, memory_mib: u64) -> Self {
        Self {
            name: name.into(),
            cpus,
            memory_mib,
            gpus: Vec::new(),
            features: Vec::new(),
            weight: 1,
            is_down: false,
        }
    }

    pub fn gpu_count(&self) -> u32 {
        self.gpus.iter().map(|gpus| gpus.count).sum()
    }
}

/// A number of GPUs of one type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gpus {
    /// On a node, an empty type is an unnamed one. In a request, it accepts any.
    pub kind: String,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Partition {
    pub name: String,
    /// The nodes are in ascending order.
    pub nodes: Vec<NodeIndex>,
    /// `PriorityTier`: the jobs of a higher tier come first, whatever their priorities.
    pub tier: u32,
    /// `PriorityJobFactor`, which is one part of a job's priority.
    pub job_factor: u32,
    pub max_time: Option<Time>,
    pub min_nodes: u32,
    pub max_nodes: Option<u32>,
    /// The limits of this QOS apply to every job in the partition.
    pub qos: Option<QosIndex>,
    /// `AllowQos` less `DenyQos`. `None` allows all.
    pub allowed_qos: Option<Vec<QosIndex>>,
    pub is_up: bool,
    /// `OverSubscribe=EXCLUSIVE`: every job gets whole nodes.
    pub is_exclusive: bool,
    /// `LLN`: jobs go to the nodes with the most idle CPUs.
    pub prefers_least_loaded: bool,
    pub preempt_mode: Option<PreemptMode>,
    /// A preempted job keeps its nodes for this long.
    pub grace_time: Time,
    pub billing: BillingWeights,
}

impl Partition {
    pub fn new(name: impl Into<String>, nodes: Vec<NodeIndex>) -> Self {
        Self {
            name: name.into(),
            nodes,
            tier: 1,
            job_factor: 1,
            max_time: None,
            min_nodes: 0,
            max_nodes: None,
            qos: None,
            allowed_qos: None,
            is_up: true,
            is_exclusive: false,
            prefers_least_loaded: false,
            preempt_mode: None,
            grace_time: Time::ZERO,
            billing: BillingWeights::default(),
        }
    }
}

/// `TRESBillingWeights`: what a job is charged for each unit that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BillingWeights {
    pub cpu: f64,
    pub memory_mib: f64,
    pub gpu: f64,
    pub node: f64,
}

impl Default for BillingWeights {
    fn default() -> Self {
        Self { cpu: 1.0, memory_mib: 0.0, gpu: 0.0, node: 0.0 }
    }
}

/// Whole nodes that only the jobs which name the reservation may use during its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reservation {
    pub name: String,
    /// The time is counted as the jobs' submit times are.
    pub during: Range<Time>,
    /// The nodes are in ascending order.
    pub nodes: Vec<NodeIndex>,
    pub is_maintenance: bool,
}
