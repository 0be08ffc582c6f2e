//! The options of `SchedulerParameters`, such as `bf_window=2880`.

use std::ops::RangeInclusive;

use gridloom_base::text::{count, did_you_mean};

use super::settings::{is_among, items, quoted};

const ANY: RangeInclusive<i64> = 0..=u32::MAX as i64;

/// The options with numbers that the model follows, and the values that Slurm takes for them.
const NUMBERS: [(&str, RangeInclusive<i64>); 18] = [
    ("batch_sched_delay", ANY),
    ("bf_interval", 1..=10_800),
    ("bf_max_job_array_resv", 0..=1_000),
    ("bf_max_job_assoc", ANY),
    ("bf_max_job_part", ANY),
    ("bf_max_job_start", 0..=10_000),
    ("bf_max_job_test", 1..=1_000_000),
    ("bf_max_job_user", ANY),
    ("bf_max_job_user_part", ANY),
    ("bf_min_age_reserve", 0..=2_592_000),
    ("bf_min_prio_reserve", ANY),
    ("bf_node_space_size", 2..=2_000_000),
    ("bf_resolution", 1..=3_600),
    ("bf_window", 1..=43_200),
    ("default_queue_depth", ANY),
    ("partition_job_depth", ANY),
    ("requeue_delay", ANY),
    ("sched_interval", 1..=u32::MAX as i64),
];
const SWITCHES: &str = "defer defer_batch kill_invalid_depend";
/// Most of these bound the time that a pass takes, and a pass of the model takes none.
const HARMLESS: &str = "\
    allow_zero_lic bb_array_stage_cnt bf_continue bf_max_time bf_yield_interval bf_yield_rpc_cnt bf_yield_sleep \
    build_queue_timeout correspond_after_task_cnt delay_boot disable_hetjob_steps disable_job_shrink \
    disable_user_top enable_hetjob_steps enable_job_state_cache enable_user_top extra_constraints \
    ignore_constraint_validation Ignore_NUMA ignore_prefer_validation max_array_tasks max_depend_depth max_rpc_cnt \
    max_sched_time max_script_size max_submit_line_size max_switch_wait no_backup_scheduling no_env_cache \
    nohold_on_prolog_fail permit_job_expansion requeue_on_resume_failure requeue_setup_env_fail salloc_wait_nodes \
    sbatch_wait_nodes spec_cores_first step_retry_count step_retry_time time_min_as_soft_limit whole_hetjob";
const LEFT_OUT: &str = "assoc_limit_continue assoc_limit_stop bf_allow_magnetic_slot bf_busy_nodes \
    bf_hetjob_immediate bf_hetjob_prio bf_job_part_count_reserve bf_licenses \
    bf_one_resv_per_job bf_running_job_reserve bf_topopt_enable bf_topopt_iterations bf_window_linear \
    multiple_sharing_gres_pj pack_serial_at_end preempt_reorder_count preempt_strict_order \
    preempt_youngest_first reduce_completing_frag sched_max_job_start sched_min_interval";

fn split(option: &str) -> (&str, Option<&str>) {
    match option.split_once('=') {
        Some((name, value)) => (name, Some(value)),
        None => (option, None),
    }
}

fn range_of(name: &str) -> Option<&'static RangeInclusive<i64>> {
    let all: &'static [_] = &NUMBERS;
    all.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, range)| range)
}

/// `bf_interval=-1` turns backfill off.
fn is_in_range(name: &str, number: i64) -> bool {
    let is_off = number == -1 && name.eq_ignore_ascii_case("bf_interval");
    is_off || range_of(name).is_some_and(|range| range.contains(&number))
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    let others = [SWITCHES, HARMLESS, LEFT_OUT].into_iter().flat_map(str::split_whitespace);
    NUMBERS.into_iter().map(|(name, _)| name).chain(others)
}

pub(crate) fn is_option(name: &str) -> bool {
    names().any(|known| known.eq_ignore_ascii_case(name))
}

/// Fails if an option that the model follows has something else than a number.
pub(super) fn check_numbers(list: &str) -> Result<(), String> {
    for (name, value) in items(list).map(split).filter(|(name, _)| range_of(name).is_some()) {
        let value = value.unwrap_or_default();
        if value.parse::<i64>().is_err() {
            return Err(format!("{name} needs a whole number, and has {}.", quoted(value)));
        }
    }
    Ok(())
}

/// Slurm passes over an option that it does not know, or that is out of range, so those are left out too.
pub(super) fn left_out(list: &str) -> Vec<&str> {
    let is_left_out =
        |option: &&str| complaint(option).is_some() || is_among(split(option).0, LEFT_OUT);
    items(list).filter(is_left_out).collect()
}

/// A sentence on why Slurm would pass over an option.
pub(crate) fn complaint(option: &str) -> Option<String> {
    let (name, value) = split(option);
    if !is_option(name) {
        return Some(format!(
            "{} is not a known option.{}",
            quoted(name),
            did_you_mean(name, names())
        ));
    }
    let range = range_of(name)?;
    if value.and_then(|value| value.parse().ok()).is_some_and(|number| is_in_range(name, number)) {
        return None;
    }
    let most = count(*range.end() as u64);
    Some(format!("{name} needs a whole number from {} to {most}.", range.start()))
}

/// The number that a list gives an option, if Slurm would take it.
pub(super) fn number(list: &str, name: &str) -> Option<i64> {
    let (_, value) = items(list).map(split).find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    value?.parse().ok().filter(|&number| is_in_range(name, number))
}

/// An edit of one option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OptionChange {
    pub name: &'static str,
    /// The option as it stands in the list. With `None`, it is taken out.
    text: Option<String>,
}

impl OptionChange {
    /// Reads `bf_window=2880`, `defer` or `defer=no`. A number of -1 takes an option out, except `bf_interval`.
    pub fn read(typed_name: &str, value: Option<&str>) -> Result<Self, String> {
        let name = names().find(|known| known.eq_ignore_ascii_case(typed_name)).unwrap_or_default();
        let is_number = range_of(name).is_some();
        let is_removal = match value {
            Some("-1") => name != "bf_interval",
            Some(value) => value.is_empty() || (!is_number && is_among(value, "no false off 0")),
            None => false,
        };
        if is_removal && !is_among(name, HARMLESS) {
            return Ok(Self { name, text: None });
        }
        if is_number {
            let text = format!("{name}={}", value.unwrap_or_default());
            return complaint(&text).map_or(Ok(Self { name, text: Some(text) }), Err);
        }
        if !is_among(name, SWITCHES) {
            return Err(format!("{name} is not modelled, so a change to it would show no effect."));
        }
        if value.is_some_and(|value| !is_among(value, "yes true on 1")) {
            return Err(format!("{name} takes no value but yes or no."));
        }
        Ok(Self { name, text: Some(name.into()) })
    }

    /// The list with this change, and with its other options in their places.
    pub fn applied_to(&self, list: &str) -> String {
        let mut options = Vec::new();
        let mut new = self.text.as_deref();
        for option in items(list) {
            if split(option).0.eq_ignore_ascii_case(self.name) {
                options.extend(new.take());
            } else {
                options.push(option);
            }
        }
        options.extend(new);
        options.join(",")
    }
}
