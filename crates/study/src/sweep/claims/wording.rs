//! A claim's figures in words.

use gridloom_base::{Unit, text};
use gridloom_schema::report::{CaseFinding, Gauge};
use gridloom_schema::scenario::SECONDS_KEY;

use super::cases::Case;
use super::figures::{Basis, Measurement};
use crate::sweep::summary::distinct;

/// From here up, a ratio reads better as a multiple than in percent.
const LEAST_MULTIPLE: f64 = 2.0;

/// Names each case by what sets it apart from the others.
pub(super) fn case_names(cases: &[Case<'_>]) -> Vec<String> {
    let parts_of = |case: &Case<'_>| {
        let mut parts = vec![case.sweep.report.name.clone()];
        parts.extend(case.conditions.iter().cloned());
        parts.push(strategy_name(case.subject).into());
        parts.push(metric_label(case).into());
        parts
    };
    let all: Vec<Vec<String>> = cases.iter().map(parts_of).collect();
    let name = |parts: &Vec<String>| {
        let mut own = parts.clone();
        own.retain(|part| all.iter().any(|other| !other.contains(part)));
        own.join(", ")
    };
    all.iter().map(name).collect()
}

/// A group is called by what its members' names have in common.
fn strategy_name(name: &str) -> &str {
    if name.contains('*') { name.trim_matches(['*', '+', '-']) } else { name }
}

fn metric_label<'a>(case: &Case<'a>) -> &'a str {
    match Gauge::of(case.metric) {
        Ok(gauge) => gauge.label,
        Err(_) if case.metric == SECONDS_KEY => "Time to run",
        Err(_) => case.metric,
    }
}

/// Of the figures that have a mean, only a run's time is not a metric.
fn unit(case: &Case<'_>) -> Unit {
    Gauge::of(case.metric).map_or(Unit::Seconds, |gauge| gauge.unit)
}

/// One case's figure, with its interval.
pub(super) fn figure(case: &Case<'_>, figure: &Measurement) -> String {
    let &Measurement { value, margin, .. } = figure;
    match &figure.basis {
        Basis::Mean => unit(case).show_interval(value, margin),
        Basis::Ratio { rival, own_mean, rival_mean } => {
            let [own, theirs] = pair_of_means(unit(case), *own_mean, *rival_mean);
            format!("{} {} ({own} against {theirs})", relation(value, margin), strategy_name(rival))
        }
        Basis::Rank { among, percent_from_best } => {
            let place = format!("{} of {among}", rank(value, margin));
            if *percent_from_best == 0.0 {
                return place;
            }
            format!("{place}, {} from the best", text::percent(percent_from_best / 100.0))
        }
        Basis::P => format!("p {}", p_value(value)),
    }
}

/// Shows two means precisely enough to tell their difference, and the smaller of them.
fn pair_of_means(unit: Unit, own: f64, theirs: f64) -> [String; 2] {
    let finest = f64::min((own - theirs).abs(), own.min(theirs) / 2.0);
    [own, theirs].map(|mean| {
        if finest == 0.0 {
            return unit.show(mean);
        }
        let [shown, _] = unit.show_with_margin(mean, finest);
        shown
    })
}

/// A sentence that gives the one case's figure, or the least and the greatest of several.
pub(super) fn all_figures(cases: &[Case<'_>], figures: &[Measurement]) -> String {
    let mut sorted: Vec<_> = cases.iter().zip(figures).collect();
    sorted.sort_by(|(_, a), (_, b)| a.value.total_cmp(&b.value));
    let (Some(&(case, least)), Some(&(last_case, greatest))) = (sorted.first(), sorted.last())
    else {
        return String::new();
    };
    let label = distinct(cases.iter().map(metric_label)).join(", ");
    if cases.len() == 1 {
        return format!("{label}: {}.", figure(case, least));
    }
    let low = brief_figure(case, least);
    let high = brief_figure(last_case, greatest);
    if low == high {
        return format!("{label}: {low}.");
    }
    format!("{label}: {}.", range(&low, &high))
}

/// Says only once what follows both figures, as in `from 5.0% to 2.5% below FCFS`.
fn range(low: &str, high: &str) -> String {
    for word in [" below ", " above ", " times ", " of "] {
        if let Some((first, rest)) = low.split_once(word)
            && high.split_once(word).is_some_and(|(_, same)| same == rest)
        {
            return format!("from {first} to {high}");
        }
    }
    format!("from {low} to {high}")
}

fn brief_figure(case: &Case<'_>, figure: &Measurement) -> String {
    match &figure.basis {
        Basis::Mean => unit(case).show(figure.value),
        Basis::Ratio { rival, .. } => {
            format!("{} {}", relation(figure.value, None), strategy_name(rival))
        }
        Basis::Rank { among, .. } => format!("{} of {among}", rank(figure.value, None)),
        Basis::P => format!("p {}", p_value(figure.value)),
    }
}

/// Counts the cases that hold. A single case needs no count, unless it is too close to call.
pub(super) fn tally(cases: &[CaseFinding]) -> Option<String> {
    let count = |holds: Option<bool>| cases.iter().filter(|case| case.holds == holds).count();
    let all = cases.len();
    let outcomes = [(Some(true), "holds"), (Some(false), "fails"), (None, "is too close to call")];
    let mut parts = Vec::new();
    for (holds, words) in outcomes {
        match count(holds) {
            0 => {}
            1 if all == 1 => return holds.is_none().then(|| "It is too close to call.".into()),
            2 if all == 2 => return Some(format!("It {words} in both cases.")),
            some if some == all => return Some(format!("It {words} in all {all} cases.")),
            some => parts.push(format!("{words} in {some}")),
        }
    }
    let last = parts.pop()?;
    Some(format!("Of {all} cases, it {} and {last}.", parts.join(", ")))
}

/// Words a ratio so that a rival's name can follow, as in `3.1% ± 0.4% above`.
fn relation(ratio: f64, margin: Option<f64>) -> String {
    if ratio >= LEAST_MULTIPLE {
        return format!("{} times", Unit::Number.show_interval(ratio, margin));
    }
    if ratio == 1.0 && margin.is_none() {
        return "the same as".into();
    }
    let side = if ratio < 1.0 { "below" } else { "above" };
    format!("{} {side}", Unit::Share.show_interval((ratio - 1.0).abs(), margin))
}

fn rank(place: f64, margin: Option<f64>) -> String {
    if margin.is_some() || place.fract() != 0.0 {
        return format!("mean rank {}", Unit::Number.show_interval(place, margin));
    }
    let place = place as u64;
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

fn p_value(p: f64) -> String {
    if p < 0.0001 { "< 0.0001".into() } else { format!("= {p:.4}") }
}
