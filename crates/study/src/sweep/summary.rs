//! One sweep's runs, gathered into cells and ranked.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gridloom_schema::report::{Analysis, Cell, Ranking, RunRecord, SweepReport};
use gridloom_schema::scenario::Command;
use gridloom_schema::{Metric, RunName};

use super::comparison::{Sample, compare};
use super::plan::{Expansion, Place, Plan};
use super::rivals::{Rival, Rivalry};
use crate::models::optimize::analyse;
use crate::statistics::{Intervals, mean};

/// One strategy in one run. A run that failed has one, without figures.
pub(super) struct StrategyRow<'a> {
    pub place: Place,
    pub record: &'a RunRecord,
    pub strategy: Cow<'a, str>,
    pub readings: &'a [(String, Option<f64>)],
}

impl<'a> StrategyRow<'a> {
    pub fn all_of(record: &'a RunRecord, place: Place, sweep: &'a Expansion) -> Vec<Self> {
        let mut rows = Vec::new();
        for (name, readings) in &record.rows {
            // A what-if changes its run's first strategy, so each variant has a what-if of its own.
            let is_ambiguous =
                sweep.variants.len() > 1 && matches!(name.parse(), Ok(RunName::WhatIf(_)));
            let (first_name, _) = &record.rows[0];
            let strategy = if is_ambiguous {
                Cow::Owned(format!("{first_name}, {name}"))
            } else {
                Cow::Borrowed(name.as_str())
            };
            rows.push(Self { place, record, strategy, readings });
        }
        if record.error.is_some() {
            let variant = &sweep.variants[place.variant].name;
            let name = if variant.is_empty() { "all" } else { variant };
            rows.push(Self { place, record, strategy: name.into(), readings: &[] });
        }
        rows
    }

    /// The run's seconds, unless they are mostly those of other strategies that share the run.
    pub fn own_seconds(&self) -> Option<f64> {
        // An optimiser takes most of the time of the run that it shares with the heuristics.
        let is_optimiser = matches!(self.strategy.parse(), Ok(RunName::Other(_)));
        (self.record.rows.len() <= 1 || is_optimiser).then_some(self.record.seconds)
    }

    pub fn value(&self, key: &str) -> Option<f64> {
        let (_, value) = self.readings.iter().find(|(other, _)| other == key)?;
        *value
    }
}

/// Gives each name once, in the order in which they first come.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|&name| seen.insert(name)).map(Into::into).collect()
}

pub(super) fn summarise(plan: &Plan, sweep: &Expansion, rows: &[&StrategyRow<'_>]) -> SweepReport {
    let recorded = distinct(rows.iter().flat_map(|row| row.readings).map(|(key, _)| key.as_str()));
    let asked: Vec<&str> = if sweep.sweep.metrics.is_empty() {
        sweep.command.model().usual_metrics.into()
    } else {
        sweep.sweep.metrics.iter().map(String::as_str).collect()
    };
    let strategies = distinct(rows.iter().map(|row| &*row.strategy));
    let mut groups: BTreeMap<(usize, usize), Vec<&StrategyRow<'_>>> = BTreeMap::new();
    for &row in rows {
        let strategy = strategies.iter().position(|name| *name == row.strategy).unwrap_or_default();
        groups.entry((row.place.point, strategy)).or_default().push(row);
    }
    let cell = |(&(point, strategy), rows): (&(usize, usize), &Vec<&StrategyRow<'_>>)| Cell {
        point,
        strategy,
        runs: rows.iter().map(|row| row.record.run).collect(),
        error: rows.iter().find_map(|row| row.record.error.clone()),
        mean_seconds: mean(&rows.iter().map(|row| row.record.seconds).collect::<Vec<_>>()),
        shares_runs: rows[0].own_seconds().is_none(),
        estimates: Vec::new(),
    };
    let mut report = SweepReport {
        name: sweep.sweep.name.clone(),
        axes: sweep.axes.clone(),
        repeats: sweep.repeats,
        strategies,
        charted: distinct(asked.iter().copied()).len(),
        metrics: distinct(asked.into_iter().chain(recorded.iter().map(String::as_str))),
        cells: groups.iter().map(cell).collect(),
        rankings: Vec::new(),
        analyses: analyses(plan, sweep, rows),
    };
    let rivalry = Rivalry::new(sweep, &report);
    for (place, axis) in report.axes.iter_mut().enumerate() {
        axis.is_compared = rivalry.compares_along(place);
    }
    estimate(&mut report, &rivalry, &groups.into_values().collect::<Vec<_>>());
    let overall = [("Overall".into(), report.metrics[..report.charted].to_vec())].into();
    let criteria = if sweep.sweep.criteria.is_empty() { &overall } else { &sweep.sweep.criteria };
    report.rankings = criteria
        .iter()
        .map(|(criterion, metrics)| rank(&report, &rivalry, criterion, metrics))
        .filter(|ranking| ranking.places.len() > 1)
        .collect();
    report
}

/// One cell of a contest for each rival. Where several cells ran the same policy, it is the one with most runs.
fn entrants<'a>(
    rivalry: &'a Rivalry,
    contest: &[usize],
    runs_of: impl Fn(usize) -> usize,
) -> BTreeMap<&'a Rival, usize> {
    let mut entrants = BTreeMap::new();
    for &cell in contest.iter().filter(|&&cell| runs_of(cell) > 0) {
        let entrant = entrants.entry(&rivalry.rivals[cell]).or_insert(cell);
        if runs_of(cell) > runs_of(*entrant) {
            *entrant = cell;
        }
    }
    entrants
}

