//! Means, intervals and paired differences among rivals.

use std::collections::BTreeMap;

use gridloom_schema::report::Estimate;

use crate::models::grid::irms;
use crate::statistics::{Intervals, mean};

/// One metric's values, by repeat. Rivals meet the same draws in the same repeat.
pub(super) type Sample = BTreeMap<usize, f64>;

/// Estimates each of `samples`, and places it among `rivals`.
pub(super) fn compare<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    rivals: &[&Sample],
    higher_is_better: bool,
    intervals: &mut Intervals,
) -> Vec<Option<Estimate>> {
    let values = |sample: &Sample| sample.values().copied().collect::<Vec<_>>();
    let badness = |mean: f64| if higher_is_better { -mean } else { mean };
    let mut order: Vec<(f64, &Sample)> = rivals
        .iter()
        .filter(|sample| !sample.is_empty())
        .map(|&sample| (mean(&values(sample)), sample))
        .collect();
    order.sort_by(|&(a, _), &(b, _)| badness(a).total_cmp(&badness(b)));
    let estimate = |sample: &Sample| {
        if sample.is_empty() {
            return None;
        }
        let &(best_mean, best) = order.first()?;
        let values = values(sample);
        let differences: Vec<f64> =
            sample.iter().filter_map(|(repeat, value)| Some(value - best.get(repeat)?)).collect();
        let centre = mean(&values);
        Some(Estimate {
            count: values.len(),
            mean: centre,
            margin: intervals.margin_if_varied(&values),
            from_best: irms(centre, best_mean),
            rank: 1 + order.partition_point(|&(other, _)| badness(other) < badness(centre)),
            difference: (!differences.is_empty()).then(|| mean(&differences)),
            difference_margin: intervals.margin_if_varied(&differences),
        })
    };
    samples.map(estimate).collect()
}
