//! Finds settings that are out of range, so that both front ends can flag them before a run.

mod batch;
mod market;
mod sites;
mod study;
mod workflow;

use std::fmt;

use gridloom_base::text::count;
use gridloom_formula::Formula;

use super::{Command, Distribution, Scenario, Shape};
use crate::formula::{JobValue, SiteValue};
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
        let mut check = Check::default();
        check.within("seed", "The seed", self.seed as f64, 0.0, MAX_SEED as f64);
        match self.command {
            _ if let Some(study) = &self.study => check.study(study),
            Command::Simulate | Command::Optimize | Command::Calibrate | Command::Federate => {
                check.strategies("strategies", self.strategies.len());
                check.workload(&self.workload);
                check.grid(self);
                let faults = [
                    ("formulas.order", Formula::<JobValue>::parse(&self.formulas.order).err()),
                    ("formulas.score", Formula::<SiteValue>::parse(&self.formulas.score).err()),
                ];
                check.mistakes.extend(faults.into_iter().filter_map(|(setting, fault)| {
                    Some(Mistake { setting: setting.into(), message: fault? })
                }));
                let is_batch = matches!(self.command, Command::Optimize | Command::Calibrate);
                check.require(
                    !is_batch || self.workload.measure.is_whole(),
                    "workload.measure",
                    "An optimiser is measured on all of its jobs.",
                );
                check.optimize(&self.optimize);
            }
            Command::Market | Command::Heatmap => check.market(&self.market),
            Command::Workflow | Command::Tradeoff => check.workflow(&self.workflow),
        }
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
            self.require(
                false,
                setting,
                &format!("{what} must be from {} to {}.", show(low), show(high)),
            );
        }
    }

    fn strategies(&mut self, setting: &str, count: usize) {
        self.within(setting, "The number of strategies", count as f64, 1.0, MAX_STRATEGIES as f64);
    }

    fn positive(&mut self, setting: &str, what: &str, value: f64) {
        match value > 0.0 {
            true => self.within(setting, what, value, LEAST_SPEED, MAX_AMOUNT),
            false => self.require(false, setting, &format!("{what} must be above 0.")),
        }
    }

    fn not_negative(&mut self, setting: &str, what: &str, value: f64) {
        match value >= 0.0 {
            true => self.within(setting, what, value, 0.0, MAX_AMOUNT),
            false => self.require(false, setting, &format!("{what} cannot be negative.")),
        }
    }

    fn positive_distribution(&mut self, setting: &str, what: &str, given: Distribution) {
        self.positive(setting, what, given.low);
        if given.low > 0.0 {
            self.distribution(setting, given, 0.0, MAX_AMOUNT);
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
