//! `analyse`: shows a log's schedule as it ran.

mod text;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_charts::log::log_report_html;
use gridloom_schema::Strategy;
use gridloom_schema::scenario::{Example, Grouping};
use gridloom_schema::view::Colouring;
use gridloom_study::models::log::Analyse;

use crate::api::gantt_svg;
use crate::cli::bound_flag::BoundFlag;
use crate::cli::energy_flags::EnergyFlags;
use crate::cli::execute::{SaveFlag, present};
use crate::cli::named::{by_name, names};
use crate::cli::scenario_flags::{Sites, WorkloadFlags};
use crate::cli::schedule_files::ScheduleFlags;
use crate::cli::{Common, set, set_some, terminal};

#[derive(Args)]
pub struct Flags {
    /// Print the work and the waits of each group
    #[arg(long, value_name = "WHAT", value_parser = by_name::<Grouping>())]
    by: Option<Grouping>,
    /// The machine's processors, such as 512 [default: what the log says, or else the most that it had in use]
    #[arg(long, value_name = "LIST")]
    sites: Option<Sites>,
    #[command(flatten)]
    bound: BoundFlag,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    energy: EnergyFlags,
    /// Write the findings, the charts and the tables as one page
    #[arg(long, value_name = "OUT.html", help_heading = "Output files")]
    report: Option<PathBuf>,
    #[command(flatten)]
    files: ScheduleFlags,
    #[command(flatten)]
    save: SaveFlag,
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::SlurmLog, common)?;
    set(&mut scenario.grid.sites, flags.sites.map(|Sites(sites)| sites));
    set_some(&mut scenario.by, flags.by);
    flags.bound.apply(&mut scenario);
    flags.energy.apply(&mut scenario.grid.energy, common)?;

    let page = common.files.reserve_flag(flags.report.as_deref())?;
    let files = flags.files.reserve(&common.files, &names(&[Strategy::RECORDED]))?;
    let result = &flags.save.run::<Analyse>(scenario, &folder, common)?;
    files.write(result, 0)?;
    if let Some(page) = page {
        let chart = gantt_svg(result, 0, Colouring::default(), |whole| whole);
        page.write_text(&log_report_html(&result.report, &chart))?;
    }
    present(result, common, || text::describe(&result.report))?;
    let groupings = &result.report.workload.groupings;
    if let Some(by) = result.report.scenario.by.filter(|by| !groupings.contains(by)) {
        let choices = names(groupings).join(", ");
        terminal::warn(&format!("This log cannot be split by {by}. The choices are {choices}."));
    }
    Ok(())
}
