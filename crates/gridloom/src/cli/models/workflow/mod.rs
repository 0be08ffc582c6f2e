//! `workflow` and `tradeoff`: schedule a task graph on hardware that fails.

mod flags;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridloom_charts::gantt::Camera;
use gridloom_charts::workflow::{graph, timeline, tradeoff};
use gridloom_present::workflow;
use gridloom_schema::fault::{Fault, Trouble};
use gridloom_schema::report::WorkflowReport;
use gridloom_schema::scenario::Target;
use gridloom_study::models::workflow::{ScheduleWorkflow, TraceTradeoff};
use gridloom_study::to_json;

use crate::cli::execute::{FIGURE_WIDTH, SaveFlag, present, print_with_warnings};
use crate::cli::named::names;
use crate::cli::printout::Printout;
use crate::cli::{Common, set};
use flags::WorkflowFlags;

#[derive(Args)]
pub struct Flags {
    /// The reliability to reach, above 0 and below 1; or ftsa, for what ftsa reaches by the formula [default: 0.9]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    reliability: Option<Target>,
    /// Replay each schedule with this part dead from then on: node:3@120 or link:1-2@5min
    #[arg(long, value_name = "FAULT", value_delimiter = ',')]
    kill: Vec<Fault>,
    /// Replay each schedule under the random faults of trial N
    #[arg(long, value_name = "N")]
    replay: Option<u32>,
    #[command(flatten)]
    settings: WorkflowFlags,
    /// Draw the replicas and messages
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    gantt: Option<PathBuf>,
    /// Draw the task graph
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    graph: Option<PathBuf>,
    #[command(flatten)]
    save: SaveFlag,
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.settings.scenario(common)?;
    set(&mut scenario.workflow.reliability, flags.reliability);
    let runs = names(&scenario.workflow.strategies);
    let charts = common.files.reserve_for_runs(flags.gantt.as_deref(), &runs)?;
    let graph_file = common.files.reserve_flag(flags.graph.as_deref())?;
    let result = &flags.save.run::<ScheduleWorkflow>(scenario, &folder, common)?;
    for fault in &flags.kill {
        fault.check(result.report.nodes.len()).map_err(|cause| anyhow!(cause))?;
    }
    let trouble = Trouble { faults: flags.kill, trial: flags.replay };
    let report = result.in_full(&trouble);
    // The answer comes first, as a schedule can be too large to draw.
    let printout = if common.json { to_json(&report).into() } else { tables(&report) };
    let printed = print_with_warnings(&printout, result, common);

    let view = |row: usize| {
        let view = result.view(row, &trouble, None);
        ensure!(
            !view.tasks.is_empty(),
            "the schedule is too large to draw. Its JSON lists every replica."
        );
        Ok(view)
    };
    for (row, (chart, run)) in charts.iter().zip(&report.runs).enumerate() {
        let time = Camera::whole((0.0, run.makespan)).time;
        chart.write_text(&timeline(&view(row)?, FIGURE_WIDTH, time).scene.to_svg())?;
    }
    if let Some(file) = graph_file {
        file.write_text(&graph(&view(0)?, FIGURE_WIDTH).scene.to_svg())?;
    }
    printed
}

fn tables(report: &WorkflowReport) -> Printout {
    let mut notes: String =
        report.workflow.notes.iter().map(|note| format!("\n{note}\n")).collect();
    for run in &report.runs {
        if let Some(replay) = &run.replay {
            let faults: String = replay
                .faults
                .iter()
                .map(|fault| format!("  {}\n", workflow::describe_fault(fault)))
                .collect();
            notes += &format!("\n{}: {}\n{faults}", run.strategy, workflow::replay_summary(replay));
        }
    }
    let title = format!("{}: {}", report.workflow.name, workflow::summary(report));
    let mut printout = Printout::of_table(&title, workflow::run_table(report));
    printout.text(&notes);
    printout
}

#[derive(Args)]
pub struct TradeoffFlags {
    #[command(flatten)]
    settings: WorkflowFlags,
    /// Draw the curves
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    save: SaveFlag,
}

pub fn run_tradeoff(flags: TradeoffFlags, common: &Common) -> Result<()> {
    let (scenario, folder) = flags.settings.scenario(common)?;
    let plot = common.files.reserve_flag(flags.plot.as_deref())?;
    let report = &flags.save.run::<TraceTradeoff>(scenario, &folder, common)?;
    if let Some(plot) = plot {
        plot.write_text(&tradeoff(report).to_svg())?;
    }
    let table = workflow::tradeoff_table(report);
    present(report, common, || Printout::of_table(&report.workflow.name, table))
}
