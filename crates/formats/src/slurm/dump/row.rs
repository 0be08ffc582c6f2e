//! One row of a dump, which is one run of a job, or its wait for one.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_schema::scenario::Status;

/// Whatever the dump does not give is `None`, 0 or an empty text. Times count from 1970.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DumpRow {
    /// The id is as Slurm prints it: `7`, `7_3` for a task of an array, or `7+1` for a part of a heterogeneous job.
    pub id: Arc<str>,
    /// `JobIDRaw`, which is a number of its own for each task of an array.
    pub raw_id: Option<u32>,
    /// The `%N` of an array, which the id shows only while some of its tasks are pending.
    pub throttle: Option<u32>,
    pub cluster: Arc<str>,
    pub name: Arc<str>,
    pub user: Arc<str>,
    pub account: Arc<str>,
    /// A job that has not started may list several partitions.
    pub partition: Arc<str>,
    pub qos: Arc<str>,
    pub state: JobState,
    /// For a later run of a requeued job, this is the time of the requeue.
    pub submit: Time,
    pub eligible: Option<Time>,
    pub start: Option<Time>,
    pub end: Option<Time>,
    pub elapsed: Time,
    pub limit: Option<Time>,
    pub requested: Resources,
    /// `ReqMem` as Slurm wrote it before 21.08, which says what the amount is for.
    pub requested_memory: Option<RequestedMemory>,
    pub allocated: Resources,
    pub node_list: Arc<str>,
    pub priority: Option<u32>,
    /// Why it last waited, unless that was for its priority or for resources.
    pub reason: Arc<str>,
    pub reservation: Arc<str>,
    pub constraints: Arc<str>,
    pub submit_line: Arc<str>,
    /// The line of its file, from 1.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JobState {
    #[default]
    Pending,
    /// A suspended job counts as running.
    Running,
    Ended(Status),
}

impl JobState {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Ended(_))
    }
}

/// The trackable resources (TRES) of a whole job.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Resources {
    pub cpus: u32,
    pub nodes: u32,
    pub memory_mib: u32,
    pub gpus: u32,
    /// The type of the GPUs, if the list names just one.
    pub gpu_kind: Option<Arc<str>>,
    /// The first licence, burst buffer or generic resource other than a GPU, such as `license/matlab`.
    pub other: Option<Arc<str>>,
}

/// An amount of memory, in MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RequestedMemory {
    PerCpu(u32),
    PerNode(u32),
}
