//! The settings of a search for better settings, and the limits that its winner must keep.

use std::fmt;
use std::str::FromStr;

use gridloom_base::{Unit, text};
use serde::{Deserialize, Serialize};

use super::Axis;
use crate::{Metric, MetricScope, Scenario, Span};

/// The rest of the scenario is the baseline. On a grid, that is its first strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Tune {
    /// The metric to improve.
    pub metric: Metric,
    pub limits: Vec<Limit>,
    /// The share of the jobs, at the end of the log, that the search never sees.
    pub held_out: f64,
    /// The search replays its part of the log at most this often.
    pub evaluations: u32,
    /// The settings to search. Without any, they are a grid's policy and broker, or a cluster's priority weights
    /// and backfill parameters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vary: Vec<Axis>,
}

impl Default for Tune {
    fn default() -> Self {
        let longest_wait =
            Limit { metric: Metric::MaxWait, is_floor: false, value: 1.5, is_relative: true };
        Self {
            metric: Metric::MeanBoundedSlowdown,
            limits: vec![longest_wait],
            held_out: 0.5,
            evaluations: 1_000,
            vary: Vec::new(),
        }
    }
}

impl Tune {
    /// Whether the runs of a search on this scenario measure the metric.
    pub fn measures(metric: Metric, scenario: &Scenario) -> bool {
        match metric.scope() {
            MetricScope::EveryRun => true,
            MetricScope::WithOutages => scenario.grid.outages.can_occur(),
            MetricScope::WithWallLimit | MetricScope::WithOptimiser | MetricScope::WithWatts => {
                false
            }
        }
    }

    /// The metric that the tuned one is traded against: that of the first limit, or else the longest wait.
    pub fn rival(&self) -> Metric {
        let mut limited = self.limits.iter().map(|limit| limit.metric);
        let usual = if self.metric == Metric::MaxWait { Metric::MeanWait } else { Metric::MaxWait };
        limited.find(|&metric| metric != self.metric).unwrap_or(usual)
    }

    /// The metrics that a report gives. The tuned one comes first, and its rival second.
    pub fn metrics(&self) -> Vec<Metric> {
        use Metric::{MaxWait, MeanBoundedSlowdown, MeanWait, P95Wait};
        let limited = self.limits.iter().map(|limit| limit.metric);
        let mut metrics = vec![self.metric, self.rival()];
        for metric in limited.chain([MeanBoundedSlowdown, MeanWait, P95Wait, MaxWait]) {
            if !metrics.contains(&metric) {
                metrics.push(metric);
            }
        }
        metrics
    }
}

/// A limit is written `max_wait<=1.5x` as a factor of the baseline, or `max_wait<=2d` or `utilization>=80%` outright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub metric: Metric,
    /// Whether the metric must stay at or above the value, and not at or below it.
    pub is_floor: bool,
    pub value: f64,
    /// Whether the value is a factor of the baseline's, and not in the metric's unit.
    pub is_relative: bool,
}

impl Limit {
    /// The limit in the metric's unit.
    pub fn bound(&self, baseline: f64) -> f64 {
        if self.is_relative { self.value * baseline } else { self.value }
    }

    pub fn allows(&self, value: f64, baseline: f64) -> bool {
        let bound = self.bound(baseline);
        if self.is_floor { value >= bound } else { value <= bound }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.metric, if self.is_floor { ">=" } else { "<=" })?;
        if self.is_relative {
            write!(f, "{}x", self.value)
        } else if self.metric.unit() == Unit::Seconds {
            Span::from_secs(self.value).fmt(f)
        } else {
            self.value.fmt(f)
        }
    }
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        const ADVICE: &str = "Write a limit as max_wait<=1.5x, max_wait<=2d or utilization>=80%.";
        let (name, amount) = typed.split_once(['<', '≤', '>', '≥']).ok_or(ADVICE)?;
        let metric: Metric = name.trim().parse()?;
        let amount = amount.trim_start_matches('=').trim();
        let factor = amount.strip_suffix(['x', 'X', '×']);
        let value = match (factor, amount.strip_suffix('%')) {
            (Some(factor), _) => text::parse_number(factor)?,
            (None, Some(percent)) if metric.unit() == Unit::Share => {
                text::parse_number(percent)? / 100.0
            }
            (None, Some(_)) => return Err(format!("{metric} is not a share. {ADVICE}")),
            (None, None) if metric.unit() == Unit::Seconds => amount.parse::<Span>()?.secs(),
            (None, None) => text::parse_number(amount)?,
        };
        if value <= 0.0 {
            return Err("A limit must be above 0.".into());
        }
        let is_floor = typed.contains(['>', '≥']);
        Ok(Self { metric, is_floor, value, is_relative: factor.is_some() })
    }
}

serde_as_text!(Limit);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_limits_as_users_type_them() {
        for (typed, written, bound_at_100) in [
            ("max_wait<=1.5x", "max_wait<=1.5x", 150.0),
            (" Max wait ≤ 2 × ", "max_wait<=2x", 200.0),
            ("p95_wait < 1.5 days", "p95_wait<=36h", 129_600.0),
            ("utilization>=80%", "utilization>=0.8", 0.8),
        ] {
            let limit: Limit = typed.parse().unwrap();
            assert_eq!(limit.to_string(), written);
            assert_eq!(limit.bound(100.0), bound_at_100);
        }
    }

    #[test]
    fn mistakes_name_the_cause() {
        for (typed, cause) in [
            ("max_wait=2x", "Write a limit as"),
            ("max_wiat<=2x", "Did you mean max_wait?"),
            ("max_wait<=150%", "not a share"),
            ("max_wait<=soon", "not a duration"),
            ("max_wait<=-1x", "above 0"),
        ] {
            let message = typed.parse::<Limit>().unwrap_err();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}
