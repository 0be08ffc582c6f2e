//! Works out the figure of one case: a mean, a ratio, a rank or a p-value.

use gridloom_base::Named;
use gridloom_schema::report::Gauge;
use gridloom_schema::scenario::{Claim, Figure};

use super::cases::Case;
use super::{Evidence, Lack};
use crate::models::grid::irms;
use crate::statistics::{Intervals, mean};

pub(super) struct Measurement {
    pub value: f64,
    /// Half the width of the 95% interval over the repeats.
    pub margin: Option<f64>,
    pub basis: Basis,
}

/// What a figure is, with what a reader needs to make sense of it.
pub(super) enum Basis {
    Mean,
    Ratio { rival: String, own_mean: f64, rival_mean: f64 },
    Rank { among: usize, percent_from_best: f64 },
    P,
}

impl Measurement {
    /// It is `None` if the interval lies partly within the claim's bounds and partly outside.
    pub fn meets(&self, claim: &Claim) -> Option<bool> {
        let low = self.value - self.margin.unwrap_or(0.0);
        let high = self.value + self.margin.unwrap_or(0.0);
        if claim.is_too_low(high) || claim.is_too_high(low) {
            Some(false)
        } else if claim.is_too_low(low) || claim.is_too_high(high) {
            None
        } else {
            Some(true)
        }
    }
}

