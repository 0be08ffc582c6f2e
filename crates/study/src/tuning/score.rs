//! How a candidate compares with the baseline, over the same draws.

use std::cmp::Ordering;

use gridloom_base::Unit;
use gridloom_schema::Metric;
use gridloom_schema::scenario::{Limit, Tune};

use super::trial::Measurement;
use crate::statistics::mean;

/// A limit must hold by so many standard deviations of the draws, as other weeks will differ from these.
/// A longest wait varies so much that, from 1.5 up, some logs have no policy left that passes.
const MARGIN: f64 = 1.25;
/// Each part of a candidate must earn about 1% of the metric.
const COST_OF_A_PART: f64 = 0.01;
/// Among candidates that are past a limit, to pass it by 1% is as bad as to lose 3% of the metric.
const COST_OF_EXCESS: f64 = 3.0;

/// Figures are logarithms of ratios to the baseline, with their signs such that lower is better.
#[derive(Clone, Copy)]
pub(super) struct Score {
    pub goal: f64,
    /// The metric that the goal is traded against.
    pub rival: f64,
    /// How far the limits are passed, with their margins. It is 0 if they are kept.
    excess: f64,
    complexity: u32,
}

/// A candidate's measurement, and the baseline's on the same draw.
pub(super) type Pair<'a> = (&'a Measurement, &'a Measurement);

impl Score {
    /// Gives `None` if the candidate loses jobs that the baseline runs, or leaves its goal undefined.
    pub fn of(pairs: &[Pair<'_>], complexity: u32, tune: &Tune) -> Option<Self> {
        if loses_jobs(pairs) {
            return None;
        }
        let mut excess = 0.0;
        for limit in &tune.limits {
            excess += limit_excess(limit, pairs)?;
        }
        Some(Self {
            goal: mean_loss(tune.metric, pairs)?,
            rival: mean_loss(tune.rival(), pairs)?,
            excess,
            complexity,
        })
    }

    /// The better comes first. One that keeps the limits beats any that does not, however much that one gains.
    pub fn compare(&self, other: &Self) -> Ordering {
        let by_limits = (self.excess > 0.0).cmp(&(other.excess > 0.0));
        by_limits.then(self.cost().total_cmp(&other.cost()))
    }

    fn cost(&self) -> f64 {
        self.goal + COST_OF_EXCESS * self.excess + COST_OF_A_PART * f64::from(self.complexity)
    }
}

pub(super) fn loses_jobs(pairs: &[Pair<'_>]) -> bool {
    pairs.iter().any(|(own, baseline)| own.lost_jobs > baseline.lost_jobs)
}

/// A value as a factor of another. Times count as at least a second, so that a log without waits has a ratio too.
pub(super) fn ratio(metric: Metric, value: f64, other: f64) -> f64 {
    let least = match metric.unit() {
        Unit::Seconds | Unit::ProcessorSeconds | Unit::Count => 1.0,
        _ => 1e-9,
    };
    value.max(least) / other.max(least)
}

/// Turns a ratio into a figure that is below 0 for a gain.
pub(super) fn loss(metric: Metric, ratio: f64) -> f64 {
    if metric.higher_is_better() { -libm::log(ratio) } else { libm::log(ratio) }
}

fn mean_loss(metric: Metric, pairs: &[Pair<'_>]) -> Option<f64> {
    let of_pair = |(own, baseline): &Pair<'_>| {
        Some(loss(metric, ratio(metric, own.value(metric)?, baseline.value(metric)?)))
    };
    Some(mean(&pairs.iter().map(of_pair).collect::<Option<Vec<_>>>()?))
}

fn limit_excess(limit: &Limit, pairs: &[Pair<'_>]) -> Option<f64> {
    let of_pair = |(own, baseline): &Pair<'_>| {
        let bound = limit.bound(baseline.value(limit.metric)?);
        let above = libm::log(ratio(limit.metric, own.value(limit.metric)?, bound));
        Some(if limit.is_floor { -above } else { above })
    };
    let excesses: Vec<f64> = pairs.iter().map(of_pair).collect::<Option<_>>()?;
    let centre = mean(&excesses);
    let squares: Vec<f64> = excesses.iter().map(|one| (one - centre) * (one - centre)).collect();
    Some((centre + MARGIN * mean(&squares).sqrt()).max(0.0))
}
