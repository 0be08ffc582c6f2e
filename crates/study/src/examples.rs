use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Example;

pub fn example(example: Example) -> Scenario {
    let text = match example {
        Example::ThreeSites => include_str!("../scenarios/three-sites.toml"),
        Example::OneCluster => include_str!("../scenarios/one-cluster.toml"),
        Example::Fluctuation => include_str!("../scenarios/fluctuation.toml"),
        Example::Batch => include_str!("../scenarios/batch.toml"),
        Example::SmallBatch => include_str!("../scenarios/small-batch.toml"),
        Example::Outages => include_str!("../scenarios/outages.toml"),
        Example::Testbed => include_str!("../scenarios/testbed.toml"),
        Example::SmallMarket => include_str!("../scenarios/small-market.toml"),
        Example::Ring => include_str!("../scenarios/ring.toml"),
        Example::Hierarchy => include_str!("../scenarios/hierarchy.toml"),
        Example::Typed => include_str!("../scenarios/typed.toml"),
        Example::WhatIf => include_str!("../scenarios/what-if.toml"),
        Example::Replicas => include_str!("../scenarios/replicas.toml"),
        Example::SmallWorkflow => include_str!("../scenarios/small-workflow.toml"),
    };
    scenario_toml::read(text.as_bytes()).expect("a test reads every example")
}
