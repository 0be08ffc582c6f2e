//! How Slurm orders jobs, looks for room, and preempts.

use gridloom_base::Time;

const MINUTE: i64 = 60;
const DAY: i64 = 86_400;

/// `PriorityType`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Priority {
    /// Jobs are taken in order of submission.
    #[default]
    Basic,
    Multifactor(Multifactor),
}

/// The `Priority…` settings of `priority/multifactor`.
#[derive(Clone, Debug, PartialEq)]
pub struct Multifactor {
    pub weight_age: u32,
    pub weight_association: u32,
    pub weight_fair_share: u32,
    pub weight_job_size: u32,
    pub weight_partition: u32,
    pub weight_qos: u32,
    pub weight_tres: TresWeights,
    pub calc_period: Time,
    /// With a half-life of zero, usage never fades.
    pub decay_half_life: Time,
    pub max_age: Time,
    pub favors_small: bool,
    /// The flag `ACCRUE_ALWAYS`: age counts from submission, and not from eligibility.
    pub accrues_always: bool,
    /// The flag `MAX_TRES`: a job is billed for its dearest resource, and not for their sum.
    pub bills_largest_tres: bool,
    /// The flag `SMALL_RELATIVE_TO_TIME`: the size is divided by the time limit.
    pub is_size_relative_to_time: bool,
    /// The `NO_NORMAL_…` flags turn these off.
    pub normalizes_association: bool,
    pub normalizes_partition: bool,
    pub normalizes_qos: bool,
    pub normalizes_tres: bool,
}

impl Default for Multifactor {
    fn default() -> Self {
        Self {
            weight_age: 0,
            weight_association: 0,
            weight_fair_share: 0,
            weight_job_size: 0,
            weight_partition: 0,
            weight_qos: 0,
            weight_tres: TresWeights::default(),
            calc_period: Time::from_secs(5 * MINUTE),
            decay_half_life: Time::from_secs(7 * DAY),
            max_age: Time::from_secs(7 * DAY),
            favors_small: false,
            accrues_always: false,
            bills_largest_tres: false,
            is_size_relative_to_time: false,
            normalizes_association: true,
            normalizes_partition: true,
            normalizes_qos: true,
            normalizes_tres: true,
        }
    }
}

/// `PriorityWeightTRES`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TresWeights {
    pub cpu: f64,
    pub memory_mib: f64,
    pub node: f64,
    pub gpu: f64,
}

/// `SchedulerType` and `SchedulerParameters`, under Slurm's names. A limit of `None` is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchedulerParameters {
    /// Whether `SchedulerType` is `sched/backfill`, and `bf_interval` is not -1.
    pub backfills: bool,
    /// The option `defer`: a submission does not call the main loop.
    pub defers: bool,
    pub batch_sched_delay: Time,
    pub sched_interval: Time,
    pub default_queue_depth: u32,
    pub partition_job_depth: Option<u32>,
    pub bf_interval: Time,
    pub bf_resolution: Time,
    pub bf_window: Time,
    pub bf_max_job_test: u32,
    /// The most slices of time that a plan may have. With `None`, that is `bf_max_job_test`.
    pub bf_node_space_size: Option<u32>,
    pub bf_max_job_start: Option<u32>,
    pub bf_max_job_user: Option<u32>,
    pub bf_max_job_user_part: Option<u32>,
    pub bf_max_job_part: Option<u32>,
    pub bf_max_job_assoc: Option<u32>,
    pub bf_max_job_array_resv: u32,
    /// A job of a lower priority, or a younger one, may start by backfill but gets no plan.
    pub bf_min_prio_reserve: u32,
    pub bf_min_age_reserve: Time,
    /// Version 22.05 rounds the end of a plan down to `bf_resolution`, and 26.05 rounds it up.
    pub rounds_plan_ends_up: bool,
    /// `kill_invalid_depend`: a job whose dependency has failed is cancelled.
    pub kills_invalid_dependents: bool,
    /// A requeued job is held for this long, which is the `cred_expire` of `AuthInfo`.
    pub requeue_delay: Time,
}

impl Default for SchedulerParameters {
    fn default() -> Self {
        Self {
            backfills: true,
            defers: false,
            batch_sched_delay: Time::from_secs(3),
            sched_interval: Time::from_secs(MINUTE),
            default_queue_depth: 100,
            partition_job_depth: None,
            bf_interval: Time::from_secs(30),
            bf_resolution: Time::from_secs(MINUTE),
            bf_window: Time::from_secs(DAY),
            bf_max_job_test: 500,
            bf_node_space_size: None,
            bf_max_job_start: None,
            bf_max_job_user: None,
            bf_max_job_user_part: None,
            bf_max_job_part: None,
            bf_max_job_assoc: None,
            bf_max_job_array_resv: 20,
            bf_min_prio_reserve: 0,
            bf_min_age_reserve: Time::ZERO,
            rounds_plan_ends_up: false,
            kills_invalid_dependents: false,
            requeue_delay: Time::from_secs(2 * MINUTE),
        }
    }
}

/// `SelectType` and `SelectTypeParameters`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// This is false for `select/linear`, which gives every job whole nodes.
    pub shares_nodes: bool,
    /// Whether memory is a consumable resource, as with `CR_Core_Memory`.
    pub counts_memory: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self { shares_nodes: true, counts_memory: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PreemptType {
    #[default]
    None,
    /// `preempt/partition_prio`: a job may preempt those in partitions of a lower tier.
    PartitionTier,
    /// `preempt/qos`: a job may preempt those that its QOS lists.
    Qos,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PreemptMode {
    #[default]
    Off,
    Cancel,
    /// The job runs again from its beginning. One that may not be requeued is cancelled.
    Requeue,
}
