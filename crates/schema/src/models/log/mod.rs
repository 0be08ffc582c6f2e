//! Describes the analysis of a log, which simulates nothing.

use super::{Command, Example, Model, Tab, Variants, grid};
use crate::Scenario;
use crate::scenario::{Check, InputKind, LOGS_KEY};

pub(super) static MODEL: Model = Model {
    main_command: Command::Analyse,
    input: InputKind::Trace,
    tab: Tab { label: "Log", slug: "log", first_example: Example::SlurmLog },
    manual: "log.md",
    check,
    sections: &["workload", "grid.sites", "grid.energy", "slowdown_bound", LOGS_KEY],
    strategies_key: None,
    variants: Variants::Together,
    gauges: grid::gauges,
    usual_metrics: grid::USUAL_METRICS,
    suggestions: |_| {
        vec!["workload.filter.min_width=1, 4, 16", "workload.arrival=eligible, submit"]
    },
    roles: &[],
    reads_setting: grid::reads_setting,
};

fn check(check: &mut Check, scenario: &Scenario) {
    check.jobs_on_sites(scenario);
    check.nothing_that_only_simulate_has(scenario);
    check.no_outages(scenario);
    check.keeps_recorded_times("workload", scenario);
}
