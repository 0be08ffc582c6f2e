//! Describes the search for a batch's allocation, and the calibration of its genetic algorithm.

mod check;

use gridloom_base::Better;

use super::{Command, Example, Model, Role, Tab, Variants, grid};
use crate::report::Gauge;
use crate::scenario::{Crossover, InputKind, LOGS_KEY, Mutation};
use crate::{Metric, MetricScope, Named};

const TAB: Tab = Tab { label: "Optimise", slug: "optimize", first_example: Example::Front };
const SECTIONS: &[&str] = &["optimize", "workload", "grid", "slowdown_bound", LOGS_KEY];
const EVALUATIONS: Gauge = Gauge::of_count("evaluations", "Evaluations", Better::Lower);
const KNOWLEDGE: &str = "optimize.knows=estimates, actual";

const ROLES: &[(&str, Role)] = &[
    ("optimize.method", Role::Policy),
    ("optimize.evaluations", Role::Policy),
    ("optimize.chains", Role::Policy),
    ("optimize.genetic", Role::Policy),
    ("optimize.knows", Role::Demand),
    // The weights change the metric, so they are not a policy.
    ("optimize.weights", Role::Demand),
];

pub(super) static MODEL: Model = Model {
    main_command: Command::Optimize,
    input: InputKind::Trace,
    tab: TAB,
    manual: "optimize.md",
    check: check::check,
    sections: SECTIONS,
    strategies_key: None,
    variants: Variants::Together,
    gauges,
    usual_metrics: &["owa"],
    suggestions: |_| {
        vec!["optimize.evaluations=100, 300, 1000", KNOWLEDGE, "optimize.method=search, calib-ga"]
    },
    roles: ROLES,
    reads_setting: grid::reads_setting,
};

pub(super) static CALIBRATION: Model = Model {
    main_command: Command::Calibrate,
    input: InputKind::Trace,
    tab: TAB,
    manual: "optimize.md#calibration",
    check: check::check,
    sections: SECTIONS,
    strategies_key: None,
    variants: Variants::OwnRuns(pairs_of_operators),
    gauges: || {
        vec![
            Gauge::of_metric(Metric::Makespan),
            Gauge::of_metric(Metric::MeanTurnaround),
            EVALUATIONS,
        ]
    },
    usual_metrics: &["makespan", "mean_turnaround"],
    suggestions: |_| vec![KNOWLEDGE, "optimize.genetic.population=20, 50"],
    roles: ROLES,
    reads_setting: |_, _| Ok(true),
};

fn gauges() -> Vec<Gauge> {
    let mut gauges = grid::gauges();
    gauges.extend(Metric::with_scope(MetricScope::WithOptimiser).map(Gauge::of_metric));
    gauges.push(EVALUATIONS);
    gauges
}

fn pairs_of_operators() -> Vec<String> {
    let mut names = Vec::new();
    for crossover in Crossover::ALL {
        for mutation in Mutation::ALL {
            names.push(format!("{crossover}+{mutation}"));
        }
    }
    names
}
