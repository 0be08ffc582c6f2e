use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridloom_charts::gantt::Camera;
use gridloom_charts::workflow::{graph, timeline, tradeoff};
use gridloom_schema::fault::{Fault, Trouble};
use gridloom_schema::report::{TradeoffPoint, WorkflowReport, WorkflowRun};
use gridloom_schema::scenario::{Command, Target};
use gridloom_study::{Outcome, to_json};

use super::execute::{SaveFlag, present, print_with_warnings};
use super::output::{FIGURE_WIDTH, path_for, write_text};
use super::table::{row, table};
use super::workflow_flags::WorkflowFlags;
use super::{Common, set};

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

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.settings.scenario(common)?;
    set(&mut scenario.workflow.reliability, flags.reliability);
    let outputs: Vec<&Path> =
        [flags.gantt.as_deref(), flags.graph.as_deref()].into_iter().flatten().collect();
    let outcome = flags.save.run(scenario, &folder, &outputs)?;
    let Outcome::Workflow(result) = &outcome else {
        unreachable!("a workflow gives its schedules")
    };
    flags
        .kill
        .iter()
        .try_for_each(|fault| fault.check(result.report.nodes.len()))
        .map_err(|cause| anyhow!(cause))?;
    let trouble = Trouble { faults: flags.kill, trial: flags.replay };
    let report = result.in_full(&trouble);
    print_with_warnings(&if common.json { to_json(&report) } else { tables(&report) }, &outcome)?;

    let view = |row: usize| {
        let view = result.view(row, &trouble, None);
        ensure!(
            !view.tasks.is_empty(),
            "the schedule is too large to draw. Its JSON lists every replica."
        );
        Ok(view)
    };
    for (path, (row, run)) in flags.gantt.iter().cycle().zip(report.runs.iter().enumerate()) {
        let chart = timeline(&view(row)?, FIGURE_WIDTH, Camera::whole((0.0, run.makespan)).time);
        write_text(
            &path_for(path, &run.strategy.to_string(), report.runs.len()),
            &chart.scene.to_svg(),
        )?;
    }
    flags
        .graph
        .map_or(Ok(()), |path| write_text(&path, &graph(&view(0)?, FIGURE_WIDTH).scene.to_svg()))
}

fn tables(report: &WorkflowReport) -> String {
    let labels =
        WorkflowRun::COLUMNS.iter().map(|column| column.label).chain([WorkflowRun::VERDICT]);
    let mut rows = vec![row("Strategy", labels.map(Into::into))];
    let mut notes: String =
        report.workflow.notes.iter().map(|note| format!("\n{note}\n")).collect();
    for run in &report.runs {
        rows.push(row(
            &run.strategy.to_string(),
            WorkflowRun::COLUMNS
                .iter()
                .map(|column| column.text(run))
                .chain([run.verdict(report.target)]),
        ));
        if let Some(replay) = &run.replay {
            let faults: String =
                replay.faults.iter().map(|fault| format!("  {}\n", fault.describe())).collect();
            notes += &format!("\n{}: {}\n{faults}", run.strategy, replay.summary());
        }
    }
    format!("{}: {}\n\n{}{notes}", report.workflow.name, report.summary(), table(&rows))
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

pub(super) fn run_tradeoff(flags: TradeoffFlags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.settings.scenario(common)?;
    scenario.command = Command::Tradeoff;
    let outcome = flags.save.run(scenario, &folder, flags.plot.as_deref().as_slice())?;
    let Outcome::Tradeoff(report) = &outcome else { unreachable!("a trade-off gives its report") };
    flags.plot.map_or(Ok(()), |path| write_text(&path, &tradeoff(report).to_svg()))?;
    let mut rows = vec![TradeoffPoint::HEADINGS.map(Into::into).into()];
    rows.extend(report.points.iter().map(|point| row(&point.strategy.to_string(), point.cells())));
    present(&outcome, common, || format!("{}\n\n{}", report.workflow.name, table(&rows)))
}
