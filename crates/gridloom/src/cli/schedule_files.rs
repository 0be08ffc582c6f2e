//! The files that show a schedule of jobs: its table and its Gantt chart.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use gridloom_charts::gantt::Camera;
use gridloom_schema::Span;
use gridloom_schema::view::Colouring;
use gridloom_study::GridResult;

use super::files::{Files, Output};
use super::named::by_name;
use crate::api::gantt_svg;

#[derive(Args)]
#[command(next_help_heading = "Output files")]
pub struct ScheduleFlags {
    /// Write one row for each job, in Batsim's columns
    #[arg(long, value_name = "OUT.csv")]
    jobs: Option<PathBuf>,
    /// Draw a Gantt chart
    #[arg(long, value_name = "OUT.svg")]
    gantt: Option<PathBuf>,
    /// What a job's colour shows [default: wait]
    #[arg(long, value_name = "WHAT", requires = "gantt", alias = "color-by")]
    #[arg(value_parser = by_name::<Colouring>())]
    colour_by: Option<Colouring>,
    /// Start the chart this long after the first submit
    #[arg(long, value_name = "DURATION", requires = "gantt")]
    gantt_from: Option<Span>,
    /// End the chart this long after the first submit
    #[arg(long, value_name = "DURATION", requires = "gantt")]
    gantt_to: Option<Span>,
}

impl ScheduleFlags {
    /// `runs` names the runs that are to be written, in their order.
    pub fn reserve(self, files: &Files, runs: &[String]) -> Result<ScheduleFiles> {
        let ends_later = self.gantt_to.is_none_or(|to| to > self.gantt_from.unwrap_or_default());
        ensure!(ends_later, "--gantt-to must be later than --gantt-from.");
        Ok(ScheduleFiles {
            tables: files.reserve_for_runs(self.jobs.as_deref(), runs)?,
            charts: files.reserve_for_runs(self.gantt.as_deref(), runs)?,
            flags: self,
        })
    }

    fn aim(&self, whole: Camera) -> Camera {
        let after_first_submit = |span: Span| whole.time.from + span.secs();
        let from = self.gantt_from.map_or(whole.time.from, after_first_submit);
        let to = self.gantt_to.map_or(whole.time.to, after_first_submit);
        Camera { time: whole.time.showing(from, to), ..whole }
    }
}

pub struct ScheduleFiles {
    tables: Vec<Output>,
    charts: Vec<Output>,
    flags: ScheduleFlags,
}

impl ScheduleFiles {
    /// The reserved runs are the rows of `result` from `first_row` on.
    pub fn write(&self, result: &GridResult, first_row: usize) -> Result<()> {
        for (row, table) in (first_row..).zip(&self.tables) {
            table.write(|out| result.write_jobs_csv(row, out))?;
        }
        let colouring = self.flags.colour_by.unwrap_or_default();
        for (row, chart) in (first_row..).zip(&self.charts) {
            chart.write_text(&gantt_svg(result, row, colouring, |whole| self.flags.aim(whole)))?;
        }
        Ok(())
    }
}
