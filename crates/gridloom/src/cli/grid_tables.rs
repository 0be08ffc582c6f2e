//! The table of a grid's runs, and the flags that add to it.

use clap::Args;
use gridloom_base::text;
use gridloom_present::{grid, log};
use gridloom_schema::report::Report;
use gridloom_schema::{Metric, Metrics};

use super::table::{row, table, text_table};

#[derive(Args)]
pub struct TableFlags {
    /// Print every metric
    #[arg(long)]
    all_metrics: bool,
    /// Print each site's metrics too
    #[arg(long)]
    per_site: bool,
}

impl TableFlags {
    pub fn show(&self, report: &Report, usual: &[Metric]) -> String {
        let first = &report.runs[0];
        let metrics: Vec<Metric> = first
            .metrics
            .keys()
            .copied()
            .filter(|metric| self.all_metrics || usual.contains(metric))
            .collect();
        let cells = |values: &Metrics| -> Vec<String> {
            metrics
                .iter()
                .map(|metric| metric.show(values.get(metric).copied().flatten()))
                .collect()
        };
        let is_comparison = report.runs.len() > 1;

        let mut headings = row("Strategy", metrics.iter().map(|metric| metric.label().into()));
        if is_comparison {
            headings.push("From best".into());
        }
        if first.knows.is_some() {
            headings.push("Knew".into());
        }
        let mut rows = vec![headings];
        for run in &report.runs {
            let mut line = row(&run.strategy.to_string(), cells(&run.metrics));
            if is_comparison {
                line.push(grid::from_best(run));
            }
            if let Some(knows) = run.knows {
                line.push(knows.to_string());
            }
            rows.push(line);
            if self.per_site {
                for site in &run.sites {
                    let index = site.site as usize;
                    let label = part_label(&report.sites[index].label(index), site.jobs);
                    rows.push(row(&label, cells(&site.metrics)));
                }
            }
            for group in &run.groups {
                rows.push(row(&part_label(&group.name, group.jobs), cells(&group.metrics)));
            }
        }
        let agreement =
            log::agreement_table(report).map(|agreement| format!("\n{}", text_table(&agreement)));
        format!(
            "{}: {}\n{}\n\n{}{}",
            report.workload.name,
            grid::job_counts(&first.counts),
            grid::summary(report),
            table(&rows),
            agreement.unwrap_or_default()
        )
    }
}

/// Names a site or a group of jobs, indented under its run.
fn part_label(name: &str, jobs: u32) -> String {
    format!("  {name} ({})", text::counted(jobs, "job"))
}
