//! Finds settings that are out of range, so that both front ends can flag them before a run.

mod claim;
mod fit;
mod study;
mod tune;
mod workload;

use std::fmt;

use gridloom_base::text::count;

use super::{Distribution, Scenario, Shape};
use crate::limits::{LEAST_SPEED, MAX_AMOUNT, MAX_SEED, MAX_STRATEGIES};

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
        let mut check = Check { mistakes: self.mistakes_of_form() };
        check.fit_to_models(self);
        check.mistakes
    }

    /// Leaves out what only makes a study pointless, such as varying a setting that its model does not read.
    /// Earlier versions ran such studies, and their runs can still be merged.
    pub fn mistakes_of_form(&self) -> Vec<Mistake> {
        let mut check = Check::default();
        check.within("seed", "The seed", self.seed as f64, 0.0, MAX_SEED as f64);
        match &self.study {
            Some(study) => check.study(study),
            None => (self.command.model().check)(&mut check, self),
        }
        if let Some(tune) = &self.tune {
            check.tune(tune, self);
        }
        check.mistakes
    }
}

/// Collects mistakes. Each model adds the methods that check its own settings.
#[derive(Default)]
pub(crate) struct Check {
    pub mistakes: Vec<Mistake>,
}

impl Check {
    pub fn refuse(&mut self, setting: &str, message: &str) {
        self.mistakes.push(Mistake { setting: setting.into(), message: message.into() });
    }

    pub fn require(&mut self, holds: bool, setting: &str, message: &str) {
        if !holds {
            self.refuse(setting, message);
        }
    }

    /// `what` names the value at the start of a sentence, such as "The seed".
    pub fn within(&mut self, setting: &str, what: &str, value: f64, low: f64, high: f64) {
        let show = |limit: f64| {
            if limit >= MAX_AMOUNT {
                format!("{limit:e}")
            } else if limit >= 1_000.0 {
                count(limit as u64)
            } else {
                limit.to_string()
            }
        };
        if !(low..=high).contains(&value) {
            self.refuse(setting, &format!("{what} must be from {} to {}.", show(low), show(high)));
        }
    }

    pub fn strategies(&mut self, setting: &str, count: usize) {
        self.within(setting, "The number of strategies", count as f64, 1.0, MAX_STRATEGIES as f64);
    }

    pub fn positive(&mut self, setting: &str, what: &str, value: f64) {
        if value > 0.0 {
            self.within(setting, what, value, LEAST_SPEED, MAX_AMOUNT);
        } else {
            self.refuse(setting, &format!("{what} must be above 0."));
        }
    }

    pub fn not_negative(&mut self, setting: &str, what: &str, value: f64) {
        if value >= 0.0 {
            self.within(setting, what, value, 0.0, MAX_AMOUNT);
        } else {
            self.refuse(setting, &format!("{what} cannot be negative."));
        }
    }

    pub fn positive_distribution(&mut self, setting: &str, what: &str, given: Distribution) {
        self.positive(setting, what, given.low);
        if given.low > 0.0 {
            self.distribution(setting, given, 0.0, MAX_AMOUNT);
        }
    }

    pub fn distribution(&mut self, setting: &str, given: Distribution, least: f64, most: f64) {
        self.within(setting, "The value", given.low, least, most);
        if given.shape.has_range() {
            self.within(setting, "The high end", given.high, given.low, most);
        }
        let has_logarithm = given.shape != Shape::LogUniform || given.low > 0.0;
        self.require(has_logarithm, setting, "A log-uniform range must start above 0.");
    }
}
