//! Finds settings that are out of range, so that both front ends can flag them before a run.

use std::fmt;

use super::{Distribution, Generator, Optimize, Scenario, Shape, Site, Workload};
use crate::limits::{
    MAX_POPULATION, MAX_PROCESSORS, MAX_RECORDS, MAX_REPEATS, MAX_SEED, MAX_SITES, MAX_STRATEGIES,
};
use crate::text::count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The setting's path in a scenario file, such as `grid.sites[2].processors`.
    pub setting: String,
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.setting, self.message)
    }
}

impl Scenario {
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut check = Check::default();
        check.within("seed", "The seed", self.seed as f64, 0.0, MAX_SEED as f64);
        let strategies = self.strategies.len() as f64;
        check.within(
            "strategies",
            "The number of strategies",
            strategies,
            1.0,
            MAX_STRATEGIES as f64,
        );
        check.workload(&self.workload);
        check.sites(&self.grid.sites);
        check.optimize(&self.optimize);
        check.mistakes
    }
}

#[derive(Default)]
struct Check {
    mistakes: Vec<Mistake>,
}

impl Check {
    fn require(&mut self, holds: bool, setting: &str, message: &str) {
        if !holds {
            self.mistakes.push(Mistake { setting: setting.into(), message: message.into() });
        }
    }

    fn within(&mut self, setting: &str, what: &str, value: f64, low: f64, high: f64) {
        let show =
            |limit: f64| if limit >= 1_000.0 { count(limit as u64) } else { limit.to_string() };
        let message = format!("{what} must be from {} to {}.", show(low), show(high));
        self.require((low..=high).contains(&value), setting, &message);
    }

    fn sites(&mut self, sites: &[Site]) {
        let too_many = format!("A grid has at most {} sites.", count(MAX_SITES as u64));
        self.require(sites.len() <= MAX_SITES, "grid.sites", &too_many);
        let total: u64 = sites.iter().map(|site| u64::from(site.processors)).sum();
        let too_large = format!("A grid has at most {} processors.", count(MAX_PROCESSORS));
        self.require(total <= MAX_PROCESSORS.into(), "grid.sites", &too_large);
        for (index, site) in sites.iter().enumerate() {
            self.require(
                site.processors > 0,
                &format!("grid.sites[{index}].processors"),
                &format!("{} has 0 processors. A site needs at least 1.", site.label(index)),
            );
        }
    }

    fn optimize(
        &mut self,
        &Optimize { weights, evaluations, seconds, repeats, genetic, .. }: &Optimize,
    ) {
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

    fn workload(&mut self, workload: &Workload) {
        let one_source = "Give either a trace or a generator.";
        self.require(
            workload.traces.is_empty() == workload.generator.is_some(),
            "workload",
            one_source,
        );
        let one_trace = "Gridloom runs one trace at a time.";
        self.require(workload.traces.len() <= 1, "workload.traces", one_trace);

        let window = workload.window;
        self.require(window.first != Some(0), "workload.window.first", "Keep at least 1 job.");
        self.require(
            window.to.is_none_or(|to| to > window.from.unwrap_or_default()),
            "workload.window.to",
            "The window must end after it starts.",
        );
        if let Some(fluctuation) = workload.fluctuation {
            self.within("workload.fluctuation", "The centre", fluctuation.centre, 0.0, 100.0);
            self.require(
                (0.0..=fluctuation.centre).contains(&fluctuation.range),
                "workload.fluctuation",
                "The range must be from 0 to the centre, so that no run time is negative.",
            );
        }
        if let Some(generator) = &workload.generator {
            self.generator(generator);
        }
    }

    fn generator(&mut self, generator: &Generator) {
        let (name, jobs, processors, inflation) = match generator {
            Generator::Lublin(model) => ("lublin", model.jobs, model.processors, model.inflation),
            Generator::Simple(model) => ("simple", model.jobs, model.processors, model.inflation),
        };
        let key = |key: &str| format!("workload.generator.{name}.{key}");
        self.within(&key("jobs"), "The number of jobs", jobs.into(), 1.0, MAX_RECORDS.into());
        self.within(
            &key("processors"),
            "The machine size",
            processors.into(),
            1.0,
            MAX_PROCESSORS.into(),
        );
        self.within(&key("inflation"), "The inflation", inflation, 1.0, 100.0);
        match generator {
            Generator::Lublin(model) => {
                self.within(
                    &key("arrival_rate"),
                    "The arrival rate",
                    model.arrival_rate,
                    0.01,
                    1e4,
                );
            }
            Generator::Simple(model) => {
                self.within(
                    &key("mean_gap"),
                    "The mean gap in seconds",
                    model.mean_gap.secs(),
                    0.0,
                    1e7,
                );
                self.distribution(&key("width"), model.width, 1.0, processors.max(1).into());
                self.distribution(&key("run_time"), model.run_time, 0.0, 1e7);
                self.distribution(&key("priority"), model.priority, 0.0, 1e6);
            }
        }
    }

    fn distribution(&mut self, setting: &str, given: Distribution, least: f64, most: f64) {
        self.within(setting, "The value", given.low, least, most);
        if given.shape.has_range() {
            self.within(setting, "The high end", given.high, given.low, most);
        }
        let has_logarithm = given.shape != Shape::LogUniform || given.low > 0.0;
        self.require(has_logarithm, setting, "A log-uniform range must start above 0.");
    }
}
