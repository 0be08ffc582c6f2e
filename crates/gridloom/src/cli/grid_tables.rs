use clap::Args;
use gridloom_base::text;
use gridloom_present::grid;
use gridloom_schema::report::Report;
use gridloom_schema::{Metric, Metrics};

use super::table::{row, table};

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

        let extras = [is_comparison.then_some("From best"), first.knows.map(|_| "Knew")];
        let labels =
            metrics.iter().map(|metric| metric.label()).chain(extras.into_iter().flatten());
        let mut rows = vec![row("Strategy", labels.map(Into::into))];
        for run in &report.runs {
            let extras = [
                is_comparison.then(|| grid::from_best(run)),
                run.knows.map(|knows| knows.to_string()),
            ];
            rows.push(row(
                &run.strategy.to_string(),
                cells(&run.metrics).into_iter().chain(extras.into_iter().flatten()),
            ));
            for site in run.sites.iter().filter(|_| self.per_site) {
                let index = site.site as usize;
                let label = format!(
                    "  {} ({})",
                    report.sites[index].label(index),
                    text::counted(site.jobs, "job")
                );
                rows.push(row(&label, cells(&site.metrics)));
            }
            for group in &run.groups {
                rows.push(row(
                    &format!("  {} ({})", group.name, text::counted(group.jobs, "job")),
                    cells(&group.metrics),
                ));
            }
        }
        format!(
            "{}: {}\n{}\n\n{}",
            report.workload.name,
            grid::job_counts(&first.counts),
            grid::summary(report),
            table(&rows)
        )
    }
}
