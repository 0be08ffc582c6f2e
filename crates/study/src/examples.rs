use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Example, Paper};

pub fn example(example: Example) -> Scenario {
    let text = match example {
        Example::ThreeSites => return Scenario::first(),
        Example::Estimates => include_str!("../scenarios/estimates.toml"),
        Example::Genetic => include_str!("../scenarios/genetic.toml"),
        Example::OneCluster => include_str!("../scenarios/one-cluster.toml"),
        Example::Fluctuation => include_str!("../scenarios/fluctuation.toml"),
        Example::Batch => include_str!("../scenarios/batch.toml"),
        Example::SmallBatch => include_str!("../scenarios/small-batch.toml"),
        Example::Outages => include_str!("../scenarios/outages.toml"),
        Example::Testbed => include_str!("../scenarios/testbed.toml"),
        Example::SmallMarket => include_str!("../scenarios/small-market.toml"),
        Example::Ring => include_str!("../scenarios/ring.toml"),
        Example::Hierarchy => include_str!("../scenarios/hierarchy.toml"),
        Example::Sweep => include_str!("../scenarios/sweep.toml"),
        Example::Typed => include_str!("../scenarios/typed.toml"),
        Example::WhatIf => include_str!("../scenarios/what-if.toml"),
        Example::Replicas => include_str!("../scenarios/replicas.toml"),
        Example::SmallWorkflow => include_str!("../scenarios/small-workflow.toml"),
    };
    scenario_toml::read(text.as_bytes()).expect("a test reads every example")
}

pub fn paper(paper: Paper) -> Scenario {
    let text = match paper {
        Paper::Ramirez => include_str!("../scenarios/papers/ramirez.toml"),
        Paper::Yaurima => include_str!("../scenarios/papers/yaurima.toml"),
        Paper::He => include_str!("../scenarios/papers/he.toml"),
        Paper::Yu => include_str!("../scenarios/papers/yu.toml"),
        Paper::Lisitskaya => include_str!("../scenarios/papers/lisitskaya.toml"),
    };
    scenario_toml::read(text.as_bytes()).expect("a test reads every study")
}
