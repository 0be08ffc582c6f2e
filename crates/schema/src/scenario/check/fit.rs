//! Checks that a study varies settings which its model reads, and ranks by metrics which that model has.

use super::Check;
use crate::Scenario;
use crate::report::Gauge;
use crate::scenario::{Command, Sweep};

impl Check {
    pub(super) fn fit_to_models(&mut self, scenario: &Scenario) {
        let sweeps = scenario.study.iter().flat_map(|study| &study.sweeps);
        for (index, sweep) in sweeps.enumerate() {
            let own_command = sweep.set.get("command").map(|name| name.to_string().parse());
            // A command that does not exist is refused when the sweep's settings are applied.
            let Ok(command) = own_command.unwrap_or(Ok(scenario.command)) else { continue };
            let path = format!("study.sweeps[{index}]");
            self.varied_settings(&path, sweep, command);
            self.recorded_metrics(&format!("{path}.metrics"), &sweep.metrics, command);
            for (name, metrics) in &sweep.criteria {
                self.recorded_metrics(&format!("{path}.criteria.{name}"), metrics, command);
            }
        }
    }

    fn varied_settings(&mut self, path: &str, sweep: &Sweep, command: Command) {
        for (place, axis) in sweep.vary.iter().enumerate() {
            let levels = axis.levels();
            if levels.iter().any(|level| level.set.contains_key("workload.zone")) {
                let message = "A study reads each log once, so it cannot vary the time zone.";
                self.refuse(&format!("{path}.vary[{place}].key"), message);
            }
            let mut keys = levels.iter().flat_map(|level| level.set.keys());
            if let Some(key) = keys.find(|key| command.model().ignores(key)) {
                let message = format!(
                    "This study runs {command}, which does not read {key}, so every value would give the same result."
                );
                self.refuse(&format!("{path}.vary[{place}].key"), &message);
            }
        }
    }

    fn recorded_metrics(&mut self, path: &str, metrics: &[String], command: Command) {
        let recorded: Vec<&str> =
            (command.model().gauges)().iter().map(|gauge| gauge.key).collect();
        // A name that no model knows has a message of its own.
        let mut known = metrics.iter().filter(|key| Gauge::of(key).is_ok());
        if let Some(key) = known.find(|key| !recorded.contains(&key.as_str())) {
            let choices = recorded.join(", ");
            let message =
                format!("This study runs {command}, which has no {key}. It has {choices}.");
            self.refuse(path, &message);
        }
    }
}
