//! A study's charts as files.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_base::text::{count, counted};
use gridloom_charts::{is_chart, study_charts};
use gridloom_schema::report::StudyReport;

use super::make_folder;
use crate::cli::{Common, terminal};

/// A sweep can have a chart for each of its thousands of points.
const MOST_FILES: usize = 1_000;

#[derive(Args)]
pub struct ChartsFlag {
    /// Write each chart as an SVG file in this folder
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
}

impl ChartsFlag {
    /// A wrong folder is found before the runs. The files' names follow from the results.
    pub fn prepare(&self) -> Result<()> {
        self.charts.as_deref().map_or(Ok(()), |folder| make_folder("--charts", folder))
    }

    /// The user names only the folder, so a file that Gridloom did not write is replaced only by `force`.
    pub fn write(&self, report: &StudyReport, force: bool, common: &Common) -> Result<()> {
        let Some(folder) = &self.charts else { return Ok(()) };
        let mut charts = study_charts(report);
        let mut files = Vec::new();
        for (name, draw) in charts.by_ref().take(MOST_FILES) {
            let output = common.files.reserve(&folder.join(name + ".svg"))?;
            if !force {
                output.check_replaces_only(is_chart)?;
            }
            files.push((output, draw()));
        }
        for (output, scene) in &files {
            output.write_text(&scene.to_svg())?;
        }
        let written = counted(files.len() as u64, "chart");
        terminal::note(&format!("Wrote {written} in {}.", folder.display()));
        if charts.next().is_some() {
            terminal::warn(&format!(
                "The study has more than the limit of {} charts. \
                 Name fewer metrics, or draw the rest from summary.csv.",
                count(MOST_FILES as u64)
            ));
        }
        Ok(())
    }
}
