//! One sweep's runs, gathered into cells and ranked.

use std::collections::BTreeMap;

use gridloom_schema::Metric;
use gridloom_schema::report::{Analysis, Cell, Ranking, Readings, RunRecord, SweepReport};
use gridloom_schema::scenario::Command;

use super::comparison::{Sample, compare};
use super::plan::{Expansion, Place};
use crate::optimize::analyse;
use crate::statistics::{Intervals, mean};

/// One strategy in one run. A run that failed has one, without figures.
pub(super) struct Row<'a> {
    pub place: Place,
    pub record: &'a RunRecord,
    pub strategy: &'a str,
    pub readings: &'a [(String, Option<f64>)],
}

impl<'a> Row<'a> {
    pub fn all_of(
        record: &'a RunRecord,
        place: Place,
        sweep: &'a Expansion,
    ) -> impl Iterator<Item = Self> {
        let name = Some(sweep.variants[place.variant].name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or("all");
        let rows = record.rows.iter().map(|(strategy, readings): &(String, Readings)| {
            (strategy.as_str(), readings.as_slice())
        });
        rows.chain(record.error.as_ref().map(|_| (name, &[][..])))
            .map(move |(strategy, readings)| Self { place, record, strategy, readings })
    }

    pub fn value(&self, key: &str) -> Option<f64> {
        self.readings.iter().find(|(other, _)| other == key)?.1
    }
}

/// In the order in which they first come.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|&name| seen.insert(name)).map(Into::into).collect()
}

fn usual_metrics(command: Command) -> &'static [&'static str] {
    match command {
        Command::Simulate | Command::Federate => {
            &["mean_wait", "mean_bounded_slowdown", "makespan"]
        }
        Command::Optimize => &["owa"],
        Command::Calibrate => &["makespan", "mean_turnaround"],
        Command::Workflow | Command::Tradeoff => &["makespan", "simulated"],
        Command::Market | Command::Heatmap => &["completed"],
    }
}

pub(super) fn summarise(sweep: &Expansion, rows: &[&Row<'_>]) -> SweepReport {
    let recorded = distinct(rows.iter().flat_map(|row| row.readings).map(|(key, _)| key.as_str()));
    let asked: Vec<&str> = if sweep.sweep.metrics.is_empty() {
        usual_metrics(sweep.command).into()
    } else {
        sweep.sweep.metrics.iter().map(String::as_str).collect()
    };
    let strategies = distinct(rows.iter().map(|row| row.strategy));
    let mut groups: BTreeMap<(usize, usize), Vec<&Row<'_>>> = BTreeMap::new();
    for &row in rows {
        groups
            .entry((
                row.place.point,
                strategies.iter().position(|name| name == row.strategy).unwrap_or_default(),
            ))
            .or_default()
            .push(row);
    }
    let cell = |(&(point, strategy), rows): (&(usize, usize), &Vec<&Row<'_>>)| Cell {
        point,
        strategy,
        runs: rows.iter().map(|row| row.record.run).collect(),
        error: rows.iter().find_map(|row| row.record.error.clone()),
        mean_seconds: mean(&rows.iter().map(|row| row.record.seconds).collect::<Vec<_>>()),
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
        analyses: analyses(sweep, rows),
    };
    estimate(&mut report, &groups.into_values().collect::<Vec<_>>());
    let overall = [("Overall".into(), report.metrics[..report.charted].to_vec())].into();
    let criteria = if sweep.sweep.criteria.is_empty() { &overall } else { &sweep.sweep.criteria };
    report.rankings = criteria
        .iter()
        .map(|(criterion, metrics)| rank(&report, criterion, metrics))
        .filter(|ranking| ranking.places.len() > 1)
        .collect();
    report
}

fn compares_points(report: &SweepReport) -> bool {
    report
        .cells
        .iter()
        .filter(|cell| cell.error.is_none())
        .map(|cell| cell.strategy)
        .collect::<std::collections::BTreeSet<_>>()
        .len()
        < 2
}

/// `groups` has each cell's rows.
fn estimate(report: &mut SweepReport, groups: &[Vec<&Row<'_>>]) {
    let (mut intervals, are_all_rivals) = (Intervals::default(), compares_points(report));
    for metric in 0..report.metrics.len() {
        let (gauge, mut cells) = (report.gauge(metric), report.cells.iter_mut());
        for rivals in groups.chunk_by(|a, b| are_all_rivals || a[0].place.point == b[0].place.point)
        {
            let samples: Vec<Sample> = rivals
                .iter()
                .map(|rows| {
                    rows.iter()
                        .filter_map(|row| Some((row.place.repeat, row.value(gauge.key)?)))
                        .collect()
                })
                .collect();
            compare(&samples, gauge.higher_is_better(), &mut intervals)
                .into_iter()
                .zip(&mut cells)
                .for_each(|(estimate, cell)| cell.estimates.push(estimate));
        }
    }
}

/// Only where every rival has a distance, so that none gains by a gap in its results.
fn rank(report: &SweepReport, criterion: &str, metrics: &[String]) -> Ranking {
    let (by_point, mut distances) = (compares_points(report), BTreeMap::<usize, Vec<f64>>::new());
    let rival = |cell: &Cell| if by_point { cell.point } else { cell.strategy };
    let ran: Vec<&Cell> =
        report.cells.iter().filter(|cell| cell.estimates.iter().any(Option::is_some)).collect();
    distances.extend(ran.iter().map(|cell| (rival(cell), Vec::new())));
    let count = distances.len();
    for cells in
        ran.chunk_by(|a, b| by_point || a.point == b.point).filter(|cells| cells.len() == count)
    {
        for metric in
            (0..report.metrics.len()).filter(|&metric| metrics.contains(&report.metrics[metric]))
        {
            let found: Option<Vec<f64>> =
                cells.iter().map(|cell| cell.estimates[metric]?.from_best).collect();
            cells.iter().zip(found.unwrap_or_default()).for_each(|(cell, distance)| {
                distances.entry(rival(cell)).or_default().push(distance)
            });
        }
    }
    let name = |rival: usize| {
        if by_point { report.settings(rival, 0) } else { report.strategies[rival].clone() }
    };
    let mut places: Vec<(String, Option<f64>)> = distances
        .into_iter()
        .map(|(rival, found)| (name(rival), (!found.is_empty()).then(|| mean(&found))))
        .collect();
    places.sort_by(|a, b| a.1.unwrap_or(f64::MAX).total_cmp(&b.1.unwrap_or(f64::MAX)));
    Ranking { criterion: criterion.into(), metrics: metrics.into(), places }
}

/// Of the points of a calibration whose runs have all succeeded.
fn analyses(sweep: &Expansion, rows: &[&Row<'_>]) -> Vec<(usize, Analysis)> {
    let of_point = |point: usize| {
        [Metric::Makespan, Metric::MeanTurnaround].map(|metric| {
            let values: Vec<f64> = rows
                .iter()
                .filter(|row| row.place.point == point)
                .filter_map(|row| row.value(&metric.to_string()))
                .collect();
            (values.len() == sweep.variants.len() * sweep.repeats as usize)
                .then(|| (point, analyse(metric, values)))
        })
    };
    (0..sweep.points)
        .filter(|_| sweep.command == Command::Calibrate)
        .flat_map(of_point)
        .flatten()
        .collect()
}
