//! What a replay gives.

use gridloom_base::{JobId, Time};
use gridloom_schedule::Schedule;

use crate::{Node, NodeIndex, PartitionIndex, WaitReason};

#[derive(Clone, Debug, PartialEq)]
pub struct Replayed {
    /// It has one site, whose processors are numbered node after node, and GPUs and memory as other resources.
    /// Its jobs are the submissions, each as wide as its last allocation. A run that was preempted and requeued is an
    /// interrupted attempt, and one that was preempted for good is a killed one.
    pub schedule: Schedule,
    /// There is one allocation for each of the schedule's attempts.
    pub allocations: Vec<Allocation>,
    /// When each job first became eligible, if it ever did.
    pub eligible: Vec<Option<Time>>,
    /// The jobs that did not run to an end, in order. They are also the schedule's `rejected`.
    pub unstarted: Vec<Unstarted>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allocation {
    pub partition: PartitionIndex,
    pub started_by: StartedBy,
    /// The nodes are in ascending order.
    pub nodes: Vec<NodeShare>,
    /// The job that cut this run short.
    pub preempted_by: Option<JobId>,
}

impl Allocation {
    pub fn held(&self) -> Amounts {
        Amounts::of_shares(&self.nodes)
    }
}

/// An amount of each trackable resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amounts {
    pub cpus: u64,
    pub memory_mib: u64,
    pub nodes: u64,
    pub gpus: u64,
}

impl Amounts {
    pub fn of_shares(shares: &[NodeShare]) -> Self {
        let mut total = Self::default();
        for share in shares {
            total.add_node(share.cpus, share.memory_mib, share.gpus.count_ones());
        }
        total
    }

    pub fn of_nodes<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut total = Self::default();
        for node in nodes {
            total.add_node(node.cpus, node.memory_mib, node.gpu_count());
        }
        total
    }

    fn add_node(&mut self, cpus: u32, memory_mib: u64, gpus: u32) {
        self.cpus += u64::from(cpus);
        self.memory_mib = self.memory_mib.saturating_add(memory_mib);
        self.nodes += 1;
        self.gpus += u64::from(gpus);
    }
}

/// What a job holds of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeShare {
    pub node: NodeIndex,
    pub cpus: u32,
    pub memory_mib: u64,
    /// Bit `n` is set if the job holds the node's GPU `n`, counting through its types in order.
    pub gpus: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartedBy {
    MainLoop,
    Backfill,
    /// The start was given, and not decided.
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unstarted {
    pub job: JobId,
    /// Why it was pending at the last. For a job that was cancelled in the queue, this is `None`.
    pub reason: WaitReason,
    /// Its user cancelled it in time, as the log says. Any other of these jobs could never run.
    pub was_cancelled: bool,
}

/// A pending job in one of its partitions, as `squeue` and `sprio` would show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PendingJob {
    pub job: JobId,
    pub partition: PartitionIndex,
    pub reason: WaitReason,
    /// This is `None` under `priority/basic`.
    pub priority: Option<PriorityParts>,
}

/// What one pass of a loop does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decisions {
    /// The jobs are in the order in which they start.
    pub started: Vec<(JobId, Allocation)>,
    pub preempted: Vec<JobId>,
}

/// The nodes that backfill has promised to a job, as `squeue --start` would show them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedStart {
    pub job: JobId,
    pub start: Time,
    pub nodes: Vec<NodeIndex>,
}

/// The weighted parts of a priority. The total is their sum less `nice`, truncated, and at least 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PriorityParts {
    pub total: u32,
    pub age: f64,
    pub association: f64,
    pub fair_share: f64,
    pub job_size: f64,
    pub partition: f64,
    pub qos: f64,
    pub tres: f64,
    pub nice: i32,
}

/// Why one job waited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaitHistory {
    /// Each reason holds from its time until the next, or until the job starts.
    pub reasons: Vec<(Time, WaitReason)>,
    /// Its priority when it was submitted, and when it was last pending. Both are `None` under `priority/basic`.
    pub first_priority: Option<PriorityParts>,
    pub last_priority: Option<PriorityParts>,
}
