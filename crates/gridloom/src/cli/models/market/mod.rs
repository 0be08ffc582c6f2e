//! `market` and `heatmap`: run a bag of tasks within a deadline and a budget.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_charts::gantt::Camera;
use gridloom_charts::market::{heatmap, period, spending, timeline};
use gridloom_formats::market::read_resources;
use gridloom_present::market;
use gridloom_schema::report::{Contrast, Measure};
use gridloom_schema::scenario::{Distribution, Example, Market, MarketStrategy};
use gridloom_schema::{Named, Scenario, Span};
use gridloom_study::models::market::{MapMarket, PlanMarket};

use crate::cli::execute::{FIGURE_WIDTH, SaveFlag, present};
use crate::cli::named::{by_name, names};
use crate::cli::printout::Printout;
use crate::cli::start_flags::StartFlags;
use crate::cli::{Common, set, set_all};

#[derive(Args)]
struct MarketFlags {
    /// A table with a length column, in MI, and perhaps data. Without one, the tasks are generated
    #[arg(value_name = "TASKS.csv")]
    file: Option<String>,
    /// A table with name, pes, mips, price and perhaps bandwidth [default: a WWG-like testbed]
    #[arg(long, value_name = "FILE.csv")]
    resources: Option<PathBuf>,
    /// Give every resource this bandwidth, in data per second [default: transfers take no time]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    bandwidth: Option<f64>,
    /// Have utility count a task's wait in its time utility
    #[arg(long)]
    count_queue: bool,
    #[command(flatten)]
    start: StartFlags,
    /// How many tasks [default: 200]
    #[arg(long, value_name = "N", conflicts_with = "file", help_heading = "Generated tasks")]
    tasks: Option<u32>,
    /// In MI [default: uniform:10000:11000]
    #[arg(
        long,
        value_name = "DISTRIBUTION",
        conflicts_with = "file",
        help_heading = "Generated tasks"
    )]
    length: Option<Distribution>,
    /// A task's data, as a multiple of its length [default: 0.2]
    #[arg(long, value_name = "X", conflicts_with = "file", help_heading = "Generated tasks")]
    data: Option<f64>,
}

impl MarketFlags {
    fn scenario(self, common: &Common) -> Result<(Scenario, PathBuf)> {
        let names_input = self.file.is_some() || self.tasks.is_some();
        // The example's deadlines and budgets suit its own resources, so others get the defaults.
        let has_only_resources = self.resources.is_some() && !names_input && !self.start.is_given();
        let (mut scenario, folder) =
            self.start.scenario(Example::Testbed, names_input || has_only_resources, common)?;
        let market = &mut scenario.market;
        if has_only_resources {
            *market = Market { strategies: MarketStrategy::ALL.into(), ..Market::default() };
        }
        if names_input || self.length.is_some() || self.data.is_some() {
            market.file = self.file;
            market.tasks.clear();
        }
        if let Some(path) = self.resources {
            market.resources = read_resources(common.files.open_source(&path)?)?;
        }
        for resource in &mut market.resources {
            resource.bandwidth = self.bandwidth.or(resource.bandwidth);
        }
        market.count_queue |= self.count_queue;
        set(&mut market.generator.count, self.tasks);
        set(&mut market.generator.length, self.length);
        set(&mut market.generator.data, self.data);
        Ok((scenario, folder))
    }
}

#[derive(Args)]
pub struct Flags {
    /// Seconds, or a duration such as 10min [default: 600]
    #[arg(long, value_name = "D")]
    deadline: Option<Span>,
    /// In the money of the resources' prices [default: 9000]
    #[arg(long, value_name = "B", allow_negative_numbers = true)]
    budget: Option<f64>,
    /// Repeat it to compare several [default: most-done; all of them if no tasks are named]
    #[arg(long = "strategy", value_name = "S", value_delimiter = ',', value_parser = by_name::<MarketStrategy>())]
    strategies: Vec<MarketStrategy>,
    #[command(flatten)]
    market: MarketFlags,
    /// Write one row for each completed task
    #[arg(long, value_name = "OUT.csv", help_heading = "Output files")]
    jobs: Option<PathBuf>,
    /// Draw the tasks by resource
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    gantt: Option<PathBuf>,
    /// Draw the money spent over time
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    save: SaveFlag,
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.market.scenario(common)?;
    set(&mut scenario.market.deadline, flags.deadline);
    set(&mut scenario.market.budget, flags.budget);
    set_all(&mut scenario.market.strategies, flags.strategies);
    let runs = names(&scenario.market.strategies);
    let tables = common.files.reserve_for_runs(flags.jobs.as_deref(), &runs)?;
    let charts = common.files.reserve_for_runs(flags.gantt.as_deref(), &runs)?;
    let plot = common.files.reserve_flag(flags.plot.as_deref())?;
    let result = &flags.save.run::<PlanMarket>(scenario, &folder, common)?;
    let report = &result.report;
    for (row, table) in tables.iter().enumerate() {
        table.write(|out| result.write_csv(row, out))?;
    }
    for (row, chart) in charts.iter().enumerate() {
        let time = Camera::whole(period(report)).time;
        chart
            .write_text(&timeline(report, &result.view(row), FIGURE_WIDTH, time).scene.to_svg())?;
    }
    if let Some(plot) = plot {
        plot.write_text(&spending(report).to_svg())?;
    }
    let title = format!("{}: {}", report.bag.name, market::summary(report));
    present(result, common, || Printout::of_table(&title, market::run_table(report)))
}

#[derive(Args)]
pub struct HeatmapFlags {
    /// The rows [default: from too tight to ample]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    deadlines: Vec<Span>,
    /// The columns, likewise
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    budgets: Vec<f64>,
    /// The strategy to judge
    #[arg(long, value_name = "S", default_value = "utility", value_parser = by_name::<MarketStrategy>())]
    strategy: MarketStrategy,
    /// The strategy to judge it against
    #[arg(long, value_name = "S", default_value = "cost-time", value_parser = by_name::<MarketStrategy>())]
    against: MarketStrategy,
    /// What to compare
    #[arg(long, default_value = "completed", value_parser = by_name::<Measure>())]
    measure: Measure,
    #[command(flatten)]
    market: MarketFlags,
    /// Draw the heat map
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    save: SaveFlag,
}

pub fn run_heatmap(flags: HeatmapFlags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.market.scenario(common)?;
    set_all(&mut scenario.market.deadlines, flags.deadlines);
    set_all(&mut scenario.market.budgets, flags.budgets);
    let plot = common.files.reserve_flag(flags.plot.as_deref())?;
    let report = &flags.save.run::<MapMarket>(scenario, &folder, common)?;
    let contrast = Contrast { ours: flags.strategy, theirs: flags.against, measure: flags.measure };
    if let Some(plot) = plot {
        plot.write_text(&heatmap(report, contrast, None).0.to_svg())?;
    }
    let table = market::heatmap_table(report, contrast);
    present(report, common, || Printout::of_table(&market::contrast_title(contrast), table))
}
