//! Describes the replay of a cluster that Slurm schedules.

use super::{Command, Example, Model, Role, Tab, Variants, grid};
use crate::limits::{MAX_EDITS, MAX_LOGS, MAX_REPEATS, MAX_WHAT_IFS};
use crate::report::Gauge;
use crate::scenario::{Check, Cluster, InputKind};
use crate::{Metric, MetricScope, Scenario};

const MAX_SHAKE_SECONDS: f64 = 604_800.0;

pub(super) static MODEL: Model = Model {
    main_command: Command::Cluster,
    input: InputKind::Cluster,
    tab: Tab { label: "Cluster", slug: "cluster", first_example: Example::Cluster },
    manual: "cluster.md",
    check,
    sections: &[
        "cluster",
        "workload.load",
        "workload.shake",
        "workload.columns",
        "workload.zone",
        "grid.energy",
        "slowdown_bound",
    ],
    strategies_key: None,
    variants: Variants::Together,
    gauges,
    usual_metrics: &["mean_wait", "p95_wait", "mean_bounded_slowdown"],
    suggestions: |_| {
        vec![
            "PriorityWeightFairshare=0, 1000, 10000, 100000",
            "PriorityWeightAge=0, 1000, 10000, 100000",
            "bf_max_job_test=5, 50, 500",
            grid::RISING_LOAD,
        ]
    },
    roles: &[("cluster.what_if", Role::Policy), ("cluster.files", Role::Jobs)],
    reads_setting: |_, _| Ok(true),
};

/// A replay has the grid's figures, less those that only outages and a limit on wall time give.
fn gauges() -> Vec<Gauge> {
    let mut gauges = grid::gauges();
    gauges.retain(|gauge| match gauge.key.parse::<Metric>() {
        Ok(metric) => matches!(metric.scope(), MetricScope::EveryRun | MetricScope::WithWatts),
        Err(_) => true,
    });
    gauges
}

fn check(check: &mut Check, scenario: &Scenario) {
    let Scenario { cluster, workload, slowdown_bound, .. } = scenario;
    check.energy(scenario, 1);
    check.slowdown_bound(*slowdown_bound);
    let names_other_jobs =
        !workload.traces.is_empty() || workload.table.is_some() || workload.generator.is_some();
    check.require(
        !names_other_jobs,
        "workload",
        "A cluster takes its jobs from a dump of sacct. List that in cluster.files.",
    );
    check.within("workload.load", "The load factor", workload.load, 0.01, 1e6);
    let shake = workload.shake.unwrap_or_default().secs();
    check.within("workload.shake", "The shake, in seconds,", shake, 0.0, MAX_SHAKE_SECONDS);
    let lists = [
        ("cluster.files", "The number of files", cluster.files.len(), MAX_LOGS),
        ("cluster.set", "The number of edits", cluster.set.len(), MAX_EDITS),
        ("cluster.what_if", "The number of what-ifs", cluster.what_if.len(), MAX_WHAT_IFS),
    ];
    for (setting, what, count, most) in lists {
        check.within(setting, what, count as f64, 0.0, most as f64);
    }
    for (index, what_if) in cluster.what_if.iter().enumerate() {
        let edits = Cluster::edits_of(what_if).count() as f64;
        let setting = format!("cluster.what_if[{index}]");
        check.within(&setting, "The number of a what-if's edits", edits, 1.0, MAX_EDITS as f64);
    }
    if let Some(repeats) = cluster.repeats {
        let what = "The number of repeats";
        check.within("cluster.repeats", what, repeats.into(), 1.0, MAX_REPEATS.into());
    }
    if let Some(samples) = cluster.forecast.as_ref().and_then(|forecast| forecast.samples) {
        let what = "The number of futures";
        check.within("cluster.forecast.samples", what, samples.into(), 10.0, MAX_REPEATS.into());
    }
}
