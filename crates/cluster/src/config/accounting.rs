//! Who may use how much: the associations and the QOS that `sacctmgr` keeps.

use gridloom_base::Time;

use super::{AssociationIndex, PreemptMode, QosIndex};

/// An account, or one user in one account.
#[derive(Clone, Debug, PartialEq)]
pub struct Association {
    pub account: String,
    /// An account's own association has no user.
    pub user: Option<String>,
    /// Only the account `root` has no parent.
    pub parent: Option<AssociationIndex>,
    pub shares: Shares,
    pub priority: u32,
    /// A user's usage when the run begins, in billing-seconds. An account's is the sum of its users'.
    pub usage: f64,
    /// `GrpJobs` and `GrpTRES`, which count the jobs of this association and of all below it.
    pub group: Limits,
    /// `MaxJobs`. This and the limits below hold for each user beneath that sets none of its own.
    pub max_jobs: Option<u32>,
    /// `MaxTRES`.
    pub per_job: TresLimit,
    pub max_wall: Option<Time>,
}

impl Association {
    pub fn new(account: &str, user: Option<&str>, parent: Option<AssociationIndex>) -> Self {
        Self {
            account: account.into(),
            user: user.map(String::from),
            parent,
            shares: Shares::Own(1),
            priority: 0,
            usage: 0.0,
            group: Limits::default(),
            max_jobs: None,
            per_job: TresLimit::default(),
            max_wall: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shares {
    Own(u32),
    /// `fairshare=parent`: a user ranks with its account, and an account's children join its parent's.
    Parent,
}

/// A quality of service.
#[derive(Clone, Debug, PartialEq)]
pub struct Qos {
    pub name: String,
    pub priority: u32,
    pub usage_factor: f64,
    /// `GrpJobs` and `GrpTRES`.
    pub group: Limits,
    /// `MaxJobsPerUser` and `MaxTRESPerUser`.
    pub per_user: Limits,
    /// `MaxJobsPerAccount` and `MaxTRESPerAccount`.
    pub per_account: Limits,
    /// `MaxTRES`.
    pub per_job: TresLimit,
    pub max_wall: Option<Time>,
    /// The flag `OverPartQOS`: these limits come before those of the partition's QOS.
    pub overrides_partition_qos: bool,
    /// The flag `PartitionTimeLimit`: a job may ask for more than its partition's `MaxTime`.
    pub overrides_partition_time: bool,
    /// The QOS whose jobs this one's may preempt.
    pub preempts: Vec<QosIndex>,
    pub preempt_mode: Option<PreemptMode>,
    /// A preempted job keeps its nodes for this long.
    pub grace_time: Time,
}

impl Qos {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            priority: 0,
            usage_factor: 1.0,
            group: Limits::default(),
            per_user: Limits::default(),
            per_account: Limits::default(),
            per_job: TresLimit::default(),
            max_wall: None,
            overrides_partition_qos: false,
            overrides_partition_time: false,
            preempts: Vec::new(),
            preempt_mode: None,
            grace_time: Time::ZERO,
        }
    }
}

/// The most that a set of running jobs may be, and may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub jobs: Option<u32>,
    pub tres: TresLimit,
}

/// The most of each trackable resource (TRES). `None` sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TresLimit {
    pub cpus: Option<u64>,
    pub memory_mib: Option<u64>,
    pub nodes: Option<u64>,
    pub gpus: Option<u64>,
}
