//! What each setting is to a comparison: a choice of policy, or one of the conditions that policies meet.

use gridloom_schema::scenario::{Command, Forwarding, MarketStrategy, WorkflowStrategy};
use gridloom_schema::{Broker, RunName, Scheduler};

/// A sweep compares the first of these that it varies, and holds the later ones equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// How a scheduler decides.
    Policy,
    /// The machines and the links between them.
    Platform,
    /// What is asked for the jobs, and what is known of them.
    Demand,
    /// Which jobs there are.
    Jobs,
}

const POLICY_KEYS: &[&str] = &[
    "strategies",
    "what_if",
    "formulas",
    "grid.user_limit",
    "optimize.method",
    "optimize.evaluations",
    "optimize.genetic",
    "workflow.strategies",
    "workflow.starts",
    "workflow.prune",
    "workflow.effort",
    "workflow.genetic",
    "market.strategies",
    "market.count_queue",
    "federation.forward",
    "federation.central",
    "federation.radius",
    "federation.max_forwards",
];

/// A rule that kills jobs changes the work, and the weights change the metric, so neither is a policy.
const DEMAND_KEYS: &[&str] = &[
    "workload.load",
    "workload.shake",
    "workload.estimates",
    "workload.fluctuation",
    "grid.offline",
    "grid.overrun",
    "grid.wall_limit",
    "optimize.knows",
    "optimize.weights",
    "workflow.reliability",
    "workflow.faults",
    "market.deadline",
    "market.budget",
    "federation.entry",
    "federation.priority_levels",
];

const JOB_KEYS: &[&str] = &[
    "seed",
    "logs",
    "workload",
    "workflow.file",
    "workflow.generator",
    "market.file",
    "market.tasks",
    "market.generator",
];

/// Whether `key` is one of `paths`, or a part of one.
fn is_under(key: &str, paths: &[&str]) -> bool {
    let mut rests = paths.iter().filter_map(|path| key.strip_prefix(path));
    rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Policy, Self::Platform, Self::Demand, Self::Jobs];

    pub fn of(key: &str) -> Self {
        if is_under(key, POLICY_KEYS) {
            Self::Policy
        } else if is_under(key, DEMAND_KEYS) {
            Self::Demand
        } else if is_under(key, JOB_KEYS) {
            Self::Jobs
        } else {
            Self::Platform
        }
    }
}

/// Whether two runs that bear the name `strategy` can differ by the setting `key`. FCFS is the same policy
/// under every formula, so it must take one place in a ranking and not one for each.
pub(super) fn depends_on(command: Command, strategy: &str, key: &str) -> bool {
    if Role::of(key) != Role::Policy {
        return true;
    }
    let known = match command {
        Command::Simulate | Command::Federate | Command::Optimize => {
            strategy.parse().map(|name| grid_run_depends_on(name, key))
        }
        Command::Workflow | Command::Tradeoff => strategy.parse().map(|name| match name {
            WorkflowStrategy::Assured => is_under(key, &["workflow.effort"]),
            WorkflowStrategy::Ramd => is_under(key, &["workflow.prune", "workflow.genetic"]),
            WorkflowStrategy::Exact => is_under(key, &["workflow.starts"]),
            _ => false,
        }),
        Command::Market | Command::Heatmap => strategy.parse().map(|name: MarketStrategy| {
            name == MarketStrategy::Utility && key == "market.count_queue"
        }),
        Command::Calibrate => Ok(true),
    };
    known.unwrap_or(true)
}

fn grid_run_depends_on(name: RunName, key: &str) -> bool {
    if is_under(key, &["grid.user_limit"]) {
        return true;
    }
    match name {
        RunName::WhatIf(_) => !is_under(key, &["what_if"]),
        RunName::Brokered(strategy) if key == "formulas.score" => {
            strategy.broker() == Broker::Formula
        }
        RunName::Brokered(strategy) => strategy.orders_by_formula() && is_under(key, &["formulas"]),
        RunName::Federated(Forwarding::None) => false,
        RunName::Federated(_) => is_under(key, &["federation.radius", "federation.max_forwards"]),
        RunName::Other(Scheduler::Search) => key == "optimize.evaluations",
        RunName::Other(_) => is_under(key, &["optimize.evaluations", "optimize.genetic"]),
    }
}