/// `groups` has each cell's rows.
fn estimate(report: &mut SweepReport, rivalry: &Rivalry, groups: &[Vec<&StrategyRow<'_>>]) {
    let mut intervals = Intervals::default();
    for metric in 0..report.metrics.len() {
        let gauge = report.gauge(metric);
        let sample = |rows: &Vec<&StrategyRow<'_>>| -> Sample {
            rows.iter().filter_map(|row| Some((row.place.repeat, row.value(gauge.key)?))).collect()
        };
        let samples: Vec<Sample> = groups.iter().map(sample).collect();
        for contest in &rivalry.contests {
            let entrants = entrants(rivalry, contest, |cell| samples[cell].len());
            let rivals: Vec<&Sample> = entrants.values().map(|&cell| &samples[cell]).collect();
            let own = contest.iter().map(|&cell| &samples[cell]);
            let estimates = compare(own, &rivals, gauge.higher_is_better(), &mut intervals);
            for (&cell, estimate) in contest.iter().zip(estimates) {
                report.cells[cell].estimates.push(estimate);
            }
        }
    }
}

/// Ranks the rivals by their mean distance from the best. It counts only the contests and metrics in which
/// every rival has a distance, so that none gains by a gap in its results.
fn rank(report: &SweepReport, rivalry: &Rivalry, criterion: &str, metrics: &[String]) -> Ranking {
    let runs_of = |cell: usize| {
        let estimates = report.cells[cell].estimates.iter().flatten();
        estimates.map(|estimate| estimate.count).max().unwrap_or(0)
    };
    let contests: Vec<_> =
        rivalry.contests.iter().map(|contest| entrants(rivalry, contest, runs_of)).collect();
    let mut distances: BTreeMap<&Rival, Vec<f64>> =
        contests.iter().flatten().map(|(&rival, _)| (rival, Vec::new())).collect();
    let count = distances.len();
    for entrants in contests.iter().filter(|entrants| entrants.len() == count) {
        for metric in
            (0..report.metrics.len()).filter(|&metric| metrics.contains(&report.metrics[metric]))
        {
            let from_best = |&cell: &usize| report.cells[cell].estimates[metric]?.from_best;
            let found: Option<Vec<f64>> = entrants.values().map(from_best).collect();
            for (&rival, distance) in entrants.keys().zip(found.unwrap_or_default()) {
                distances.entry(rival).or_default().push(distance);
            }
        }
    }
    let mut places: Vec<(String, Option<f64>)> = distances
        .into_iter()
        .map(|(rival, found)| {
            (rivalry.name(rival, report), (!found.is_empty()).then(|| mean(&found)))
        })
        .collect();
    places.sort_by(|(_, a), (_, b)| a.unwrap_or(f64::MAX).total_cmp(&b.unwrap_or(f64::MAX)));
    Ranking { criterion: criterion.into(), metrics: metrics.into(), places }
}

/// Gives the analyses of variance of a calibration, each with its point. A point with a failed run has none.
fn analyses(plan: &Plan, sweep: &Expansion, rows: &[&StrategyRow<'_>]) -> Vec<(usize, Analysis)> {
    let mut found = Vec::new();
    if sweep.command != Command::Calibrate {
        return found;
    }
    for point in 0..sweep.points {
        let rows: Vec<_> = rows.iter().filter(|row| row.place.point == point).collect();
        for metric in [Metric::Makespan, Metric::MeanTurnaround] {
            let values: Vec<f64> =
                rows.iter().filter_map(|row| row.value(&metric.to_string())).collect();
            if values.len() < sweep.variants.len() * sweep.repeats as usize {
                continue;
            }
            let Ok(scenario) = plan.scenario_of(rows[0].record.run) else { continue };
            let batches =
                if scenario.workload.depends_on_seed() { sweep.repeats as usize } else { 1 };
            found.push((point, analyse(metric, &values, batches)));
        }
    }
    found
}
