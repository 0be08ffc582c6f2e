//! A study's report and its tables.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::iter::once;

use gridloom_base::text::count;
use gridloom_formats::write_table;
use gridloom_schema::Metric;
use gridloom_schema::files::StudyTable;
use gridloom_schema::report::{Cell, Levels, RunRecord, StudyReport, SweepReport, Warning};

use super::Plan;
use super::claims::{Evidence, judge};
use super::summary::{StrategyRow, distinct, summarise};

pub struct StudyResult {
    pub report: StudyReport,
    pub plan: Plan,
    records: Vec<RunRecord>,
}

fn rows<'a>(plan: &'a Plan, records: &'a [RunRecord]) -> impl Iterator<Item = StrategyRow<'a>> {
    records.iter().flat_map(|record| {
        let place = plan.place(record.run);
        StrategyRow::all_of(record, place, &plan.sweeps[place.sweep])
    })
}

/// Gives the first warning of each kind, and says how many runs had one like it.
fn warnings(records: &[RunRecord]) -> Vec<Warning> {
    let mut firsts: Vec<Warning> = Vec::new();
    for warning in records.iter().flat_map(|record| &record.warnings) {
        if firsts.iter().all(|first| first.kind != warning.kind) {
            firsts.push(warning.clone());
        }
    }
    for first in &mut firsts {
        let has_one =
            |record: &&RunRecord| record.warnings.iter().any(|other| other.kind == first.kind);
        first.message = match records.iter().filter(has_one).count() as u64 {
            1 => format!("In one run: {}", first.message),
            runs => format!("{} ({} runs had a warning like this.)", first.message, count(runs)),
        };
    }
    firsts
}

