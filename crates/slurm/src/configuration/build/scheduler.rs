//! The settings that hold for the whole cluster.

use gridloom_base::Time;
use gridloom_cluster::{
    Multifactor, PreemptMode, PreemptType, Priority, SchedulerParameters, Selection,
};

use crate::configuration::settings::Settings;
use crate::configuration::{Configuration, options, tres, value};

/// From this version on, the defaults are `priority/multifactor` and `select/cons_tres`.
const MODERN_DEFAULTS: (u32, u32) = (23, 11);
/// From this version on, backfill rounds the end of a plan up.
const ROUNDS_ENDS_UP: (u32, u32) = (26, 5);

impl Configuration {
    pub(super) fn version(&self) -> Option<(u32, u32)> {
        value::version(self.globals.text("SLURM_VERSION")?)
    }

    /// The plugin that a key such as `SelectType` names, or else the default of the version.
    pub(super) fn plugin<'a>(&'a self, key: &str, old: &'a str, modern: &'a str) -> &'a str {
        let is_old = self.version().is_some_and(|version| version < MODERN_DEFAULTS);
        self.globals.text(key).unwrap_or(if is_old { old } else { modern })
    }

    pub(super) fn priority(&self) -> Priority {
        if self.plugin("PriorityType", "priority/basic", "priority/multifactor") == "priority/basic"
        {
            return Priority::Basic;
        }
        let globals = &self.globals;
        let weight = |key| globals.number(key).unwrap_or(0);
        let has_flag = |flag| globals.lists("PriorityFlags", flag);
        let normalizes = |flag| !has_flag(flag) && !has_flag("NO_NORMAL_ALL");
        let default = Multifactor::default();
        let calc_period = globals.minutes("PriorityCalcPeriod").filter(|&time| time > Time::ZERO);
        Priority::Multifactor(Multifactor {
            weight_age: weight("PriorityWeightAge"),
            weight_association: weight("PriorityWeightAssoc"),
            weight_fair_share: weight("PriorityWeightFairshare"),
            weight_job_size: weight("PriorityWeightJobSize"),
            weight_partition: weight("PriorityWeightPartition"),
            weight_qos: weight("PriorityWeightQOS"),
            weight_tres: tres::weights(globals.text("PriorityWeightTRES").unwrap_or_default()),
            calc_period: calc_period.unwrap_or(default.calc_period),
            decay_half_life: globals
                .minutes("PriorityDecayHalfLife")
                .unwrap_or(default.decay_half_life),
            max_age: globals.minutes("PriorityMaxAge").unwrap_or(default.max_age),
            favors_small: globals.is_yes("PriorityFavorSmall"),
            accrues_always: has_flag("ACCRUE_ALWAYS"),
            bills_largest_tres: has_flag("MAX_TRES"),
            is_size_relative_to_time: has_flag("SMALL_RELATIVE_TO_TIME"),
            normalizes_association: normalizes("NO_NORMAL_ASSOC"),
            normalizes_partition: normalizes("NO_NORMAL_PART"),
            normalizes_qos: normalizes("NO_NORMAL_QOS"),
            normalizes_tres: normalizes("NO_NORMAL_TRES"),
        })
    }

    pub(super) fn scheduler_parameters(&self) -> SchedulerParameters {
        let globals = &self.globals;
        let list = globals.text("SchedulerParameters").unwrap_or_default();
        let has = |option| globals.lists("SchedulerParameters", option);
        let count =
            |name| options::number(list, name).and_then(|number| u32::try_from(number).ok());
        let limit = |name| count(name).filter(|&most| most > 0);
        let seconds = |name| count(name).map(|seconds| Time::from_secs(seconds.into()));
        let window = count("bf_window").map(|minutes| Time::from_secs(i64::from(minutes) * 60));
        let is_builtin = globals.text("SchedulerType") == Some("sched/builtin");
        let default = SchedulerParameters::default();
        SchedulerParameters {
            backfills: !is_builtin && options::number(list, "bf_interval") != Some(-1),
            defers: has("defer") || has("defer_batch"),
            batch_sched_delay: seconds("batch_sched_delay").unwrap_or(default.batch_sched_delay),
            sched_interval: seconds("sched_interval").unwrap_or(default.sched_interval),
            default_queue_depth: count("default_queue_depth")
                .unwrap_or(default.default_queue_depth),
            partition_job_depth: limit("partition_job_depth"),
            bf_interval: seconds("bf_interval").unwrap_or(default.bf_interval),
            bf_resolution: seconds("bf_resolution").unwrap_or(default.bf_resolution),
            bf_window: window.unwrap_or(default.bf_window),
            bf_max_job_test: count("bf_max_job_test").unwrap_or(default.bf_max_job_test),
            bf_max_job_start: limit("bf_max_job_start"),
            bf_max_job_user: limit("bf_max_job_user"),
            bf_max_job_user_part: limit("bf_max_job_user_part"),
            bf_max_job_part: limit("bf_max_job_part"),
            bf_max_job_assoc: limit("bf_max_job_assoc"),
            bf_max_job_array_resv: count("bf_max_job_array_resv")
                .unwrap_or(default.bf_max_job_array_resv),
            bf_node_space_size: count("bf_node_space_size"),
            bf_min_prio_reserve: count("bf_min_prio_reserve")
                .unwrap_or(default.bf_min_prio_reserve),
            bf_min_age_reserve: seconds("bf_min_age_reserve").unwrap_or(default.bf_min_age_reserve),
            rounds_plan_ends_up: self.version().is_some_and(|version| version >= ROUNDS_ENDS_UP),
            kills_invalid_dependents: has("kill_invalid_depend")
                || globals.lists("DependencyParameters", "kill_invalid_depend"),
            requeue_delay: seconds("requeue_delay")
                .or_else(|| self.credential_lifetime())
                .unwrap_or(default.requeue_delay),
        }
    }

    fn credential_lifetime(&self) -> Option<Time> {
        let mut items = self.globals.list("AuthInfo");
        let seconds: u32 =
            items.find_map(|item| item.strip_prefix("cred_expire="))?.parse().ok()?;
        Some(Time::from_secs(seconds.into()))
    }

    /// The words of `SelectTypeParameters` that say what jobs consume, such as `cr_core_memory`.
    fn consumed_resources(&self) -> Vec<String> {
        let words = self.globals.list("SelectTypeParameters").map(str::to_ascii_lowercase);
        let names_resource = |word: &String| {
            let unit = word.strip_suffix("_memory").unwrap_or(word);
            ["cr", "cr_cpu", "cr_core", "cr_socket", "cr_board"].contains(&unit)
        };
        words.filter(names_resource).collect()
    }

    pub(super) fn selection(&self) -> Selection {
        let plugin = self.plugin("SelectType", "select/linear", "select/cons_tres");
        let shares_nodes = plugin != "select/linear";
        let consumed = self.consumed_resources();
        // A plugin that shares nodes has the default `CR_Core_Memory`.
        let is_default = consumed.is_empty() && shares_nodes;
        let counts_memory = is_default || consumed.iter().any(|word| word.ends_with("_memory"));
        Selection { shares_nodes, counts_memory }
    }

    /// With `CR_CPU`, two jobs may have threads of one core.
    pub(super) fn allocates_whole_cores(&self) -> bool {
        !self.consumed_resources().iter().any(|word| word.starts_with("cr_cpu"))
    }

    pub(super) fn preempt_type(&self) -> PreemptType {
        match self.globals.text("PreemptType") {
            Some("preempt/partition_prio") => PreemptType::PartitionTier,
            Some("preempt/qos") => PreemptType::Qos,
            _ => PreemptType::None,
        }
    }

    pub(super) fn preempt_mode(&self) -> PreemptMode {
        own_preempt_mode(&self.globals).unwrap_or_default()
    }
}

/// Gives `None` where the cluster's mode holds. A job that Slurm would suspend is not preempted in the model.
pub(super) fn own_preempt_mode(settings: &Settings) -> Option<PreemptMode> {
    let has = |mode| settings.lists("PreemptMode", mode);
    if has("REQUEUE") {
        Some(PreemptMode::Requeue)
    } else if has("CANCEL") {
        Some(PreemptMode::Cancel)
    } else {
        (has("OFF") || has("SUSPEND")).then_some(PreemptMode::Off)
    }
}
