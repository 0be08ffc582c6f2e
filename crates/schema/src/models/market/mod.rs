//! Describes the model of a bag of tasks within a deadline and a budget.

mod check;

use gridloom_base::Better;

use super::{Command, Example, Model, Role, Tab, Variants};
use crate::report::{Gauge, MarketRun};
use crate::scenario::{InputKind, MarketStrategy};

pub(super) static MODEL: Model = Model {
    main_command: Command::Market,
    input: InputKind::Tasks,
    tab: Tab { label: "Market", slug: "market", first_example: Example::Testbed },
    manual: "market.md",
    check: |check, scenario| check.market(&scenario.market),
    sections: &["market"],
    strategies_key: Some("market.strategies"),
    variants: Variants::Together,
    gauges,
    usual_metrics: &["completed"],
    suggestions: |_| {
        vec!["market.budget=5000 to 19000 by 2000", "market.deadline=100 to 3100 by 500"]
    },
    roles: &[
        ("market.strategies", Role::Policy),
        ("market.count_queue", Role::Policy),
        ("market.deadline", Role::Demand),
        ("market.budget", Role::Demand),
        ("market.file", Role::Jobs),
        ("market.tasks", Role::Jobs),
        ("market.generator", Role::Jobs),
    ],
    reads_setting,
};

fn gauges() -> Vec<Gauge> {
    let mut gauges: Vec<Gauge> = MarketRun::COLUMNS.iter().map(Gauge::of_column).collect();
    gauges.push(Gauge::of_count("bound", "Bound", Better::Higher));
    gauges
}

fn reads_setting(strategy: &str, key: &str) -> Result<bool, String> {
    let strategy: MarketStrategy = strategy.parse()?;
    Ok(strategy == MarketStrategy::Utility && key == "market.count_queue")
}
