//! Describes the model of rigid jobs on a grid, with a central broker.

mod check;
mod check_energy;
mod check_policies;

pub(super) use check::site_count;

use gridloom_base::Better;

use super::descriptor::is_under;
use super::{Command, Example, Model, Role, Tab, Variants};
use crate::report::Gauge;
use crate::scenario::{Forwarding, Generator, InputKind, LOGS_KEY};
use crate::{Broker, Metric, MetricScope, Named, PolicyName, RunName, Scenario, Scheduler};

pub(super) const USUAL_METRICS: &[&str] = &["mean_wait", "mean_bounded_slowdown", "makespan"];
pub(super) const RISING_LOAD: &str = "workload.load=0.5 to 1.25 by 0.25";

pub(super) static MODEL: Model = Model {
    main_command: Command::Simulate,
    input: InputKind::Trace,
    tab: Tab { label: "Grid", slug: "grid", first_example: Example::ThreeSites },
    manual: "grid.md",
    check: check::check,
    sections: &[
        "workload",
        "grid",
        "formulas",
        "policies",
        "strategies",
        "what_if",
        "slowdown_bound",
        LOGS_KEY,
    ],
    strategies_key: Some("strategies"),
    variants: Variants::EachStrategy(independent_strategies),
    gauges,
    usual_metrics: USUAL_METRICS,
    suggestions,
    roles: &[
        ("strategies", Role::Policy),
        ("what_if", Role::Policy),
        ("formulas", Role::Policy),
        ("policies", Role::Policy),
        ("grid.user_limit", Role::Policy),
        ("grid.energy.carbon_weight", Role::Policy),
        ("workload.load", Role::Demand),
        ("workload.shake", Role::Demand),
        ("workload.estimates", Role::Demand),
        ("workload.fluctuation", Role::Demand),
        ("workload.arrival", Role::Demand),
        ("grid.offline", Role::Demand),
        // A rule that kills jobs changes the work, so it is not a policy.
        ("grid.overrun", Role::Demand),
        ("grid.wall_limit", Role::Demand),
        // The bound changes the metric, so runs under different bounds are not rivals.
        ("slowdown_bound", Role::Demand),
        ("workload", Role::Jobs),
        ("seed", Role::Jobs),
        (LOGS_KEY, Role::Jobs),
    ],
    reads_setting,
};

pub(super) fn gauges() -> Vec<Gauge> {
    let metrics = Metric::ALL.iter().filter(|metric| metric.scope() != MetricScope::WithOptimiser);
    let mut gauges: Vec<Gauge> = metrics.copied().map(Gauge::of_metric).collect();
    gauges.push(Gauge::of_count("jobs", "Jobs that ran", Better::Higher));
    gauges.push(Gauge::of_count("rejected", "Rejected jobs", Better::Lower));
    gauges
}

/// A what-if is a change to the first strategy, so a scenario that has one cannot be divided.
fn independent_strategies(scenario: &Scenario) -> Vec<String> {
    if !scenario.what_if.is_empty() {
        return Vec::new();
    }
    scenario.strategies.iter().map(ToString::to_string).collect()
}

fn suggestions(scenario: &Scenario) -> Vec<&'static str> {
    let estimates = match scenario.workload.generator {
        Some(Generator::Lublin(_)) => "workload.generator.lublin.inflation=1, 2, 5, 10",
        Some(Generator::Simple(_)) => "workload.generator.simple.inflation=1, 2, 5, 10",
        None => "workload.estimates=user, exact",
    };
    vec![
        RISING_LOAD,
        estimates,
        "grid.sites=128, 256, 512",
        "workload.fluctuation=none, 0.8:0.3",
        "grid.outages.mtbf=2d, 7d, 30d",
    ]
}

/// The optimisers and the federation report their runs beside brokered ones, so this covers theirs too.
pub(super) fn reads_setting(strategy: &str, key: &str) -> Result<bool, String> {
    if is_under(key, &["grid.user_limit"]) {
        return Ok(true);
    }
    Ok(match strategy.parse::<RunName>()? {
        RunName::Brokered(strategy) if key == "grid.energy.carbon_weight" => {
            strategy.broker() == Broker::MinCo2
        }
        RunName::Federated(_) if is_under(key, &["federation.local", "policies", "formulas"]) => {
            true
        }
        RunName::WhatIf(_) => !is_under(key, &["what_if"]),
        RunName::Brokered(strategy) if key == "formulas.score" => {
            strategy.broker() == Broker::Formula
        }
        RunName::Brokered(strategy) if is_under(key, &["policies"]) => {
            let mut own =
                [strategy.local(), strategy.planner()].into_iter().filter_map(PolicyName::own);
            own.any(|own| key.split('.').nth(1).is_none_or(|name| own.matches(name)))
        }
        RunName::Brokered(strategy) => strategy.orders_by_formula() && is_under(key, &["formulas"]),
        RunName::Federated(Forwarding::None) => false,
        RunName::Federated(_) => is_under(key, &["federation.radius", "federation.max_forwards"]),
        RunName::Other(Scheduler::Search) => key == "optimize.evaluations",
        RunName::Other(_) => is_under(key, &["optimize.evaluations", "optimize.genetic"]),
        RunName::Replay(_) => true,
    })
}
