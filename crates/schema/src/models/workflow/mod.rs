//! Describes the model of replicated task graphs on hardware that fails.

mod check;

use super::descriptor::is_under;
use super::{Command, Example, Model, Role, Tab, Variants};
use crate::Scenario;
use crate::report::{Gauge, WorkflowRun};
use crate::scenario::{InputKind, WorkflowStrategy};

pub(super) static MODEL: Model = Model {
    main_command: Command::Workflow,
    input: InputKind::Workflow,
    tab: Tab { label: "Workflow", slug: "workflow", first_example: Example::Replicas },
    manual: "workflow.md",
    check: |check, scenario| check.workflow(&scenario.workflow),
    sections: &["workflow"],
    strategies_key: Some("workflow.strategies"),
    variants: Variants::EachStrategy(strategies),
    gauges: || WorkflowRun::COLUMNS.iter().map(Gauge::of_column).collect(),
    usual_metrics: &["makespan", "simulated"],
    suggestions: |_| {
        vec![
            "workflow.reliability=0.8, 0.9, 0.99",
            "workflow.generator.tasks=20 to 60 by 20",
            "workflow.generator.ccr=0.2 to 1 by 0.4",
        ]
    },
    roles: &[
        ("workflow.strategies", Role::Policy),
        ("workflow.starts", Role::Policy),
        ("workflow.prune", Role::Policy),
        ("workflow.effort", Role::Policy),
        ("workflow.genetic", Role::Policy),
        ("workflow.reliability", Role::Demand),
        ("workflow.faults", Role::Demand),
        ("workflow.file", Role::Jobs),
        ("workflow.ccr", Role::Jobs),
        ("workflow.generator", Role::Jobs),
    ],
    reads_setting,
};

fn strategies(scenario: &Scenario) -> Vec<String> {
    scenario.workflow.strategies.iter().map(ToString::to_string).collect()
}

fn reads_setting(strategy: &str, key: &str) -> Result<bool, String> {
    Ok(match strategy.parse()? {
        WorkflowStrategy::Assured => is_under(key, &["workflow.effort"]),
        WorkflowStrategy::Ramd => is_under(key, &["workflow.prune", "workflow.genetic"]),
        WorkflowStrategy::Exact => is_under(key, &["workflow.starts"]),
        _ => false,
    })
}
