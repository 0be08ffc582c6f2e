//! A grid's metrics as tables: by run, by site, and by group of jobs.

use gridloom_base::{Named, text};
use gridloom_schema::report::{Report, Run};
use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metric, MetricScope, Scenario, USUAL_SLOWDOWN_BOUND};

use crate::{Cell, Heading, Table, log};

/// Tables open with these, with those that rank the runs, and with those that only some runs have.
const MAIN_METRICS: [Metric; 5] = [
    Metric::Makespan,
    Metric::Utilization,
    Metric::MeanWait,
    Metric::MaxWait,
    Metric::MeanBoundedSlowdown,
];
const STRATEGY: &str = "A strategy is written Broker+Planner-Local. The broker picks a job's site, by a \
    forecast that the planner makes, and the local policy orders that site's queue.";
const KNEW: &str = "What it was told of run times. All are scored on the actual ones.";

/// The run that is nearest to the best values. Of several, it is the first.
pub fn best_run(report: &Report) -> usize {
    let distance = |row: usize| report.runs[row].mean_irms.unwrap_or(f64::INFINITY);
    (0..report.runs.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

fn main_metrics(report: &Report) -> Vec<Metric> {
    let all = report.runs[0].metrics.keys().copied();
    let rare = all.filter(|metric| metric.scope() != MetricScope::EveryRun);
    rare.chain(MAIN_METRICS).chain(report.scenario.compare.iter().copied()).collect()
}

/// The scenario's slowdown bound in words, unless it is the usual one.
fn own_bound(scenario: &Scenario) -> Option<String> {
    let bound = scenario.slowdown_bound;
    (bound != USUAL_SLOWDOWN_BOUND).then(|| text::exact_duration(bound.secs()))
}

/// The end of a report's first line. It is empty under the usual bound, with which readers compare other figures.
pub(crate) fn bound_remark(scenario: &Scenario) -> String {
    own_bound(scenario).map(|bound| format!(", slowdown bound {bound}")).unwrap_or_default()
}

/// The heading of a metric's column. A saved table leaves its scenario behind, so it names an unusual bound.
pub fn metric_heading(metric: Metric, scenario: &Scenario) -> Heading {
    let heading = Heading::of_metric(metric);
    match own_bound(scenario).filter(|_| metric.depends_on_slowdown_bound()) {
        Some(bound) => heading
            .explained(format!("{} Here the bound is {bound}.", metric.summary()))
            .saved_as([format!("{} (bound {bound})", metric.label())]),
        None => heading,
    }
}

fn heading(report: &Report, metric: Metric, main: &[Metric]) -> Heading {
    Heading { is_minor: !main.contains(&metric), ..metric_heading(metric, &report.scenario) }
}

/// Every metric of every run. The columns of all but the `main` metrics are minor, and an empty list stands for the
/// usual ones.
pub fn run_table(report: &Report, main: &[Metric]) -> Table {
    let runs = &report.runs;
    let mut table = Table::new([Heading::from("Strategy").explained(STRATEGY)]);
    for run in runs {
        let name = Cell::term(run.strategy.to_string(), report.scenario.explain(run.strategy));
        table.push(name, Vec::<Cell>::new());
    }
    if runs[0].knows.is_some() {
        let knew = |run: &Run| match run.knows {
            Some(knows) => Cell::term(knows.name(), knows.summary()),
            None => Cell::from(""),
        };
        table.push_column(Heading::from("Knew").explained(KNEW), runs.iter().map(knew));
    }
    if runs.len() > 1 {
        let compared: Vec<_> =
            report.scenario.compare.iter().map(|metric| metric.label()).collect();
        let summary =
            format!("The mean distance from the best value, over: {}.", compared.join(", "));
        let distances = runs.iter().map(|run| Cell::from_best(run.mean_irms));
        table.push_column(Heading::in_percent("From best").explained(summary), distances);
    }
    let main = if main.is_empty() { main_metrics(report) } else { main.to_vec() };
    let mut metrics: Vec<Metric> = runs[0].metrics.keys().copied().collect();
    // The rarer ones were asked for, so they must not scroll out of sight.
    metrics.sort_by_key(|metric| metric.scope() == MetricScope::EveryRun);
    for metric in metrics {
        let cells = runs.iter().map(|run| compared_cell(runs, run, metric));
        table.push_column(heading(report, metric, &main), cells);
    }
    log::push_agreement(&mut table, runs);
    table
}

/// A run's figure, marked if it is the best of the `runs`.
pub fn compared_cell(runs: &[Run], run: &Run, metric: Metric) -> Cell {
    let mut cell = Cell::figure(metric.unit(), run.metric(metric));
    let has_best_value = |run: &Run| run.irms[&metric] == Some(0.0);
    // A value that all share sets no run apart.
    cell.is_best = has_best_value(run) && !runs.iter().all(has_best_value);
    if let Some(percent) = run.irms[&metric].filter(|&percent| percent > 0.0) {
        cell.summary = format!("{} from the best.", Cell::from_best(Some(percent)).text);
    }
    cell
}

/// The metrics of each site, in the run in this row.
pub fn site_table(report: &Report, row: usize) -> Table {
    let results = &report.row(row).sites;
    let mut table = Table::new(["Site", "Jobs"]);
    for (index, (site, result)) in report.sites_of(row).iter().zip(results).enumerate() {
        table.push(site.label(index), [Cell::count(result.jobs)]);
    }
    let main = main_metrics(report);
    // Every site shares the grid's makespan.
    for &metric in results[0].metrics.keys().filter(|&&metric| metric != Metric::Makespan) {
        let cells = results.iter().map(|site| Cell::figure(metric.unit(), site.metrics[&metric]));
        table.push_column(heading(report, metric, &main), cells);
    }
    table
}

/// One metric for each group of jobs, with the runs side by side.
pub fn group_table(report: &Report, by: Grouping, metric: Metric) -> Table {
    let groups = &report.runs[0].groups;
    let unit = metric.unit();
    let mut table = Table::new([Heading::from(by.name()).explained(by.summary()), "Jobs".into()]);
    for group in groups {
        table.push(&group.name, [Cell::count(group.jobs)]);
    }
    let heading = |name: String| {
        let saved = Heading::saved_label(&format!("{}, {name}", metric.label()), unit);
        Heading::from(name).saved_as([saved])
    };
    let has_recorded_waits = groups.iter().any(|group| group.recorded_mean_wait.is_some());
    let has_recorded_run = report.runs.iter().any(|run| run.strategy.is_recorded());
    if metric == Metric::MeanWait && has_recorded_waits && !has_recorded_run {
        let recorded = heading("Recorded".into()).explained("The waits that the log records.");
        let cells = groups.iter().map(|group| Cell::figure(unit, group.recorded_mean_wait));
        table.push_column(recorded, cells);
    }
    for run in &report.runs {
        let name =
            heading(run.strategy.to_string()).explained(report.scenario.explain(run.strategy));
        let cells = run.groups.iter().map(|group| Cell::figure(unit, group.metrics[&metric]));
        table.push_column(name, cells);
    }
    table
}
