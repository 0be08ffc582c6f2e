//! Why a job is pending, in the words of `squeue`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WaitReason {
    /// No pass has looked at the job yet.
    None,
    Priority,
    Resources,
    BeginTime,
    Dependency,
    DependencyNeverSatisfied,
    JobArrayTaskLimit,
    /// The job's own reservation has not begun, or is over.
    Reservation,
    /// The nodes that the job needs are reserved for maintenance within its time limit.
    ReservedForMaintenance,
    /// The nodes that the job needs are down, or reserved for others.
    ReqNodeNotAvail,
    /// The partition has no set of nodes that could ever hold the job.
    BadConstraints,
    PartitionDown,
    PartitionTimeLimit,
    PartitionNodeLimit,
    QosNotAllowed,
    Limit(LimitScope, Limited),
}

/// Whose limit it is, and which jobs count against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LimitScope {
    QosGroup,
    QosPerAccount,
    QosPerUser,
    QosPerJob,
    AssociationGroup,
    /// An association's `MaxJobs`, and its limits on each job.
    Association,
}

/// What a limit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limited {
    Jobs,
    Cpus,
    Memory,
    Nodes,
    Gpus,
    WallTime,
}

impl WaitReason {
    /// Slurm's name for the reason.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Priority => "Priority",
            Self::Resources => "Resources",
            Self::BeginTime => "BeginTime",
            Self::Dependency => "Dependency",
            Self::DependencyNeverSatisfied => "DependencyNeverSatisfied",
            Self::JobArrayTaskLimit => "JobArrayTaskLimit",
            Self::Reservation => "Reservation",
            Self::ReservedForMaintenance => "ReqNodeNotAvail, Reserved for maintenance",
            Self::ReqNodeNotAvail => "ReqNodeNotAvail",
            Self::BadConstraints => "BadConstraints",
            Self::PartitionDown => "PartitionDown",
            Self::PartitionTimeLimit => "PartitionTimeLimit",
            Self::PartitionNodeLimit => "PartitionNodeLimit",
            Self::QosNotAllowed => "QOSNotAllowed",
            Self::Limit(scope, limited) => scope.names()[limited as usize],
        }
    }

    /// Words that complete "It waited because".
    pub fn meaning(self) -> &'static str {
        match self {
            Self::None => "the scheduler had not looked at it yet",
            Self::Priority => "a job ahead of it was waiting for the same nodes",
            Self::Resources => "it was first in line, and too little was free",
            Self::BeginTime => "it was not to begin yet",
            Self::Dependency => "it depended on another job",
            Self::DependencyNeverSatisfied => "the job that it depended on ended the wrong way",
            Self::JobArrayTaskLimit => "as many tasks of its array were running as may",
            Self::Reservation => "its reservation was not in force",
            Self::ReservedForMaintenance => "its time limit would run into a maintenance window",
            Self::ReqNodeNotAvail => "the nodes that it needs were down or reserved",
            Self::BadConstraints => "no nodes of its partition have what it asks for",
            Self::PartitionDown => "its partition was down",
            Self::PartitionTimeLimit => "its time limit is longer than its partition allows",
            Self::PartitionNodeLimit => "its partition does not allow that number of nodes",
            Self::QosNotAllowed => "its partition does not allow its QOS",
            Self::Limit(scope, _) => scope.meaning(),
        }
    }
}

impl fmt::Display for WaitReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl LimitScope {
    /// The names are in the order of [`Limited`].
    fn names(self) -> [&'static str; 6] {
        match self {
            Self::QosGroup => [
                "QOSGrpJobsLimit",
                "QOSGrpCpuLimit",
                "QOSGrpMemLimit",
                "QOSGrpNodeLimit",
                "QOSGrpGRES",
                "QOSGrpWallLimit",
            ],
            Self::QosPerAccount => [
                "MaxJobsPerAccount",
                "MaxCpuPerAccount",
                "MaxMemoryPerAccount",
                "MaxNodePerAccount",
                "MaxGRESPerAccount",
                "QOSMaxWallDurationPerJobLimit",
            ],
            Self::QosPerUser => [
                "QOSMaxJobsPerUserLimit",
                "QOSMaxCpuPerUserLimit",
                "QOSMaxMemoryPerUser",
                "QOSMaxNodePerUserLimit",
                "QOSMaxGRESPerUser",
                "QOSMaxWallDurationPerJobLimit",
            ],
            Self::QosPerJob => [
                "QOSJobLimit",
                "QOSMaxCpuPerJobLimit",
                "QOSMaxMemoryPerJob",
                "QOSMaxNodePerJobLimit",
                "QOSMaxGRESPerJob",
                "QOSMaxWallDurationPerJobLimit",
            ],
            Self::AssociationGroup => [
                "AssocGrpJobsLimit",
                "AssocGrpCpuLimit",
                "AssocGrpMemLimit",
                "AssocGrpNodeLimit",
                "AssocGrpGRES",
                "AssocGrpWallLimit",
            ],
            Self::Association => [
                "AssocMaxJobsLimit",
                "AssocMaxCpuPerJobLimit",
                "AssocMaxMemPerJob",
                "AssocMaxNodePerJobLimit",
                "AssocMaxGRESPerJob",
                "AssocMaxWallDurationPerJobLimit",
            ],
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::QosGroup => "the jobs of its QOS would have passed their joint limit",
            Self::QosPerAccount => "its account would have passed a limit of the QOS",
            Self::QosPerUser => "its user would have passed a limit of the QOS",
            Self::QosPerJob => "it asks for more than the QOS allows one job",
            Self::AssociationGroup => "its user or account would have passed a joint limit",
            Self::Association => "it would have passed a limit of its user's association",
        }
    }
}