fn number(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl StudyResult {
    pub fn new(plan: Plan, inputs: BTreeMap<String, String>, mut records: Vec<RunRecord>) -> Self {
        records.sort_by_key(|record| record.run);
        let all: Vec<StrategyRow<'_>> = rows(&plan, &records).collect();
        let mut by_sweep = vec![Vec::new(); plan.sweeps.len()];
        for row in &all {
            by_sweep[row.place.sweep].push(row);
        }
        let parts = || plan.sweeps.iter().zip(&by_sweep);
        let sweeps: Vec<SweepReport> =
            parts().map(|(sweep, rows)| summarise(&plan, sweep, rows)).collect();
        let evidence: Vec<Evidence<'_>> = parts()
            .zip(&sweeps)
            .map(|((sweep, rows), report)| Evidence::new(report, sweep, rows))
            .collect();
        let claims = plan.scenario.study.iter().flat_map(|study| judge(study, &evidence)).collect();
        let report = StudyReport {
            gridloom: crate::VERSION.into(),
            scenario: plan.scenario.clone(),
            inputs,
            runs: plan.run_count(),
            finished: records.len(),
            failed: records.iter().filter(|record| record.error.is_some()).count(),
            claims,
            sweeps,
            warnings: warnings(&records),
        };
        Self { report, plan, records }
    }

    pub fn write(&self, table: StudyTable, out: impl Write) -> io::Result<()> {
        match table {
            StudyTable::Results => self.write_results(out),
            StudyTable::Timings => self.write_timings(out),
            StudyTable::Summary => self.write_summary(out),
        }
    }

    fn write_results(&self, out: impl Write) -> io::Result<()> {
        let mut keys = self.varied_keys();
        // This table has a column of its own for the seed that each run used.
        keys.retain(|key| key != "seed");
        let readings = rows(&self.plan, &self.records).flat_map(|row| row.readings);
        let metrics = distinct(readings.map(|(key, _)| key.as_str()));
        let (newer, older): (Vec<_>, Vec<_>) = metrics.into_iter().partition(|key| is_newer(key));
        let mut columns = vec!["strategy", "run", "repeat", "seed"];
        columns.extend(older.iter().map(String::as_str));
        columns.extend(["warnings", "error"]);
        columns.extend(newer.iter().map(String::as_str));

        let lines = rows(&self.plan, &self.records).map(|row| {
            let mut line = self.run_cells(&keys, &row);
            line.extend(self.figures(&row, &older));
            line.extend(newer.iter().map(|key| number(row.value(key))));
            line
        });
        write_table(out, once(headings(&keys, &columns)).chain(lines))
    }

    fn write_timings(&self, out: impl Write) -> io::Result<()> {
        let keys = self.varied_keys();
        let columns = ["strategy", "run", "repeat", "seconds"];
        let lines = rows(&self.plan, &self.records).map(|row| {
            let mut line = self.run_cells(&keys, &row);
            line.push(format!("{:.4}", row.record.seconds));
            line
        });
        write_table(out, once(headings(&keys, &columns)).chain(lines))
    }

    fn write_summary(&self, out: impl Write) -> io::Result<()> {
        let keys = &self.varied_keys();
        let columns = [
            "strategy",
            "metric",
            "runs",
            "mean",
            "margin",
            "rank",
            "from_best",
            "difference",
            "difference_margin",
        ];
        let lines = self.report.sweeps.iter().flat_map(|sweep| {
            sweep.cells.iter().flat_map(move |cell| summary_lines(sweep, cell, keys))
        });
        write_table(out, once(headings(keys, &columns)).chain(lines))
    }

    /// Every setting that some sweep varies has a column in each table.
    fn varied_keys(&self) -> Vec<String> {
        let axes = self.report.sweeps.iter().flat_map(|sweep| &sweep.axes);
        distinct(axes.map(|axis| axis.key.as_str()))
    }

    /// The cells that say which run a line is about.
    fn run_cells(&self, keys: &[String], row: &StrategyRow<'_>) -> Vec<String> {
        let mut cells = point_cells(&self.report.sweeps[row.place.sweep], row.place.point, keys);
        cells.push(row.strategy.to_string());
        cells.push(row.record.run.to_string());
        cells.push(row.place.repeat.to_string());
        cells
    }

    /// The cells of a run's seed, metrics, warnings and error.
    fn figures(&self, row: &StrategyRow<'_>, metrics: &[String]) -> Vec<String> {
        let seed = match self.plan.scenario_of(row.record.run) {
            Ok(scenario) => scenario.seed.to_string(),
            Err(_) => String::new(),
        };
        let kinds: Vec<String> = row.record.warnings.iter().map(kind_name).collect();
        let mut cells = vec![seed];
        cells.extend(metrics.iter().map(|key| number(row.value(key))));
        cells.push(kinds.join(" "));
        cells.push(row.record.error.clone().unwrap_or_default());
        cells
    }
}

/// The metrics that came after the first release stand last in a table, so that the other columns keep their places.
fn is_newer(key: &str) -> bool {
    let is_of_workflows = matches!(key, "slr" | "speedup");
    is_of_workflows || key.parse().is_ok_and(|metric: Metric| metric >= Metric::UserFairness)
}

/// A table names a kind of warning as the JSON does.
fn kind_name(warning: &Warning) -> String {
    serde_json::json!(warning.kind).as_str().unwrap_or_default().into()
}

fn headings(keys: &[String], columns: &[&str]) -> Vec<String> {
    let mut headings = vec!["sweep".to_owned()];
    headings.extend_from_slice(keys);
    headings.extend(columns.iter().map(|&column| column.to_owned()));
    headings
}

/// The sweep's name, and the value of each key at the point. A key that this sweep does not vary is left blank.
fn point_cells(sweep: &SweepReport, point: usize, keys: &[String]) -> Vec<String> {
    let levels = Levels::of_point(&sweep.axes, point);
    let mut cells = vec![sweep.name.clone()];
    for key in keys {
        match sweep.axes.iter().position(|axis| axis.key == *key) {
            Some(axis) => cells.push(sweep.axes[axis].labels[levels[axis]].clone()),
            None => cells.push(String::new()),
        }
    }
    cells
}

/// A cell has a line for each metric that has an estimate.
fn summary_lines(sweep: &SweepReport, cell: &Cell, keys: &[String]) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    for (metric, estimate) in sweep.metrics.iter().zip(&cell.estimates) {
        let Some(estimate) = estimate else { continue };
        let figures = [
            Some(estimate.count as f64),
            Some(estimate.mean),
            estimate.margin,
            Some(estimate.rank as f64),
            estimate.from_best,
            estimate.difference,
            estimate.difference_margin,
        ];
        let mut line = point_cells(sweep, cell.point, keys);
        line.push(sweep.strategies[cell.strategy].clone());
        line.push(metric.clone());
        line.extend(figures.map(number));
        lines.push(line);
    }
    lines
}
