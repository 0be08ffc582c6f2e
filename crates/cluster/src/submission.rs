//! A job as Slurm receives it.

use std::sync::Arc;

use gridloom_base::{JobId, Time};

use crate::{AssociationIndex, Gpus, NodeIndex, PartitionIndex, QosIndex, ReservationIndex};

/// One job, or one task of an array. A list of them is in order of submit time, and a [`JobId`] is a position in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    pub submit: Time,
    /// The job is not eligible before this time, as with `--begin` or a hold.
    pub begin: Time,
    /// How long the job runs once it has started. The scheduler never sees this, and does not cut it to the limit,
    /// as a job that timed out really ran a little past it.
    pub run: Time,
    pub limit: Time,
    /// Whether it ends with the state `COMPLETED`, which is what `afterok` waits for.
    pub succeeds: bool,
    /// Its user's association.
    pub association: AssociationIndex,
    pub qos: QosIndex,
    /// It starts in whichever of these takes it first. There is at least one.
    pub partitions: Vec<PartitionIndex>,
    /// The tasks of an array, and many other jobs, ask for the same.
    pub request: Arc<Request>,
    pub nice: i32,
    pub reservation: Option<ReservationIndex>,
    pub array: Option<ArrayTask>,
    pub dependencies: Dependencies,
    /// Whether it runs again after it is preempted with `REQUEUE`.
    pub can_requeue: bool,
    /// Its user cancels it at this time, whether it is pending or running.
    pub cancelled_at: Option<Time>,
    /// A start that the model takes as given, because it lies before the part that is simulated.
    pub given_start: Option<GivenStart>,
}

impl Submission {
    /// A plain job in the first partition and the first QOS.
    pub fn new(submit: Time, run: Time, limit: Time, request: Request) -> Self {
        Self {
            submit,
            begin: submit,
            run,
            limit,
            succeeds: true,
            association: 0,
            qos: 0,
            partitions: vec![0],
            request: Arc::new(request),
            nice: 0,
            reservation: None,
            array: None,
            dependencies: Dependencies::default(),
            can_requeue: true,
            cancelled_at: None,
            given_start: None,
        }
    }
}

/// The resources that a job asks for, with all defaults filled in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    /// There are at least as many tasks as `min_nodes`.
    pub tasks: u32,
    pub cpus_per_task: u32,
    pub min_nodes: u32,
    /// With `None`, the tasks spread over as many nodes as it takes.
    pub max_nodes: Option<u32>,
    /// `--ntasks-per-node`. With `None`, a node takes as many tasks as fit.
    pub max_tasks_per_node: Option<u32>,
    pub memory: Memory,
    /// The GPUs on each of its nodes. A count of 0 is none.
    pub gpus_per_node: Gpus,
    /// The job gets every CPU and GPU of its nodes.
    pub is_exclusive: bool,
    /// A node must have all the features of one of these lists. With no list, any node will do.
    pub constraint: Vec<Vec<String>>,
    /// `--nodelist`, as the only nodes that the job may use. An empty list allows all.
    pub only_nodes: Vec<NodeIndex>,
    /// `--exclude`.
    pub excluded_nodes: Vec<NodeIndex>,
}

impl Request {
    /// Tasks of one CPU each, which may spread over any nodes.
    pub fn tasks(tasks: u32) -> Self {
        Self {
            tasks,
            cpus_per_task: 1,
            min_nodes: 1,
            max_nodes: None,
            max_tasks_per_node: None,
            memory: Memory::PerCpu(0),
            gpus_per_node: Gpus::default(),
            is_exclusive: false,
            constraint: Vec::new(),
            only_nodes: Vec::new(),
            excluded_nodes: Vec::new(),
        }
    }

    /// One task of `cpus` CPUs on each of `nodes` nodes.
    pub fn nodes(nodes: u32, cpus: u32) -> Self {
        Self {
            cpus_per_task: cpus,
            min_nodes: nodes,
            max_nodes: Some(nodes),
            max_tasks_per_node: Some(1),
            ..Self::tasks(nodes)
        }
    }

    pub fn cpus(&self) -> u64 {
        u64::from(self.tasks) * u64::from(self.cpus_per_task)
    }
}

/// An amount of memory, in MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    PerCpu(u64),
    PerNode(u64),
    /// `--mem=0`: all that each of its nodes has.
    WholeNode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayTask {
    /// Any number that the tasks of one array share, and no others.
    pub array: u32,
    /// `%N`: no more of its tasks than this run at once.
    pub throttle: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dependencies {
    pub list: Vec<Dependency>,
    /// With `?` between them, one that is met is enough.
    pub needs_only_one: bool,
    /// `--kill-on-invalid-dep`. With `None`, the cluster's setting decides.
    pub kills_if_invalid: Option<bool>,
}

/// A dependency on a whole array lists all its tasks. `singleton` and `aftercorr` are written with these too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub kind: DependencyKind,
    pub jobs: Vec<JobId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DependencyKind {
    /// All the jobs have started or were cancelled, at least this long ago.
    After(Time),
    /// All the jobs have ended.
    AfterAny,
    /// All the jobs have succeeded.
    AfterOk,
    /// All the jobs have ended, and one did not succeed.
    AfterNotOk,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenStart {
    pub time: Time,
    /// If the log does not name the nodes, the list is empty and the model chooses them.
    pub nodes: Vec<NodeIndex>,
}
