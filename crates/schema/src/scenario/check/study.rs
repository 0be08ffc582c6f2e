//! Checks the shape of a study. A run's own mistakes are reported in its row.

use gridloom_base::text::count;

use super::Check;
use crate::limits::{MAX_LEVELS, MAX_RUNS};
use crate::report::Gauge;
use crate::scenario::Study;

impl Check {
    pub(super) fn study(&mut self, study: &Study) {
        self.within("study.sweeps", "The number of sweeps", study.sweeps.len() as f64, 1.0, 100.0);
        self.claims(study);
        for (index, sweep) in study.sweeps.iter().enumerate() {
            let path = format!("study.sweeps[{index}]");
            self.within(
                &format!("{path}.repeats"),
                "The number of repeats",
                study.repeats_of(sweep).into(),
                1.0,
                MAX_RUNS as f64,
            );
            self.known_metrics(&format!("{path}.metrics"), &sweep.metrics);
            for (name, metrics) in &sweep.criteria {
                self.known_metrics(&format!("{path}.criteria.{name}"), metrics);
            }
            for (place, axis) in sweep.vary.iter().enumerate() {
                let path = format!("{path}.vary[{place}]");
                let message = format!(
                    "Give {} from 1 to {} values. A range runs upwards, with a step above 0.",
                    axis.key,
                    count(MAX_LEVELS as u64)
                );
                self.require(
                    (1..=MAX_LEVELS).contains(&axis.levels().len()),
                    &format!("{path}.values"),
                    &message,
                );
                self.require(
                    sweep.vary[..place].iter().all(|other| other.key != axis.key),
                    &format!("{path}.key"),
                    &format!("{} is varied twice.", axis.key),
                );
                self.require(
                    axis.levels().iter().all(|level| !level.set.contains_key("command")),
                    &format!("{path}.key"),
                    "Each command needs a sweep of its own.",
                );
            }
        }
    }

    fn known_metrics(&mut self, path: &str, metrics: &[String]) {
        for key in metrics {
            if let Err(unknown) = Gauge::of(key) {
                self.refuse(path, &unknown);
            }
        }
    }
}
