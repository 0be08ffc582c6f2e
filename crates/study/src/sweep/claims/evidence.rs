//! One sweep's figures, repeat by repeat, as claims ask for them.

use std::collections::BTreeMap;

use gridloom_schema::report::SweepReport;
use gridloom_schema::scenario::SECONDS_KEY;

use super::Lack;
use crate::sweep::plan::Expansion;
use crate::sweep::summary::StrategyRow;

pub(in crate::sweep) struct Evidence<'a> {
    pub(super) report: &'a SweepReport,
    pub(super) expansion: &'a Expansion,
    /// The rows of each point and strategy, in the order of their repeats.
    rows: BTreeMap<(usize, &'a str), Vec<&'a StrategyRow<'a>>>,
    is_finished: bool,
}

impl<'a> Evidence<'a> {
    /// `rows` are this sweep's, in the order of their runs.
    pub fn new(
        report: &'a SweepReport,
        expansion: &'a Expansion,
        rows: &[&'a StrategyRow<'a>],
    ) -> Self {
        let ended = rows.chunk_by(|a, b| a.record.run == b.record.run).count();
        let mut by_cell: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &row in rows {
            by_cell.entry((row.place.point, &*row.strategy)).or_default().push(row);
        }
        Self { report, expansion, rows: by_cell, is_finished: ended == expansion.run_count() }
    }

    pub(super) fn named<'s>(sweeps: &'s [Self], name: &str) -> Result<&'s Self, Lack> {
        let found = sweeps.iter().find(|sweep| sweep.report.name == name);
        found.ok_or_else(|| format!("The study has no sweep named \"{name}\"."))
    }

    /// A verdict on the runs that happen to have ended would change as the others end.
    pub(super) fn check_is_finished(&self) -> Result<(), Lack> {
        if self.is_finished { Ok(()) } else { Err("Some of its runs have not ended.".into()) }
    }

    /// The strategies that a name stands for. A `*` at either end of it stands for any text.
    pub(super) fn strategies_named(&self, name: &str) -> Result<Vec<&'a str>, Lack> {
        let pattern = name.to_lowercase();
        let fits = |strategy: &&str| {
            let strategy = strategy.to_lowercase();
            match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
                (Some(ending), _) => strategy.ends_with(ending),
                (None, Some(start)) => strategy.starts_with(start),
                (None, None) => strategy == pattern,
            }
        };
        let found: Vec<&str> =
            self.report.strategies.iter().map(String::as_str).filter(fits).collect();
        if found.is_empty() {
            return Err(format!("The sweep has no result for {name}."));
        }
        Ok(found)
    }

    /// One strategy's value at one point, in each repeat.
    pub(super) fn values(
        &self,
        point: usize,
        strategy: &str,
        metric: &str,
    ) -> Result<Vec<f64>, Lack> {
        let value = |row: &&StrategyRow<'_>| {
            if metric == SECONDS_KEY { row.own_seconds() } else { row.value(metric) }
        };
        let rows = self.rows.get(&(point, strategy)).into_iter().flatten();
        let values: Vec<f64> = rows.filter_map(value).collect();
        if values.len() != self.report.repeats as usize {
            return Err(format!("Some runs give no {metric} for {strategy}."));
        }
        Ok(values)
    }

    /// In each repeat, the mean over some points and over the strategies that a name stands for.
    pub(super) fn means(
        &self,
        points: &[usize],
        name: &str,
        metric: &str,
    ) -> Result<Vec<f64>, Lack> {
        let strategies = self.strategies_named(name)?;
        let mut sums = vec![0.0; self.report.repeats as usize];
        for &point in points {
            for strategy in &strategies {
                for (sum, value) in sums.iter_mut().zip(self.values(point, strategy, metric)?) {
                    *sum += value;
                }
            }
        }
        let count = (points.len() * strategies.len()) as f64;
        Ok(sums.into_iter().map(|sum| sum / count).collect())
    }
}
