//! Describes the model of schedulers that forward jobs to each other.

mod check;

use gridloom_base::Better;

use super::{Command, Example, Model, Role, Tab, Variants, grid};
use crate::report::Gauge;
use crate::scenario::{InputKind, LOGS_KEY};

pub(super) static MODEL: Model = Model {
    main_command: Command::Federate,
    input: InputKind::Trace,
    tab: Tab { label: "Federation", slug: "federation", first_example: Example::Ring },
    manual: "federation.md",
    check: check::check,
    sections: &[
        "federation",
        "workload",
        "grid",
        "formulas",
        "policies",
        "slowdown_bound",
        LOGS_KEY,
    ],
    strategies_key: Some("federation.forward"),
    variants: Variants::Together,
    gauges,
    usual_metrics: grid::USUAL_METRICS,
    suggestions: |_| {
        vec![
            grid::RISING_LOAD,
            "federation.delay=0, 1min, 10min",
            "federation.topology=ring, tree, mesh",
            "federation.local=FCFS, EASY, SJBF",
        ]
    },
    roles: &[
        ("federation.forward", Role::Policy),
        ("federation.central", Role::Policy),
        ("federation.local", Role::Policy),
        ("federation.radius", Role::Policy),
        ("federation.max_forwards", Role::Policy),
        ("federation.entry", Role::Demand),
        ("federation.priority_levels", Role::Demand),
    ],
    reads_setting: grid::reads_setting,
};

fn gauges() -> Vec<Gauge> {
    let mut gauges = grid::gauges();
    gauges.push(Gauge::of_count("forwarded_jobs", "Forwarded jobs", Better::Lower));
    gauges.push(Gauge::of_count("hops", "Hops", Better::Lower));
    gauges
}
