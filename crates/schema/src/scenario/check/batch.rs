use super::Check;
use crate::limits::{
    MAX_LOGS, MAX_POPULATION, MAX_PROCESSORS, MAX_RECORDS, MAX_REPEATS, MAX_TYPED_BYTES,
};
use crate::scenario::{Generator, Optimize, Workload};

impl Check {
    pub(super) fn optimize(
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

    pub(super) fn workload(&mut self, workload: &Workload) {
        let sources =
            [!workload.traces.is_empty(), workload.table.is_some(), workload.generator.is_some()];
        self.require(
            sources.into_iter().filter(|&is_given| is_given).count() == 1,
            "workload",
            "Give either a trace, a table or a generator.",
        );
        self.within(
            "workload.traces",
            "The number of traces",
            workload.traces.len() as f64,
            0.0,
            MAX_LOGS as f64,
        );
        self.require(
            workload.table.as_ref().is_none_or(|table| table.len() <= MAX_TYPED_BYTES),
            "workload.table",
            "A typed table has at most 100,000 bytes. Save a longer one as a file.",
        );
        self.within("workload.load", "The load factor", workload.load, 0.01, 1e6);
        self.require(
            workload
                .filter
                .max_width
                .is_none_or(|most| most >= workload.filter.min_width.unwrap_or(1)),
            "workload.filter.max_width",
            "No job is within these widths.",
        );
        let window = workload.window;
        self.require(window.first != Some(0), "workload.window.first", "Keep at least 1 job.");
        self.require(
            window.to.is_none_or(|to| to > window.from.unwrap_or_default()),
            "workload.window.to",
            "The window must end after it starts.",
        );
        self.require(
            workload.measure.to.is_none_or(|to| to > workload.measure.from.unwrap_or_default()),
            "workload.measure.to",
            "The measured span must end after it starts.",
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
}
