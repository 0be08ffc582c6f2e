//! Looks up any figure that a study records, of any model, by its key.

use gridloom_base::{Better, Named, Unit, text};

use super::Column;
use crate::Metric;
use crate::models::Model;

/// A figure that a study averages over its repeats, charts and ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub key: &'static str,
    pub label: &'static str,
    /// The unit in which the figure's mean is shown.
    pub unit: Unit,
    pub better: Better,
}

impl Gauge {
    /// A study records some counts beside a model's metrics or columns.
    pub(crate) const fn of_count(key: &'static str, label: &'static str, better: Better) -> Self {
        Self { key, label, unit: Unit::Number, better }
    }

    pub(crate) fn of_metric(metric: Metric) -> Self {
        Self {
            key: metric.name(),
            label: metric.label(),
            unit: metric.unit(),
            better: metric.better(),
        }
    }

    pub(crate) fn of_column<R>(column: &Column<R>) -> Self {
        Self {
            key: column.key,
            label: column.label,
            unit: column.unit.of_mean(),
            better: column.better,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        Model::all().flat_map(|model| (model.gauges)())
    }

    /// Finds the gauge with this key. The error suggests the nearest key.
    pub fn of(key: &str) -> Result<Self, String> {
        if let Some(gauge) = Self::all().find(|gauge| gauge.key == key) {
            return Ok(gauge);
        }
        let hint = text::did_you_mean(key, Self::all().map(|gauge| gauge.key));
        Err(format!("Unknown metric \"{key}\".{hint}"))
    }

    pub fn higher_is_better(self) -> bool {
        self.better == Better::Higher
    }

    pub fn show(self, value: f64) -> String {
        self.unit.show(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Models may share a key, as they do `makespan`, but a study looks a figure up by its key alone.
    #[test]
    fn figures_that_share_a_key_agree() {
        for gauge in Gauge::all() {
            assert_eq!(Gauge::of(gauge.key), Ok(gauge));
        }
    }
}
