//! A study's report and its tables.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gridloom_base::text::counted;
use gridloom_formats::write_table;
use gridloom_schema::files::StudyTable;
use gridloom_schema::report::{Levels, RunRecord, StudyReport, Warning};

use super::Plan;
use super::summary::{Row, distinct, summarise};

pub struct StudyResult {
    pub report: StudyReport,
    pub plan: Plan,
    records: Vec<RunRecord>,
}

fn rows<'a>(plan: &'a Plan, records: &'a [RunRecord]) -> impl Iterator<Item = Row<'a>> {
    records.iter().flat_map(|record| {
        let place = plan.place(record.run);
        Row::all_of(record, place, &plan.sweeps[place.sweep])
    })
}

fn warnings(records: &[RunRecord]) -> Vec<Warning> {
    let mut kinds: Vec<(&Warning, u64)> = Vec::new();
    for warning in records.iter().flat_map(|record| &record.warnings) {
        match kinds.iter_mut().find(|(first, _)| first.kind == warning.kind) {
            Some((_, count)) => *count += 1,
            None => kinds.push((warning, 1)),
        }
    }
    kinds
        .into_iter()
        .map(|(first, count)| Warning {
            kind: first.kind,
            message: format!("Given {}, first as: {}", counted(count, "time"), first.message),
        })
        .collect()
}

fn number(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl StudyResult {
    pub fn new(plan: Plan, inputs: BTreeMap<String, String>, mut records: Vec<RunRecord>) -> Self {
        records.sort_by_key(|record| record.run);
        let all: Vec<Row<'_>> = rows(&plan, &records).collect();
        let sweeps = plan.sweeps.iter().enumerate().map(|(index, sweep)| {
            summarise(
                &plan,
                sweep,
                &all.iter().filter(|row| row.place.sweep == index).collect::<Vec<_>>(),
            )
        });
        let report = StudyReport {
            gridloom: crate::VERSION.into(),
            scenario: plan.scenario.clone(),
            inputs,
            runs: plan.run_count(),
            finished: records.len(),
            failed: records.iter().filter(|record| record.error.is_some()).count(),
            sweeps: sweeps.collect(),
            warnings: warnings(&records),
        };
        Self { report, plan, records }
    }

    pub fn write(&self, table: StudyTable, out: impl Write) -> io::Result<()> {
        // The results have a column for the seed that each run used.
        let keys = distinct(
            self.report
                .sweeps
                .iter()
                .flat_map(|sweep| &sweep.axes)
                .map(|axis| axis.key.as_str())
                .filter(|&key| key != "seed" || table != StudyTable::Results),
        );
        let headings = |own: &[&str]| {
            [
                vec!["sweep".into()],
                keys.clone(),
                own.iter().map(|&heading| heading.into()).collect(),
            ]
            .concat()
        };
        let settings = |sweep: usize, point: usize| -> Vec<String> {
            let report = &self.report.sweeps[sweep];
            let levels = Levels::of_point(&report.axes, point);
            let label = |key: &String| {
                report
                    .axes
                    .iter()
                    .zip(&levels)
                    .find(|(axis, _)| axis.key == *key)
                    .map(|(axis, &level)| axis.labels[level].clone())
                    .unwrap_or_default()
            };
            [report.name.clone()].into_iter().chain(keys.iter().map(label)).collect()
        };
        let of_run = |row: &Row<'_>, own: Vec<String>| {
            [
                settings(row.place.sweep, row.place.point),
                vec![
                    row.strategy.to_string(),
                    row.record.run.to_string(),
                    row.place.repeat.to_string(),
                ],
                own,
            ]
            .concat()
        };
        let runs = || rows(&self.plan, &self.records);
        match table {
            StudyTable::Results => {
                let metrics =
                    distinct(runs().flat_map(|row| row.readings).map(|(key, _)| key.as_str()));
                let own: Vec<&str> = ["strategy", "run", "repeat", "seed"]
                    .into_iter()
                    .chain(metrics.iter().map(String::as_str))
                    .chain(["warnings", "error"])
                    .collect();
                write_table(
                    out,
                    [headings(&own)]
                        .into_iter()
                        .chain(runs().map(|row| of_run(&row, self.figures(&row, &metrics)))),
                )
            }
            StudyTable::Timings => write_table(
                out,
                [headings(&["strategy", "run", "repeat", "seconds"])].into_iter().chain(
                    runs().map(|row| of_run(&row, vec![format!("{:.4}", row.record.seconds)])),
                ),
            ),
            StudyTable::Summary => {
                let own = [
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
                write_table(
                    out,
                    [headings(&own)].into_iter().chain(
                        self.estimates()
                            .map(|(sweep, point, own)| [settings(sweep, point), own].concat()),
                    ),
                )
            }
        }
    }

    fn figures(&self, row: &Row<'_>, metrics: &[String]) -> Vec<String> {
        let seed = self
            .plan
            .scenario_of(row.record.run)
            .map(|scenario| scenario.seed.to_string())
            .unwrap_or_default();
        let kinds: Vec<String> = row
            .record
            .warnings
            .iter()
            .map(|warning| serde_json::json!(warning.kind).as_str().unwrap_or_default().into())
            .collect();
        [seed]
            .into_iter()
            .chain(metrics.iter().map(|key| number(row.value(key))))
            .chain([kinds.join(" "), row.record.error.clone().unwrap_or_default()])
            .collect()
    }

    /// Each with its sweep and its point.
    fn estimates(&self) -> impl Iterator<Item = (usize, usize, Vec<String>)> {
        let cells =
            self.report.sweeps.iter().enumerate().flat_map(|(index, sweep)| {
                sweep.cells.iter().map(move |cell| (index, sweep, cell))
            });
        cells.flat_map(|(index, sweep, cell)| {
            sweep.metrics.iter().zip(&cell.estimates).filter_map(move |(metric, &estimate)| {
                let found = estimate?;
                let figures = [
                    Some(found.count as f64),
                    Some(found.mean),
                    found.margin,
                    Some(found.rank as f64),
                    found.from_best,
                    found.difference,
                    found.difference_margin,
                ];
                Some((
                    index,
                    cell.point,
                    [sweep.strategies[cell.strategy].clone(), metric.clone()]
                        .into_iter()
                        .chain(figures.map(number))
                        .collect(),
                ))
            })
        })
    }
}
