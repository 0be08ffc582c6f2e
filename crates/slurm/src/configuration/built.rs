//! What a configuration gives.

use std::collections::BTreeMap;

use gridloom_base::Time;
use gridloom_cluster::{Cluster, Memory, PartitionIndex, QosIndex};

#[derive(Clone, Debug, PartialEq)]
pub struct Built {
    pub cluster: Cluster,
    pub defaults: JobDefaults,
    /// One sentence for each setting that would change the schedule, and that the model leaves out.
    pub not_modelled: Vec<String>,
    /// One sentence for each thing that the files leave open, and that was assumed.
    pub assumptions: Vec<String>,
    /// The `RawUsage` that `sshare` reported for each association of the cluster, if it is a user's.
    pub reported_usage: Vec<Option<f64>>,
}

/// What Slurm fills in where a job does not say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobDefaults {
    pub partition: Option<PartitionIndex>,
    /// There is one for each partition of the cluster, with the cluster's own defaults filled in.
    pub partitions: Vec<PartitionDefaults>,
    /// The default QOS of each association of the cluster.
    pub qos: Vec<QosIndex>,
    /// Each user's default account, or else the first in which the user is.
    pub accounts: BTreeMap<String, String>,
    /// `JobRequeue`.
    pub can_requeue: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartitionDefaults {
    /// `DefaultTime`, or else `MaxTime`.
    pub time: Option<Time>,
    /// `DefMemPerCPU` or `DefMemPerNode`. With neither, a job takes all the memory of its nodes.
    pub memory: Memory,
    /// `DefMemPerGPU`, in MiB.
    pub memory_per_gpu: Option<u64>,
    /// `DefCpuPerGPU`.
    pub cpus_per_gpu: Option<u32>,
    /// `MaxMemPerCPU`, in MiB. A job that asks for more memory is given more CPUs.
    pub max_memory_per_cpu: Option<u64>,
    /// Slurm hands out whole cores, so a job's CPUs on a node are rounded up to a multiple of this.
    pub cpus_per_core: u32,
}

/// What an administrator does to make edits real.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instructions {
    /// Each takes the place of the line in slurm.conf that sets the same thing, or is new.
    pub conf_lines: Vec<String>,
    /// These are quoted for a POSIX shell.
    pub commands: Vec<String>,
}
