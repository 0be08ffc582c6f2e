//! Standard output, and files that appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gridloom_charts::gantt::Camera;
use gridloom_schema::Span;
use gridloom_schema::view::Colouring;
use gridloom_study::GridResult;

use super::named::by_name;
use crate::api::gantt_svg;

pub const FIGURE_WIDTH: f64 = 1_200.0;

pub fn print(text: &str) -> Result<()> {
    Ok(io::stdout().lock().write_all(text.as_bytes())?)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let write = || -> io::Result<()> {
        // Opened as any new file is, so that it gets the usual permissions and not a secret's.
        let file = tempfile::Builder::new()
            .make_in(folder_of(path), |name| std::fs::File::create_new(name))?;
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered)?;
        buffered.into_inner()?.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_whole(path, |out| out.write_all(text.as_bytes()))
}

#[derive(Args)]
#[command(next_help_heading = "Output files")]
pub struct ScheduleFiles {
    /// Write one row for each job, in Batsim's columns
    #[arg(long, value_name = "OUT.csv")]
    jobs: Option<PathBuf>,
    /// Draw a Gantt chart
    #[arg(long, value_name = "OUT.svg")]
    gantt: Option<PathBuf>,
    /// What a job's colour shows [default: wait]
    #[arg(long, value_name = "WHAT", requires = "gantt", alias = "color-by", value_parser = by_name::<Colouring>())]
    colour_by: Option<Colouring>,
    /// Start the chart this long after the first submit
    #[arg(long, value_name = "DURATION", requires = "gantt")]
    gantt_from: Option<Span>,
    /// End the chart this long after the first submit
    #[arg(long, value_name = "DURATION", requires = "gantt")]
    gantt_to: Option<Span>,
}

impl ScheduleFiles {
    pub fn paths(&self) -> Result<Vec<&Path>> {
        let ends_later = self.gantt_to.is_none_or(|to| to > self.gantt_from.unwrap_or_default());
        anyhow::ensure!(ends_later, "--gantt-to must be later than --gantt-from.");
        Ok([&self.jobs, &self.gantt].into_iter().flatten().map(PathBuf::as_path).collect())
    }

    pub fn write(&self, result: &GridResult, rows: Range<usize>) -> Result<()> {
        for row in rows.clone() {
            let named =
                |path| path_for(path, &result.report.row(row).strategy.to_string(), rows.len());
            if let Some(path) = &self.jobs {
                write_whole(&named(path), |out| result.write_jobs_csv(row, out))?;
            }
            if let Some(path) = &self.gantt {
                write_text(
                    &named(path),
                    &gantt_svg(result, row, self.colour_by.unwrap_or_default(), |whole| {
                        self.aim(whole)
                    }),
                )?;
            }
        }
        Ok(())
    }

    fn aim(&self, whole: Camera) -> Camera {
        let at = |span: Option<Span>, otherwise: f64| {
            span.map_or(otherwise, |span| whole.time.from + span.secs())
        };
        let (from, to) = (at(self.gantt_from, whole.time.from), at(self.gantt_to, whole.time.to));
        Camera { time: whole.time.showing(from, to), ..whole }
    }
}

/// With several runs, `jobs.csv` becomes `jobs.EASY.csv` and so on.
pub fn path_for(path: &Path, run: &str, runs: usize) -> PathBuf {
    if runs == 1 {
        return path.into();
    }
    let named = path.with_extension(run).with_added_extension(path.extension().unwrap_or_default());
    eprintln!("Writing {}", named.display());
    named
}
