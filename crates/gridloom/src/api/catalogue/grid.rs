//! What every report with schedules of jobs has, and what a federation adds.

use std::collections::BTreeSet;

use gridloom_charts::federation::topology;
use gridloom_present::{federation, grid};
use gridloom_schema::report::{Report, RunCounts};
use gridloom_schema::{Metric, Metrics, Named};
use gridloom_study::GridResult;

use super::{CHART_WIDTH, Catalogue, cluster, log, optimize};
use crate::api::table::{maybe, number, text};
use crate::{Cell, Run, Table};

pub fn catalogue(result: &GridResult) -> Catalogue<'_> {
    let report = &result.report;
    let summary = if report.cluster.is_some() {
        gridloom_present::cluster::summary(report)
    } else if report.analysis.is_some() {
        gridloom_present::log::summary(report)
    } else {
        grid::summary(report)
    };
    let mut catalogue = Catalogue::new(&report.workload.name, &summary);
    catalogue.tables.add("runs", || runs(report));
    catalogue.tables.add("jobs", || jobs(result));
    catalogue.tables.add("counts", || counts(report));
    catalogue.tables.add("sites", || sites(report));
    if report.runs.iter().any(|run| !run.groups.is_empty()) {
        catalogue.tables.add("groups", || groups(report));
    }
    for run in Run::all_of(result) {
        catalogue.charts.add(format!("gantt/{}", run.strategy()), move || run.gantt_svg());
    }
    add_federation(&mut catalogue, report);
    if let Some(search) = &report.optimization {
        optimize::add(&mut catalogue, report, search);
    }
    if let Some(analysis) = &report.analysis {
        log::add(&mut catalogue, result, analysis);
    }
    if let Some(analysis) = &report.cluster {
        cluster::add(&mut catalogue, result, analysis);
    }
    catalogue
}

/// Each row has cells under the `leading` columns, and then its metrics by their keys.
pub fn metrics_table(leading: &[&str], rows: Vec<(Vec<Cell>, &Metrics)>) -> Table {
    let metrics: BTreeSet<Metric> = rows.iter().flat_map(|(_, own)| own.keys().copied()).collect();
    let keys = metrics.iter().map(|metric| metric.name());
    let mut table = Table::new(leading.iter().copied().chain(keys));
    for (cells, own) in rows {
        let figures = metrics.iter().map(|metric| maybe(own.get(metric).copied().flatten()));
        table.push(cells.into_iter().chain(figures));
    }
    table
}

fn runs(report: &Report) -> Table {
    let rows = report.runs.iter().map(|run| (vec![text(run.strategy)], &run.metrics));
    metrics_table(&["strategy"], rows.collect())
}

fn sites(report: &Report) -> Table {
    let mut rows = Vec::new();
    for run in &report.runs {
        for site in &run.sites {
            rows.push((
                vec![text(run.strategy), number(site.site), number(site.jobs)],
                &site.metrics,
            ));
        }
    }
    metrics_table(&["strategy", "site", "jobs"], rows)
}

fn groups(report: &Report) -> Table {
    let mut rows = Vec::new();
    for run in &report.runs {
        for group in &run.groups {
            rows.push((
                vec![text(run.strategy), text(&group.name), number(group.jobs)],
                &group.metrics,
            ));
        }
    }
    metrics_table(&["strategy", "group", "jobs"], rows)
}

fn counts(report: &Report) -> Table {
    let mut table =
        Table::new(["strategy", "read", "skipped", "rejected", "completed", "killed", "failed"]);
    for run in &report.runs {
        let RunCounts { read, skipped, rejected, completed, killed, failed } = run.counts;
        let counts = [read, skipped, rejected, completed, killed, failed].map(number);
        table.push([text(run.strategy)].into_iter().chain(counts));
    }
    table
}

fn jobs(result: &GridResult) -> Table {
    let mut table = Table::new([
        "strategy", "id", "user", "submit", "width", "estimate", "start", "finish", "wait", "site",
        "ending",
    ]);
    for run in Run::all_of(result) {
        let strategy = run.strategy();
        for job in run.jobs() {
            table.push([
                text(&strategy),
                text(job.id()),
                text(job.user()),
                number(job.submit()),
                number(job.width()),
                number(job.estimate()),
                maybe(job.start()),
                maybe(job.finish()),
                maybe(job.wait()),
                maybe(job.site().map(|site| site as f64)),
                text(job.ending()),
            ]);
        }
    }
    table
}

fn add_federation<'a>(catalogue: &mut Catalogue<'a>, report: &'a Report) {
    let shape = report.scenario.federation.topology;
    for run in &report.runs {
        let Some(monitoring) = &run.federation else { continue };
        let rule = run.strategy;
        catalogue
            .add_shown(format!("schedulers/{rule}"), || federation::scheduler_table(monitoring));
        catalogue.add_shown(format!("flows/{rule}"), || federation::flow_table(monitoring));
        catalogue
            .add_shown(format!("priorities/{rule}"), || federation::priority_table(monitoring));
        let draw = move || topology(monitoring, shape, CHART_WIDTH).scene;
        catalogue.add_scene(format!("topology/{rule}"), draw);
    }
}
