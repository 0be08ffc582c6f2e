use anyhow::Result;
use clap::Args;
use gridloom_schema::report::{Report, Run};
use gridloom_schema::scenario::Example;
use gridloom_schema::{Broker, LocalPolicy, Metric, Metrics, Named, Strategy, text};
use gridloom_study::{GridStudy, to_json};

use super::Common;
use super::named::{by_name, listing};
use super::output::{OutputFlags, print};
use super::progress::run_with_bar;
use super::scenario_flags::{GridFlags, WorkloadFlags};
use super::table::{row, table};
use crate::driver;

/// These fit a terminal; `--all-metrics` shows the rest.
const USUAL_METRICS: [Metric; 6] = [
    Metric::Makespan,
    Metric::Utilization,
    Metric::MeanWait,
    Metric::MaxWait,
    Metric::MeanTurnaround,
    Metric::MeanBoundedSlowdown,
];

#[derive(Args)]
#[command(after_long_help = listing::<Broker>("Brokers") + "\n" + &listing::<LocalPolicy>("Local policies and planners"))]
pub struct Flags {
    /// Broker+Planner-Local, such as Min_CT+FCFS-EASY, or a local policy alone. Repeat it to
    /// compare several [default: EASY]
    #[arg(long = "strategy", value_name = "S", value_delimiter = ',')]
    strategies: Vec<Strategy>,
    /// Submit every job at time 0, in its original order
    #[arg(long)]
    offline: bool,
    /// The metrics over which the distance from the best is averaged
    /// [default: makespan,mean_wait,mean_bounded_slowdown]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = by_name::<Metric>())]
    compare: Vec<Metric>,
    /// Print every metric
    #[arg(long)]
    all_metrics: bool,
    /// Print each site's metrics too
    #[arg(long)]
    per_site: bool,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    flags.grid.apply(&mut scenario);
    scenario.grid.offline |= flags.offline;
    if !flags.strategies.is_empty() {
        scenario.strategies = flags.strategies;
    }
    if !flags.compare.is_empty() {
        scenario.compare = flags.compare;
    }
    flags.output.check(&scenario, &folder)?;

    let trace = driver::load_trace(&scenario, &folder)?;
    let result = run_with_bar(GridStudy::new(scenario, trace)?);
    flags.output.write(&result, &folder)?;
    let (report, metrics) =
        (&result.report, if flags.all_metrics { Metric::ALL } else { &USUAL_METRICS });
    print(&if common.json { to_json(report) } else { tables(report, metrics, flags.per_site) })?;
    report.warnings.iter().for_each(|warning| eprintln!("warning: {}", warning.message));
    Ok(())
}

fn tables(report: &Report, metrics: &[Metric], per_site: bool) -> String {
    let labels = || metrics.iter().map(|metric| metric.label().to_owned());
    let cells = |values: &Metrics| {
        metrics.iter().map(|metric| metric.show(values[metric])).collect::<Vec<_>>()
    };
    let is_comparison = report.runs.len() > 1;
    let distance = |run: &Run| is_comparison.then(|| run.mean_irms_text());

    let mut rows = vec![row("Strategy", labels().chain(is_comparison.then(|| "From best".into())))];
    for run in &report.runs {
        rows.push(row(
            &run.strategy.to_string(),
            cells(&run.metrics).into_iter().chain(distance(run)),
        ));
        for site in run.sites.iter().filter(|_| per_site) {
            let index = site.site as usize;
            let label = format!(
                "  {} ({})",
                report.sites[index].label(index),
                text::counted(site.jobs, "job")
            );
            rows.push(row(&label, cells(&site.metrics)));
        }
    }
    format!(
        "{}: {}\n{}\n\n{}",
        report.workload.name,
        report.runs[0].counts.summary(),
        report.grid_summary(),
        table(&rows)
    )
}
