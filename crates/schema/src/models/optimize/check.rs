//! Checks the settings of the optimisers.

use crate::Scenario;
use crate::limits::{MAX_CHAINS, MAX_POPULATION, MAX_REPEATS};
use crate::scenario::{Check, Optimize};

pub(super) fn check(check: &mut Check, scenario: &Scenario) {
    check.jobs_on_sites(scenario);
    check.nothing_that_only_simulate_has(scenario);
    check.no_outages(scenario);
    check.policies(scenario);
    check.require(
        scenario.workload.measure.is_whole(),
        "workload.measure",
        "An optimiser is measured on all of its jobs.",
    );
    check.optimize(&scenario.optimize);
}

impl Check {
    pub(crate) fn optimize(&mut self, settings: &Optimize) {
        let Optimize { weights, evaluations, seconds, repeats, genetic, .. } = *settings;
        let sum = weights.makespan + weights.turnaround;
        let are_shares =
            weights.makespan >= 0.0 && weights.turnaround >= 0.0 && (sum - 1.0).abs() < 1e-9;
        self.require(
            are_shares,
            "optimize.weights",
            "The two weights must be from 0 to 1, and sum to 1.",
        );
        self.require(
            evaluations != Some(0),
            "optimize.evaluations",
            "Allow at least 1 evaluation.",
        );
        self.within("optimize.seconds", "The time in seconds", seconds.unwrap_or(1.0), 0.001, 1e6);
        let chains = settings.chain_count().into();
        self.within("optimize.chains", "The number of chains", chains, 1.0, MAX_CHAINS.into());
        self.within(
            "optimize.repeats",
            "The number of repeats",
            repeats.into(),
            1.0,
            MAX_REPEATS.into(),
        );
        let key = |key: &str| format!("optimize.genetic.{key}");
        self.within(
            &key("population"),
            "The population",
            genetic.population.into(),
            2.0,
            MAX_POPULATION.into(),
        );
        self.within(
            &key("tournament"),
            "The tournament's size",
            genetic.tournament.into(),
            1.0,
            MAX_POPULATION.into(),
        );
        self.within(&key("crossover_rate"), "The crossover rate", genetic.crossover_rate, 0.0, 1.0);
        self.within(&key("mutation_rate"), "The mutation rate", genetic.mutation_rate, 0.0, 1.0);
        self.within(
            &key("patience"),
            "The patience in generations",
            genetic.patience.into(),
            1.0,
            1e6,
        );
    }
}
