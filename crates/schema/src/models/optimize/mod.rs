//! Describes the search for a batch's allocation, and the calibration of its genetic algorithm.

mod check;

use super::{Command, Model, Role, Variants, grid};
use crate::Named;
use crate::scenario::{Crossover, InputKind, Mutation};

const KNOWLEDGE: &str = "optimize.knows=estimates, actual";

const ROLES: &[(&str, Role)] = &[
    ("optimize.method", Role::Policy),
    ("optimize.evaluations", Role::Policy),
    ("optimize.genetic", Role::Policy),
    ("optimize.knows", Role::Demand),
    // The weights change the metric, so they are not a policy.
    ("optimize.weights", Role::Demand),
];

pub(super) static MODEL: Model = Model {
    main_command: Command::Optimize,
    input: InputKind::Trace,
    check: check::check,
    strategies_key: None,
    variants: Variants::Together,
    gauges: grid::gauges,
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
    check: check::check,
    strategies_key: None,
    variants: Variants::OwnRuns(pairs_of_operators),
    gauges: grid::gauges,
    usual_metrics: &["makespan", "mean_turnaround"],
    suggestions: |_| vec![KNOWLEDGE, "optimize.genetic.population=20, 50"],
    roles: ROLES,
    reads_setting: |_, _| Ok(true),
};

fn pairs_of_operators() -> Vec<String> {
    let mut names = Vec::new();
    for crossover in Crossover::ALL {
        for mutation in Mutation::ALL {
            names.push(format!("{crossover}+{mutation}"));
        }
    }
    names
}
