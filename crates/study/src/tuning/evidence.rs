//! What paired trials say of a candidate: its figures beside the baseline's, who loses, and whether to adopt it.

use std::collections::BTreeMap;

use gridloom_schema::Metric;
use gridloom_schema::report::{Advice, Choice, EffectBreakdown, GroupEffect, Paired};
use gridloom_schema::scenario::Grouping;

use super::score::{Pair, loss, ratio};
use super::trial::Measurement;
use crate::models::cluster::paired_effect;
use crate::statistics::{Intervals, mean};

/// A smaller gain than about 1% is not worth a change, however sure it is.
const LEAST_GAIN: f64 = 0.01;

/// The mean of the values that are defined.
fn mean_of(values: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let values: Vec<f64> = values.flatten().collect();
    (!values.is_empty()).then(|| mean(&values))
}

pub(super) fn paired(metric: Metric, pairs: &[Pair<'_>]) -> Option<Paired> {
    let value = mean_of(pairs.iter().map(|(own, _)| own.value(metric)))?;
    let baseline = mean_of(pairs.iter().map(|(_, baseline)| baseline.value(metric)))?;
    let ratio = ratio(metric, value, baseline);

    let in_stretch = |measured: &Measurement, index: usize| {
        measured.stretches.get(index)?.get(&metric).copied().flatten()
    };
    let stretch = |index: usize| {
        let own = mean_of(pairs.iter().map(|(own, _)| in_stretch(own, index)))?;
        Some((own, mean_of(pairs.iter().map(|(_, baseline)| in_stretch(baseline, index)))?))
    };
    let stretches: Vec<(f64, f64)> = (0..pairs[0].0.stretches.len()).filter_map(stretch).collect();
    let interval = factor_of_doubt(&stretches).map(|factor| (ratio / factor, ratio * factor));
    Some(Paired { metric, baseline, value, ratio, interval })
}

/// The factor by which a ratio of totals may be off, with 95% confidence, if the stretches are a sample of all that
/// could come. Shakes alone would give a far narrower interval, as they all replay the same weeks.
///
/// This is the delta method for the logarithm of a ratio, with Student's t.
fn factor_of_doubt(stretches: &[(f64, f64)]) -> Option<f64> {
    let own_mean = mean_of(stretches.iter().map(|&(own, _)| Some(own)))?;
    let baseline_mean = mean_of(stretches.iter().map(|&(_, baseline)| Some(baseline)))?;
    let relative = |value: f64, mean: f64| if mean > 0.0 { value / mean } else { 1.0 };
    let residual =
        |&(own, baseline): &(f64, f64)| relative(own, own_mean) - relative(baseline, baseline_mean);
    let residuals: Vec<f64> = stretches.iter().map(residual).collect();
    Intervals::default().margin(&residuals).map(libm::exp)
}

/// Each group's mean wait under the candidate and under the baseline, paired by draw.
pub(super) fn breakdown(by: Grouping, pairs: &[Pair<'_>]) -> EffectBreakdown {
    #[derive(Default)]
    struct Waits {
        jobs: u32,
        own: Vec<f64>,
        baseline: Vec<f64>,
    }
    let mut by_name: BTreeMap<&str, Waits> = BTreeMap::new();
    for (own, baseline) in pairs {
        for group in own.groups.iter().filter(|group| group.by == by) {
            let waits = by_name.entry(&group.name).or_default();
            waits.jobs = group.jobs;
            waits.own.push(group.mean_wait);
        }
        for group in baseline.groups.iter().filter(|group| group.by == by) {
            by_name.entry(&group.name).or_default().baseline.push(group.mean_wait);
        }
    }
    by_name
        .retain(|_, waits| waits.own.len() == pairs.len() && waits.baseline.len() == pairs.len());
    let mut intervals = Intervals::default();
    let mut groups = Vec::new();
    for (name, waits) in by_name {
        let mean_wait = paired_effect(&waits.baseline, &waits.own, &mut intervals);
        groups.push(GroupEffect { name: name.into(), jobs: waits.jobs, mean_wait });
    }
    groups.sort_by(|a, b| a.mean_wait.difference().total_cmp(&b.mean_wait.difference()));
    EffectBreakdown { by, groups }
}

/// Judges a winner other than the baseline, by its figures on the held-out part.
pub(super) fn advice(winner: &Choice) -> Advice {
    let goal = winner.metrics[0];
    let is_gain = |ratio: f64| loss(goal.metric, ratio) < 0.0;
    let is_clear = goal.interval.is_some_and(|(low, high)| is_gain(low) && is_gain(high));
    if !is_clear || loss(goal.metric, goal.ratio) > -LEAST_GAIN {
        Advice::Unclear
    } else if winner.keeps_limits {
        Advice::Adopt
    } else {
        Advice::BreaksLimit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_doubt_is_that_of_the_stretches_ratios() {
        assert_eq!(factor_of_doubt(&[(1.0, 2.0), (50.0, 100.0), (3.0, 6.0)]), Some(1.0));
        // The residuals are -0.5, 0 and 0.5, and Student's t for two degrees of freedom is 4.303.
        let factor = factor_of_doubt(&[(1.0, 4.0), (2.0, 4.0), (3.0, 4.0)]).unwrap();
        assert!((libm::log(factor) - 4.303 * 0.5 / 3.0_f64.sqrt()).abs() < 0.001, "{factor}");
    }
}
