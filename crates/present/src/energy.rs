//! Energy, carbon and cost, for the reports that have no table of all metrics.

use gridloom_schema::report::{Report, Run};
use gridloom_schema::{Metric, MetricScope};

use crate::{Cell, Heading, Table};

/// Those of the three that a run has.
pub fn metrics_of(run: &Run) -> impl Iterator<Item = Metric> {
    Metric::with_scope(MetricScope::WithWatts).filter(|metric| run.metrics.contains_key(metric))
}

/// A row for each run. There is no table unless energy is counted.
pub fn table(report: &Report) -> Option<Table> {
    let metrics: Vec<Metric> = metrics_of(&report.runs[0]).collect();
    if metrics.is_empty() {
        return None;
    }
    let mut table = Table::new(["Run"]);
    table.headings.extend(metrics.iter().copied().map(Heading::of_metric));
    for run in &report.runs {
        let cells = metrics.iter().map(|&metric| Cell::figure(metric.unit(), run.metric(metric)));
        table.push(run.strategy.to_string(), cells);
    }
    Some(table)
}
