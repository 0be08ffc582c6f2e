//! The keys of slurm.conf that hold for the whole cluster.

use gridloom_formats::slurm::GLOBAL_KEYS;

use super::Vocabulary;
use crate::configuration::value::{Kind, Words};

pub(super) const ANY_WHOLE: Kind = Kind::Whole(0, u32::MAX);
pub(super) const PREEMPT_MODE: Kind = Kind::Flags(Words {
    accepted: "OFF CANCEL REQUEUE CLUSTER",
    left_out: "SUSPEND GANG WITHIN PRIORITY CHECKPOINT ON",
});
pub(super) const RUN_TIMES_ARE_GIVEN: &str = "each job runs for as long as the dump says";
pub(super) const NODES_STAY_ON: &str = "nodes are never powered down";
pub(super) const PREEMPTED_AT_ONCE: &str = "a job can be preempted as soon as it starts";
pub(super) const NO_LICENCES: &str = "no job waits for a licence";
pub(super) const NO_SWITCHES: &str = "nodes are chosen without regard to switches";
const SCRIPTS_TAKE_NO_TIME: &str = "scripts before and after a job take no time";
const JOBS_ARE_GIVEN: &str = "jobs are taken as the dump shows them, also in a what-if";
const NO_REQUEUE_BY_EXIT: &str = "no exit code requeues a job";

const SELECT_PARAMETERS: Words = Words {
    accepted: "CR_CPU CR_CPU_Memory CR_Core CR_Core_Memory CR_Memory CR_LLN CR_CORE_DEFAULT_DIST_BLOCK \
        CR_Pack_Nodes NONE",
    left_out: "CR_Socket CR_Socket_Memory CR_Board CR_Board_Memory CR_ONE_TASK_PER_CORE CR_NO_DIST_TOPO_BLOCK \
        ENFORCE_BINDING_GRES ONE_TASK_PER_SHARING_GRES LL_SHARED_GRES MULTIPLE_SHARING_GRES_PJ OTHER_CONS_RES \
        OTHER_CONS_TRES NHC_NO NHC_NO_STEPS NHC_ABSOLUTELY_NO",
};

const PRIORITY_FLAGS: Words = Words {
    accepted: "ACCRUE_ALWAYS FAIR_TREE MAX_TRES NO_NORMAL_ALL NO_NORMAL_ASSOC NO_NORMAL_PART NO_NORMAL_QOS \
        NO_NORMAL_TRES SMALL_RELATIVE_TO_TIME CALCULATE_RUNNING",
    left_out: "DEPTH_OBLIVIOUS NO_FAIR_TREE INCR_ONLY MAX_TRES_GRES TICKET_BASED",
};

const ENFORCEMENTS: Words = Words {
    accepted: "all associations limits nojobs nosteps qos safe wckeys none 0 1 2",
    left_out: "",
};

const fn choice(accepted: &'static str, left_out: &'static str) -> Kind {
    Kind::Choice(Words { accepted, left_out })
}

pub(crate) static GLOBAL: Vocabulary = Vocabulary {
    owner: "slurm.conf",
    modelled: &[
        ("AccountingStorageEnforce", Kind::Flags(ENFORCEMENTS)),
        ("AuthInfo", Kind::Text),
        ("DefCpuPerGPU", ANY_WHOLE),
        ("DefMemPerCPU", Kind::Memory),
        ("DefMemPerGPU", Kind::Memory),
        ("DefMemPerNode", Kind::Memory),
        (
            "DependencyParameters",
            Kind::Flags(Words {
                accepted: "kill_invalid_depend disable_remote_singleton max_depend_depth",
                left_out: "",
            }),
        ),
        ("JobRequeue", Kind::Whole(0, 1)),
        ("MaxMemPerCPU", Kind::Memory),
        ("PreemptMode", PREEMPT_MODE),
        ("PreemptType", choice("preempt/none preempt/partition_prio preempt/qos", "")),
        ("PriorityCalcPeriod", Kind::Time),
        ("PriorityDecayHalfLife", Kind::Time),
        ("PriorityFavorSmall", Kind::YesOrNo),
        ("PriorityFlags", Kind::Flags(PRIORITY_FLAGS)),
        ("PriorityMaxAge", Kind::Time),
        ("PriorityType", choice("priority/basic priority/multifactor", "")),
        ("PriorityWeightAge", ANY_WHOLE),
        ("PriorityWeightAssoc", ANY_WHOLE),
        ("PriorityWeightFairshare", ANY_WHOLE),
        ("PriorityWeightJobSize", ANY_WHOLE),
        ("PriorityWeightPartition", ANY_WHOLE),
        ("PriorityWeightQOS", ANY_WHOLE),
        ("PriorityWeightTRES", Kind::TresWeights),
        ("SchedulerParameters", Kind::SchedulerOptions),
        ("SchedulerType", choice("sched/backfill sched/builtin", "sched/hold")),
        (
            "SelectType",
            choice(
                "select/cons_tres select/cons_res select/linear",
                "select/cray_aries select/cray",
            ),
        ),
        ("SelectTypeParameters", Kind::Flags(SELECT_PARAMETERS)),
        // Only `scontrol show config` has this key, but an edit may set it.
        ("SLURM_VERSION", Kind::Version),
    ],
    left_out: &[
        ("BurstBufferType", "no job waits for a burst buffer"),
        ("CliFilterPlugins", JOBS_ARE_GIVEN),
        ("CompleteWait", "a job's nodes are free as soon as it ends"),
        ("Epilog", SCRIPTS_TAKE_NO_TIME),
        ("EpilogSlurmctld", SCRIPTS_TAKE_NO_TIME),
        ("FederationParameters", "the cluster stands alone"),
        ("JobSubmitPlugins", JOBS_ARE_GIVEN),
        ("Licenses", NO_LICENCES),
        ("MaxMemPerNode", "a job may take all of a node's memory"),
        ("MCSPlugin", "any jobs may share a node"),
        ("NodeFeaturesPlugins", "a node's features never change"),
        ("OverTimeLimit", RUN_TIMES_ARE_GIVEN),
        ("PowerPlugin", "power is not capped"),
        ("PreemptExemptTime", PREEMPTED_AT_ONCE),
        ("PreemptParameters", "jobs are preempted in Slurm's default order"),
        ("PrioritySiteFactorPlugin", "priorities have no site factor"),
        ("PriorityUsageResetPeriod", "usage is never reset"),
        ("Prolog", SCRIPTS_TAKE_NO_TIME),
        ("PrologSlurmctld", SCRIPTS_TAKE_NO_TIME),
        ("RequeueExit", NO_REQUEUE_BY_EXIT),
        ("RequeueExitHold", NO_REQUEUE_BY_EXIT),
        ("ResvOverRun", RUN_TIMES_ARE_GIVEN),
        ("SuspendTime", NODES_STAY_ON),
        ("TopologyPlugin", NO_SWITCHES),
    ],
    harmless: GLOBAL_KEYS,
    aliases: &[("SlurmVersion", "SLURM_VERSION")],
};
