//! The keys of associations and QOS, as `sacctmgr` takes them. The headings of its tables are among the aliases.

use super::Vocabulary;
use super::global::{ANY_WHOLE, PREEMPT_MODE, PREEMPTED_AT_ONCE};
use crate::configuration::value::{Kind, Words};

const NO_BUDGET: &str = "no job waits for a budget of time";
const NO_REFUSAL: &str = "every job of the dump is submitted, also in a what-if";
const ALL_AGE: &str = "every eligible job gains age";
const NO_NODE_LIMIT: &str = "a job may take all of a node";
const USE_TRES: &str = "only the TRES form of this limit is read";

pub(crate) static ASSOCIATION: Vocabulary = Vocabulary {
    owner: "an account or a user",
    modelled: &[
        ("DefaultAccount", Kind::Text),
        ("DefaultQOS", Kind::Text),
        ("Fairshare", Kind::Shares),
        ("GrpJobs", Kind::Limit),
        ("GrpTRES", Kind::TresLimit),
        ("MaxJobs", Kind::Limit),
        ("MaxTRES", Kind::TresLimit),
        ("MaxWall", Kind::TimeLimit),
        ("Parent", Kind::Text),
        ("Priority", Kind::Limit),
        ("RawUsage", Kind::Amount),
    ],
    left_out: &[
        ("GrpCPUs", USE_TRES),
        ("GrpJobsAccrue", ALL_AGE),
        ("GrpMem", USE_TRES),
        ("GrpNodes", USE_TRES),
        ("GrpSubmitJobs", NO_REFUSAL),
        ("GrpTRESMins", NO_BUDGET),
        ("GrpTRESRunMins", NO_BUDGET),
        ("GrpWall", NO_BUDGET),
        ("MaxCPUs", USE_TRES),
        ("MaxJobsAccrue", ALL_AGE),
        ("MaxNodes", USE_TRES),
        ("MaxSubmitJobs", NO_REFUSAL),
        ("MaxTRESMins", NO_BUDGET),
        ("MaxTRESPerNode", NO_NODE_LIMIT),
        ("MinPrioThreshold", "backfill plans for jobs of any priority"),
        ("Partition", "a user has one association in an account, whatever the partition"),
    ],
    harmless: "QOS",
    aliases: &[
        ("DefAcct", "DefaultAccount"),
        ("DefQOS", "DefaultQOS"),
        ("GrpSubmit", "GrpSubmitJobs"),
        ("MaxSubmit", "MaxSubmitJobs"),
        ("MaxTRESMinsPerJob", "MaxTRESMins"),
        ("MaxTRESPerJob", "MaxTRES"),
        ("MaxWallDurationPerJob", "MaxWall"),
        ("MinPrioThres", "MinPrioThreshold"),
        ("ParentName", "Parent"),
        ("ParName", "Parent"),
        ("QosLevel", "QOS"),
        ("Share", "Fairshare"),
        ("Shares", "Fairshare"),
    ],
};

const QOS_FLAGS: Words = Words {
    accepted: "OverPartQOS PartitionTimeLimit DenyOnLimit RequiresReservation",
    left_out: "EnforceUsageThreshold NoDecay NoReserve PartitionMaxNodes PartitionMinNodes Relative \
        UsageFactorSafe",
};

pub(crate) static QOS: Vocabulary = Vocabulary {
    owner: "a QOS",
    modelled: &[
        ("Flags", Kind::Flags(QOS_FLAGS)),
        ("GraceTime", Kind::Seconds),
        ("GrpJobs", Kind::Limit),
        ("GrpTRES", Kind::TresLimit),
        ("MaxJobsPerAccount", Kind::Limit),
        ("MaxJobsPerUser", Kind::Limit),
        ("MaxTRES", Kind::TresLimit),
        ("MaxTRESPerAccount", Kind::TresLimit),
        ("MaxTRESPerUser", Kind::TresLimit),
        ("MaxWall", Kind::TimeLimit),
        ("Preempt", Kind::Text),
        ("PreemptMode", PREEMPT_MODE),
        ("Priority", ANY_WHOLE),
        ("UsageFactor", Kind::Amount),
    ],
    left_out: &[
        ("GrpCPUs", USE_TRES),
        ("GrpJobsAccrue", ALL_AGE),
        ("GrpMem", USE_TRES),
        ("GrpNodes", USE_TRES),
        ("GrpSubmitJobs", NO_REFUSAL),
        ("GrpTRESMins", NO_BUDGET),
        ("GrpTRESRunMins", NO_BUDGET),
        ("GrpWall", NO_BUDGET),
        ("LimitFactor", "an association's limits are not scaled"),
        ("MaxCPUs", USE_TRES),
        ("MaxCPUsPU", USE_TRES),
        ("MaxJobsAccruePerAccount", ALL_AGE),
        ("MaxJobsAccruePerUser", ALL_AGE),
        ("MaxNodes", USE_TRES),
        ("MaxNodesPU", USE_TRES),
        ("MaxSubmitJobsPerAccount", NO_REFUSAL),
        ("MaxSubmitJobsPerUser", NO_REFUSAL),
        ("MaxTRESMins", NO_BUDGET),
        ("MaxTRESPerNode", NO_NODE_LIMIT),
        ("MaxTRESRunMinsPerAccount", NO_BUDGET),
        ("MaxTRESRunMinsPerUser", NO_BUDGET),
        ("MinPrioThreshold", "backfill plans for jobs of any priority"),
        ("MinTRES", "no job is too small"),
        ("PreemptExemptTime", PREEMPTED_AT_ONCE),
        ("UsageThreshold", "no job waits because of its account's usage"),
    ],
    harmless: "Description",
    aliases: &[
        ("GrpSubmit", "GrpSubmitJobs"),
        ("MaxJobs", "MaxJobsPerUser"),
        ("MaxJobsAccruePA", "MaxJobsAccruePerAccount"),
        ("MaxJobsAccruePU", "MaxJobsAccruePerUser"),
        ("MaxJobsPA", "MaxJobsPerAccount"),
        ("MaxJobsPU", "MaxJobsPerUser"),
        ("MaxSubmit", "MaxSubmitJobsPerUser"),
        ("MaxSubmitJobs", "MaxSubmitJobsPerUser"),
        ("MaxSubmitPA", "MaxSubmitJobsPerAccount"),
        ("MaxSubmitPU", "MaxSubmitJobsPerUser"),
        ("MaxTRESMinsPerJob", "MaxTRESMins"),
        ("MaxTRESPA", "MaxTRESPerAccount"),
        ("MaxTRESPerJob", "MaxTRES"),
        ("MaxTRESPU", "MaxTRESPerUser"),
        ("MaxTRESRunMinsPA", "MaxTRESRunMinsPerAccount"),
        ("MaxTRESRunMinsPU", "MaxTRESRunMinsPerUser"),
        ("MaxWallDurationPerJob", "MaxWall"),
        ("MinPrioThres", "MinPrioThreshold"),
        ("MinTRESPerJob", "MinTRES"),
        ("UsageThres", "UsageThreshold"),
    ],
};
