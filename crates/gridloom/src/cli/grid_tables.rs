//! The table of a grid's runs, and the flags that add to it.

use clap::Args;
use gridloom_base::text;
use gridloom_present::metrics::{compared_cell, metric_heading};
use gridloom_present::{Cell, Datum, Heading, Row, Table, grid, log};
use gridloom_schema::report::{Report, Run};
use gridloom_schema::{Metric, MetricScope, Metrics, Scenario};

use super::printout::Printout;

#[derive(Args)]
pub struct TableFlags {
    /// Print every metric
    #[arg(long)]
    all_metrics: bool,
    /// Print each site's metrics too
    #[arg(long)]
    per_site: bool,
}

/// A site or a group of jobs, whose row stands under its run's.
struct Part<'a> {
    name: String,
    jobs: u32,
    metrics: &'a Metrics,
}

impl TableFlags {
    pub fn show(&self, report: &Report, usual: &[Metric]) -> Printout {
        let counts = grid::job_counts(&report.runs[0].counts);
        let mut printout = Printout::default();
        printout.text(&format!("{}: {counts}\n{}\n", report.workload.name, grid::summary(report)));
        printout.table(self.run_table(report, usual));
        if let Some(agreement) = log::agreement_table(report) {
            printout.table(agreement);
        }
        printout
    }

    fn run_table(&self, report: &Report, usual: &[Metric]) -> Table {
        let runs = &report.runs;
        let is_listed = |metric: &Metric| {
            self.all_metrics
                || usual.contains(metric)
                || metric.scope() == MetricScope::WithWatts
                || is_added_to_ranking(report, *metric)
        };
        let metrics: Vec<Metric> = runs[0].metrics.keys().copied().filter(is_listed).collect();
        let has_parts = self.per_site || runs.iter().any(|run| !run.groups.is_empty());
        let is_comparison = runs.len() > 1;

        // In a CSV file, each row says whose part it is.
        let saved_as: &[&str] =
            if has_parts { &["Strategy", "Part", "Jobs"] } else { &["Strategy"] };
        let mut table = Table::new([Heading::from("Strategy").saved_as(saved_as.iter().copied())]);
        table
            .headings
            .extend(metrics.iter().map(|&metric| metric_heading(metric, &report.scenario)));
        if is_comparison {
            table.headings.push(Heading::in_percent("From best"));
        }
        if runs[0].knows.is_some() {
            table.headings.push("Knew".into());
        }
        for run in runs {
            let mut name = Cell::from(run.strategy.to_string());
            if has_parts {
                name.data.extend([Datum::Words(String::new()), Datum::Number(None)]);
            }
            let cells = metrics.iter().map(|&metric| compared_cell(runs, run, metric));
            let mut row = Row::new(name, cells);
            if is_comparison {
                row.cells.push(Cell::from_best(run.mean_irms));
            }
            row.cells.extend(run.knows.map(|knows| knows.to_string().into()));
            table.rows.push(row);
            table.rows.extend(self.parts(report, run).iter().map(|part| part.row(run, &metrics)));
        }
        for row in &mut table.rows {
            row.cells.resize(table.headings.len() - 1, Cell::new("", [Datum::Number(None)]));
        }
        table
    }

    fn parts<'a>(&self, report: &Report, run: &'a Run) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        if self.per_site {
            for site in &run.sites {
                let index = site.site as usize;
                let name = report.sites[index].label(index);
                parts.push(Part { name, jobs: site.jobs, metrics: &site.metrics });
            }
        }
        for group in &run.groups {
            parts.push(Part {
                name: group.name.clone(),
                jobs: group.jobs,
                metrics: &group.metrics,
            });
        }
        parts
    }
}

/// A user who ranks the runs by a metric wants to see it.
fn is_added_to_ranking(report: &Report, metric: Metric) -> bool {
    report.scenario.compare.contains(&metric) && !Scenario::default().compare.contains(&metric)
}

impl Part<'_> {
    fn row(&self, run: &Run, metrics: &[Metric]) -> Row {
        let label = format!("  {} ({})", self.name, text::counted(self.jobs, "job"));
        let data = [
            Datum::Words(run.strategy.to_string()),
            Datum::Words(self.name.clone()),
            Datum::Number(Some(self.jobs.into())),
        ];
        let cell = |metric: &Metric| {
            Cell::figure(metric.unit(), self.metrics.get(metric).copied().flatten())
        };
        Row::new(Cell::new(label, data), metrics.iter().map(cell))
    }
}
