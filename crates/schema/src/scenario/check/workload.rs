//! Checks where the jobs come from, and how they are selected.

use gridloom_base::calendar::HOURS_IN_A_WEEK;

use super::Check;
use crate::limits::{MAX_LOGS, MAX_PROCESSORS, MAX_RECORDS, MAX_TYPED_BYTES};
use crate::scenario::{Generator, Workload};

impl Check {
    pub(crate) fn workload(&mut self, workload: &Workload) {
        let sources =
            [!workload.traces.is_empty(), workload.table.is_some(), workload.generator.is_some()];
        let source_count = sources.into_iter().filter(|&is_given| is_given).count();
        self.require(source_count == 1, "workload", "Give either a trace, a table or a generator.");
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
        let least_width = workload.filter.min_width.unwrap_or(1);
        self.require(
            workload.filter.max_width.is_none_or(|most| most >= least_width),
            "workload.filter.max_width",
            "No job is within these widths.",
        );
        for &hour in &workload.filter.hours {
            let last = HOURS_IN_A_WEEK as f64 - 1.0;
            self.within("workload.filter.hours", "An hour of the week", hour.into(), 0.0, last);
        }
        let window = workload.window;
        self.require(window.first != Some(0), "workload.window.first", "Keep at least 1 job.");
        self.require(
            workload.random_window != Some(0),
            "workload.random_window",
            "Keep at least 1 job.",
        );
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
