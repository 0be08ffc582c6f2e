//! Checks the settings of energy, and the lists that have a value for each site.

use gridloom_base::text::{count, counted};

use crate::limits::MAX_RATE_STEPS;
use crate::scenario::{Check, Energy};
use crate::{Metric, MetricScope, Scenario};

impl Check {
    /// A list of `length` values must have one for all sites, or one for each.
    pub(crate) fn one_for_each_site(&mut self, setting: &str, length: usize, sites: usize) {
        let message = format!(
            "There are {length} values for {}. Give one for all sites, or one for each.",
            counted(sites as u64, "site")
        );
        self.require(length <= 1 || length == sites, setting, &message);
    }

    pub(crate) fn energy(&mut self, scenario: &Scenario, sites: usize) {
        let energy = &scenario.grid.energy;
        for (name, length) in energy.list_lengths() {
            self.one_for_each_site(&format!("grid.energy.{name}"), length, sites);
        }
        self.require(
            energy.is_counted() || energy.list_lengths().iter().all(|&(_, length)| length == 0),
            "grid.energy.watts",
            "Carbon, prices and GPUs need the watts of a processor, busy and idle, such as 12:4.",
        );
        self.require(
            energy.gpus.is_empty() || !energy.gpu_watts.is_empty(),
            "grid.energy.gpu_watts",
            "The GPUs need their watts, busy and idle, such as 300:40.",
        );
        self.rates(energy);
        for metric in Metric::with_scope(MetricScope::WithWatts) {
            if scenario.compare.contains(&metric) && !energy.gives(metric) {
                let message = format!(
                    "The runs are ranked by {metric}, which needs its settings under Energy."
                );
                self.refuse("compare", &message);
            }
        }
    }

    fn rates(&mut self, Energy { carbon, price, .. }: &Energy) {
        let mut intensities = carbon.iter().flat_map(|rate| rate.steps());
        self.require(
            intensities.all(|step| step.value >= 0.0),
            "grid.energy.carbon",
            "A carbon intensity cannot be negative.",
        );
        let rows: usize = carbon.iter().chain(price).map(|rate| rate.steps().len()).sum();
        let too_many = format!(
            "The tables of carbon and prices have {} rows in all, and the limit is {}.",
            count(rows as u64),
            count(MAX_RATE_STEPS as u64)
        );
        let setting = if carbon.is_empty() { "grid.energy.price" } else { "grid.energy.carbon" };
        self.require(rows <= MAX_RATE_STEPS, setting, &too_many);
    }
}
