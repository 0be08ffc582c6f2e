//! Checks the settings of a search for better settings.

use super::Check;
use crate::limits::{MAX_EVALUATIONS, MAX_TUNED_SETTINGS, MIN_EVALUATIONS};
use crate::scenario::{Axis, Command, Tune};
use crate::{Metric, Scenario};

impl Check {
    pub(super) fn tune(&mut self, tune: &Tune, scenario: &Scenario) {
        let has_log = matches!(scenario.command, Command::Simulate | Command::Cluster);
        self.require(has_log, "tune", "Only a grid or a cluster can be tuned.");
        self.require(scenario.study.is_none(), "tune", "A scenario has a study or tune, not both.");
        self.require(
            scenario.workload.measure.is_whole(),
            "workload.measure",
            "Tuning measures the two parts of the log itself. To leave jobs out, use a window.",
        );
        self.within("tune.held_out", "The share that is held out", tune.held_out, 0.1, 0.9);
        self.within(
            "tune.evaluations",
            "The number of evaluations",
            tune.evaluations.into(),
            MIN_EVALUATIONS.into(),
            MAX_EVALUATIONS.into(),
        );
        self.tuned_metric("tune.metric", tune.metric, scenario);
        for limit in &tune.limits {
            self.tuned_metric("tune.limits", limit.metric, scenario);
        }
        let count = tune.vary.len() as f64;
        self.within("tune.vary", "The number of settings", count, 0.0, MAX_TUNED_SETTINGS as f64);
        for (place, axis) in tune.vary.iter().enumerate() {
            let path = format!("tune.vary[{place}]");
            let is_new = tune.vary[..place].iter().all(|other| other.key != axis.key);
            self.require(is_new, &path, &format!("{} is varied twice.", axis.key));
            self.tuned_values(&path, axis);
        }
    }

    fn tuned_metric(&mut self, path: &str, metric: Metric, scenario: &Scenario) {
        let is_measured = Tune::measures(metric, scenario);
        self.require(is_measured, path, &format!("These runs do not measure {metric}."));
    }

    fn tuned_values(&mut self, path: &str, axis: &Axis) {
        let listed = axis.values.len() + axis.cases.len();
        let has_values = match axis.range {
            Some(range) => listed == 0 && range.step > 0.0 && range.from <= range.to,
            None => listed > 0,
        };
        let advice = "some values, or one range that runs upwards with a step above 0";
        self.require(has_values, path, &format!("Give {} {advice}.", axis.key));
    }
}
