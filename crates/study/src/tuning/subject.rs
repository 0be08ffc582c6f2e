//! What tuning needs of a model.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Settings;

use super::measure::Replayed;
use super::space::{Preset, Space};
use super::split::{Split, Variation};
use crate::StudyError;

/// A model with its log, ready to replay either part under other settings.
pub(crate) trait Subject: Send + Sync {
    fn split(&self) -> &Split;
    /// Refuses a setting that the model does not read, or that would change the jobs.
    fn check_key(&self, key: &str) -> Result<(), String>;
    /// The name of what the baseline runs, if it has one.
    fn baseline_name(&self) -> String;
    /// Well-known settings, beside which the winner is shown.
    fn presets(&self) -> Vec<Preset>;
    /// What is searched if the user names nothing. Its thresholds scale with the baseline's longest wait.
    fn usual_space(&self, longest_wait: f64) -> Box<dyn Space>;
    /// `changed` is the baseline's scenario, with a candidate's settings applied.
    fn start(
        &self,
        changed: Scenario,
        variation: Variation,
    ) -> Result<Box<dyn Replaying>, StudyError>;
    /// Gives the lines that state the settings, and a scenario that shows them at work.
    fn takeaway(&self, settings: &Settings, changed: Scenario) -> (Vec<String>, Scenario);
}

/// A replay under way, in any model.
pub(crate) trait Replaying {
    /// Says whether the replay has ended.
    fn step(&mut self) -> Result<bool, StudyError>;
    fn progress(&self) -> f64;
    fn finish(self: Box<Self>) -> Replayed;
}
