//! The list of what runs each command. Each model has a folder, and is named in this file.

pub mod cluster;
pub mod federation;
pub mod grid;
pub mod log;
pub mod market;
pub mod optimize;
pub mod workflow;

use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Command, Example};

use crate::{Driver, Inputs, Outcome, Runnable, StudyError};

/// Hands `driver` the runs of the scenario's command, for a caller that does not know which that is.
/// A scenario that has a study goes to a [`crate::SweepStudy`] instead.
pub fn dispatch<D: Driver>(
    scenario: Scenario,
    inputs: &Inputs,
    driver: D,
) -> Result<D::Output<Box<dyn Outcome>>, StudyError> {
    StudyError::check(&scenario)?;
    let run = match scenario.command {
        Command::Analyse => run_boxed::<log::Analyse, D>,
        Command::Simulate => run_boxed::<grid::Simulate, D>,
        Command::Optimize => run_boxed::<optimize::Optimize, D>,
        Command::Calibrate => run_boxed::<optimize::Calibrate, D>,
        Command::Workflow => run_boxed::<workflow::ScheduleWorkflow, D>,
        Command::Tradeoff => run_boxed::<workflow::TraceTradeoff, D>,
        Command::Market => run_boxed::<market::PlanMarket, D>,
        Command::Heatmap => run_boxed::<market::MapMarket, D>,
        Command::Federate => run_boxed::<federation::Federate, D>,
        Command::Cluster => run_boxed::<cluster::ReplayCluster, D>,
    };
    run(scenario, inputs, driver)
}

fn run_boxed<C: Runnable, D: Driver>(
    scenario: Scenario,
    inputs: &Inputs,
    driver: D,
) -> Result<D::Output<Box<dyn Outcome>>, StudyError> {
    C::run(scenario, inputs, driver).map(D::boxed)
}

/// The settings of an example that comes with Gridloom.
pub fn example(example: Example) -> Scenario {
    let text = match example {
        Example::ThreeSites => return gridloom_messages::first_scenario(),
        Example::SlurmLog => include_str!("../../scenarios/slurm-log.toml"),
        Example::Estimates => include_str!("../../scenarios/estimates.toml"),
        Example::Genetic => include_str!("../../scenarios/genetic.toml"),
        Example::OneCluster => include_str!("../../scenarios/one-cluster.toml"),
        Example::Fluctuation => include_str!("../../scenarios/fluctuation.toml"),
        Example::Batch => include_str!("../../scenarios/batch.toml"),
        Example::SmallBatch => include_str!("../../scenarios/small-batch.toml"),
        Example::Outages => include_str!("../../scenarios/outages.toml"),
        Example::Carbon => include_str!("../../scenarios/carbon.toml"),
        Example::Testbed => include_str!("../../scenarios/testbed.toml"),
        Example::SmallMarket => include_str!("../../scenarios/small-market.toml"),
        Example::Ring => include_str!("../../scenarios/ring.toml"),
        Example::Hierarchy => include_str!("../../scenarios/hierarchy.toml"),
        Example::Sweep => include_str!("../../scenarios/sweep.toml"),
        Example::Typed => include_str!("../../scenarios/typed.toml"),
        Example::WhatIf => include_str!("../../scenarios/what-if.toml"),
        Example::Replicas => include_str!("../../scenarios/replicas.toml"),
        Example::SmallWorkflow => include_str!("../../scenarios/small-workflow.toml"),
        Example::Front => include_str!("../../scenarios/front.toml"),
        Example::ReplicaCost => include_str!("../../scenarios/replica-cost.toml"),
        Example::Cluster => include_str!("../../scenarios/cluster.toml"),
        Example::FairShare => include_str!("../../scenarios/fair-share.toml"),
    };
    scenario_toml::read(text.as_bytes()).expect("a test reads every example")
}
