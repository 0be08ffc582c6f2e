//! The keys of nodes, partitions and reservations.

use super::Vocabulary;
use super::global::{
    ANY_WHOLE, NO_LICENCES, NO_SWITCHES, NODES_STAY_ON, PREEMPT_MODE, RUN_TIMES_ARE_GIVEN,
};
use crate::configuration::limits::MOST_CPUS_ON_A_NODE;
use crate::configuration::value::{Kind, Words};

const HARDWARE_COUNT: Kind = Kind::Whole(1, MOST_CPUS_ON_A_NODE);
const PARTITION_PRIORITY: Kind = Kind::Whole(0, 65_533);

const NODE_STATES: Words = Words {
    accepted: "UNKNOWN IDLE UP RESUME UNDRAIN CLOUD EXTERNAL DOWN DRAIN DRAINED FAIL FAILING FUTURE",
    left_out: "",
};

pub(crate) static NODE: Vocabulary = Vocabulary {
    owner: "a node",
    modelled: &[
        ("Boards", HARDWARE_COUNT),
        ("CoreSpecCount", Kind::Whole(0, MOST_CPUS_ON_A_NODE)),
        ("CoresPerSocket", HARDWARE_COUNT),
        ("CPUs", HARDWARE_COUNT),
        ("CpuSpecList", Kind::Text),
        ("Features", Kind::Text),
        ("Gres", Kind::Gres),
        ("MemSpecLimit", Kind::Memory),
        ("RealMemory", Kind::Memory),
        ("Sockets", HARDWARE_COUNT),
        ("SocketsPerBoard", HARDWARE_COUNT),
        ("State", Kind::Choice(NODE_STATES)),
        ("ThreadsPerCore", HARDWARE_COUNT),
        ("Weight", ANY_WHOLE),
    ],
    left_out: &[
        ("RestrictedCoresPerGPU", "any job may use any core"),
        ("Topology", NO_SWITCHES),
        ("SuspendTime", NODES_STAY_ON),
    ],
    harmless: "BcastAddr CpuBind NodeAddr NodeHostname Parameters Port Reason TmpDisk TRESWeights",
    aliases: &[("Feature", "Features"), ("Procs", "CPUs")],
};

pub(crate) static PARTITION: Vocabulary = Vocabulary {
    owner: "a partition",
    modelled: &[
        ("AllowQos", Kind::Text),
        ("Default", Kind::YesOrNo),
        ("DefaultTime", Kind::TimeLimit),
        ("DefCpuPerGPU", ANY_WHOLE),
        ("DefMemPerCPU", Kind::Memory),
        ("DefMemPerGPU", Kind::Memory),
        ("DefMemPerNode", Kind::Memory),
        ("DenyQos", Kind::Text),
        ("GraceTime", Kind::Seconds),
        ("LLN", Kind::YesOrNo),
        ("MaxMemPerCPU", Kind::Memory),
        ("MaxNodes", Kind::Limit),
        ("MaxTime", Kind::TimeLimit),
        ("MinNodes", ANY_WHOLE),
        ("Nodes", Kind::Hosts),
        ("OverSubscribe", Kind::Choice(Words { accepted: "NO EXCLUSIVE", left_out: "YES FORCE" })),
        ("Exclusive", Kind::Choice(Words { accepted: "NO NODE", left_out: "USER TOPO" })),
        ("PreemptMode", PREEMPT_MODE),
        ("Priority", PARTITION_PRIORITY),
        ("PriorityJobFactor", PARTITION_PRIORITY),
        ("PriorityTier", PARTITION_PRIORITY),
        ("QOS", Kind::Text),
        ("State", Kind::Choice(Words { accepted: "UP DOWN DRAIN INACTIVE", left_out: "" })),
        ("TRESBillingWeights", Kind::TresWeights),
    ],
    left_out: &[
        ("Alternate", "no job moves to another partition"),
        ("ExclusiveTopo", NO_SWITCHES),
        ("ExclusiveUser", "any jobs may share a node"),
        ("MaxCPUsPerNode", "a partition's jobs may use all of a node's CPUs"),
        ("MaxCPUsPerSocket", "a partition's jobs may use all of a node's CPUs"),
        ("MaxMemPerNode", "a job may take all of a node's memory"),
        ("OverTimeLimit", RUN_TIMES_ARE_GIVEN),
        ("PowerDownOnIdle", NODES_STAY_ON),
        ("SelectTypeParameters", "the cluster's own setting holds everywhere"),
        ("SuspendTime", NODES_STAY_ON),
        ("Topology", NO_SWITCHES),
    ],
    harmless: "AllocNodes AllowAccounts AllowGroups CpuBind DenyAccounts DisableRootJobs Hidden ReqResv \
        ResumeTimeout RootOnly SuspendTimeout",
    aliases: &[("Shared", "OverSubscribe")],
};

const RESERVATION_FLAGS: Words = Words {
    accepted: "MAINT IGNORE_JOBS OVERLAP SPEC_NODES ALL_NODES PART_NODES STATIC STATIC_ALLOC \
        NO_HOLD_JOBS_AFTER NO_HOLD_JOBS_AFTER_END USER_DELETE",
    left_out: "HOURLY DAILY WEEKDAY WEEKEND WEEKLY FLEX MAGNETIC TIME_FLOAT REPLACE REPLACE_DOWN PURGE_COMP \
        ANY_NODES LICENSE_ONLY FIRST_CORES FORCE_START",
};

pub(crate) static RESERVATION: Vocabulary = Vocabulary {
    owner: "a reservation",
    modelled: &[
        ("Duration", Kind::TimeLimit),
        ("EndTime", Kind::Date),
        ("Flags", Kind::Flags(RESERVATION_FLAGS)),
        ("Nodes", Kind::Hosts),
        ("PartitionName", Kind::Text),
        ("StartTime", Kind::Date),
    ],
    left_out: &[
        ("BurstBuffer", "no job waits for a burst buffer"),
        ("CoreIDs", "a reservation of single cores sets nothing aside"),
        ("Licenses", NO_LICENCES),
        ("MaxStartDelay", "no other job runs into a reservation"),
    ],
    harmless: "Accounts Comment Groups Users",
    aliases: &[
        ("Account", "Accounts"),
        ("User", "Users"),
        ("Partition", "PartitionName"),
        ("NodeName", "Nodes"),
        ("TimeEnd", "EndTime"),
        ("TimeStart", "StartTime"),
    ],
};