pub(super) fn of(
    claim: &Claim,
    case: &Case<'_>,
    sweeps: &[Evidence<'_>],
    intervals: &mut Intervals,
) -> Result<Measurement, Lack> {
    match claim.figure {
        Figure::Mean => {
            let values = case.sweep.means(&case.points, case.subject, case.metric)?;
            let margin = intervals.margin_if_varied(&values);
            Ok(Measurement { value: mean(&values), margin, basis: Basis::Mean })
        }
        Figure::Ratio => least_favourable_ratio(claim, case, sweeps, intervals),
        Figure::Rank => rank(claim, case, intervals),
        Figure::P => p_value(case),
    }
}

/// A case must hold against every rival, so the one against which it does worst decides.
fn least_favourable_ratio(
    claim: &Claim,
    case: &Case<'_>,
    sweeps: &[Evidence<'_>],
    intervals: &mut Intervals,
) -> Result<Measurement, Lack> {
    let own = case.sweep.means(&case.points, case.subject, case.metric)?;
    let mut ratios = Vec::new();
    for rival in &claim.against {
        let theirs = match &claim.against_sweep {
            None => case.sweep.means(&case.points, rival, case.metric)?,
            Some(name) => {
                let other = Evidence::named(sweeps, name)?;
                other.check_is_finished()?;
                let values = other.means(&case.points_in(other)?, rival, case.metric)?;
                // Repeats can be paired only if both sweeps have as many. Otherwise the rival's mean is taken as exact.
                if values.len() == own.len() { values } else { vec![mean(&values); own.len()] }
            }
        };
        if mean(&theirs) <= 0.0 {
            return Err(format!("There is no ratio, as {} is 0 for {rival}.", case.metric));
        }
        ratios.push(ratio(&own, &theirs, rival, intervals));
    }
    let standing = |ratio: &Measurement| match ratio.meets(claim) {
        Some(false) => 0,
        None => 1,
        Some(true) => 2,
    };
    let worst = ratios.into_iter().min_by(|a, b| {
        let by_slack = claim.slack(a.value).total_cmp(&claim.slack(b.value));
        standing(a).cmp(&standing(b)).then(by_slack)
    });
    worst.ok_or_else(|| "It names no strategy to compare against.".into())
}

/// The ratio of two means over paired repeats. Its interval is by the delta method: that of the mean of
/// `own − ratio × theirs`, divided by their mean.
fn ratio(own: &[f64], theirs: &[f64], rival: &str, intervals: &mut Intervals) -> Measurement {
    let own_mean = mean(own);
    let rival_mean = mean(theirs);
    let value = own_mean / rival_mean;
    let residuals: Vec<f64> = own.iter().zip(theirs).map(|(a, b)| a - value * b).collect();
    Measurement {
        value,
        margin: intervals.margin_if_varied(&residuals).map(|margin| margin / rival_mean),
        basis: Basis::Ratio { rival: rival.into(), own_mean, rival_mean },
    }
}

/// The strategies are ranked in each repeat, so that the mean rank has an interval. A group has its best member's rank.
fn rank(claim: &Claim, case: &Case<'_>, intervals: &mut Intervals) -> Result<Measurement, Lack> {
    let strategies = &case.sweep.report.strategies;
    let among = strategies.len();
    if let Some(wanted) = claim.among.filter(|&wanted| wanted as usize != among) {
        return Err(format!(
            "It is about a rank among {wanted} strategies, and the sweep has {among}."
        ));
    }
    let members = case.sweep.strategies_named(case.subject)?;
    let mut ranks = Vec::new();
    let mut own_distances = Vec::new();
    for distances in distances_from_best(case)? {
        let of_members =
            strategies.iter().zip(&distances).filter(|(name, _)| members.contains(&name.as_str()));
        let own = of_members.map(|(_, &distance)| distance).fold(f64::INFINITY, f64::min);
        ranks.push(1.0 + distances.iter().filter(|&&other| other < own).count() as f64);
        own_distances.push(own);
    }
    Ok(Measurement {
        value: mean(&ranks),
        margin: intervals.margin_if_varied(&ranks),
        basis: Basis::Rank { among, percent_from_best: mean(&own_distances) },
    })
}

/// By repeat and then by strategy, the mean distance from the best over the case's points and metrics. As in a
/// sweep's ranking, a comparison is left out if some strategy has no distance in it.
fn distances_from_best(case: &Case<'_>) -> Result<Vec<Vec<f64>>, Lack> {
    let Evidence { report, expansion, .. } = case.sweep;
    let alone = vec![case.metric.to_owned()];
    let mut comparisons: Vec<Vec<Vec<f64>>> = vec![Vec::new(); report.repeats as usize];
    for metric in expansion.sweep.criteria.get(case.metric).unwrap_or(&alone) {
        let gauge = Gauge::of(metric)
            .map_err(|_| format!("The sweep has no criterion or metric named {metric}."))?;
        let better = if gauge.higher_is_better() { f64::max } else { f64::min };
        for &point in &case.points {
            let values_of = |strategy: &String| case.sweep.values(point, strategy, metric);
            let by_strategy: Vec<_> =
                report.strategies.iter().map(values_of).collect::<Result<_, _>>()?;
            for (repeat, found) in comparisons.iter_mut().enumerate() {
                let values = by_strategy.iter().map(|values| values[repeat]);
                let best = values.clone().reduce(better).unwrap_or(0.0);
                found.extend(values.map(|value| irms(value, best)).collect::<Option<Vec<f64>>>());
            }
        }
    }
    if comparisons.iter().any(Vec::is_empty) {
        return Err(format!(
            "There is no distance from the best by {}, as the best is 0.",
            case.metric
        ));
    }
    let means = |found: &Vec<Vec<f64>>| {
        let total =
            |strategy: usize| found.iter().map(|distances| distances[strategy]).sum::<f64>();
        (0..report.strategies.len()).map(|strategy| total(strategy) / found.len() as f64).collect()
    };
    Ok(comparisons.iter().map(means).collect())
}

fn p_value(case: &Case<'_>) -> Result<Measurement, Lack> {
    let mut analyses = case.sweep.report.analyses.iter();
    let found = analyses
        .find(|(point, analysis)| case.points == [*point] && analysis.metric.name() == case.metric);
    let mut rows = found.into_iter().flat_map(|(_, analysis)| &analysis.anova_of_means);
    match rows.find(|row| row.source == case.subject).and_then(|row| row.p) {
        Some(value) => Ok(Measurement { value, margin: None, basis: Basis::P }),
        None => Err(format!("The sweep has no p-value of {} for {}.", case.subject, case.metric)),
    }
}
