//! Standard output, and files that appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use gridloom_charts::gantt::Camera;
use gridloom_formats::scenario_toml;
use gridloom_schema::{Scenario, Span};
use gridloom_study::GridResult;

use crate::api::gantt_svg;

pub fn print(text: &str) -> Result<()> {
    Ok(io::stdout().lock().write_all(text.as_bytes())?)
}

fn folder_of(path: &Path) -> &Path {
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

#[derive(Args)]
#[command(next_help_heading = "Output files")]
pub struct OutputFlags {
    /// Write one row for each job, in Batsim's columns
    #[arg(long, value_name = "OUT.csv")]
    jobs: Option<PathBuf>,
    /// Draw a Gantt chart
    #[arg(long, value_name = "OUT.svg")]
    gantt: Option<PathBuf>,
    /// Start the chart this long after the first submit
    #[arg(long, value_name = "DURATION", requires = "gantt")]
    gantt_from: Option<Span>,
    /// End the chart this long after the first submit
    #[arg(long, value_name = "DURATION", requires = "gantt")]
    gantt_to: Option<Span>,
    /// Save the settings, for --scenario or for the page
    #[arg(long, value_name = "OUT.toml")]
    save_scenario: Option<PathBuf>,
}

impl OutputFlags {
    /// Finds what would spoil the output before a long run does.
    pub fn check(&self, scenario: &Scenario, folder: &Path) -> Result<()> {
        let real = |path: &Path| path.canonicalize().ok();
        let inputs: Vec<PathBuf> =
            scenario.workload.traces.iter().filter_map(|name| real(&folder.join(name))).collect();
        for path in [&self.jobs, &self.gantt, &self.save_scenario].into_iter().flatten() {
            anyhow::ensure!(
                folder_of(path).is_dir(),
                "cannot write {}: its folder does not exist.",
                path.display()
            );
            anyhow::ensure!(
                real(path).is_none_or(|path| !inputs.contains(&path)),
                "cannot write {}: it is the input.",
                path.display()
            );
        }
        let ends_later = self.gantt_to.is_none_or(|to| to > self.gantt_from.unwrap_or_default());
        anyhow::ensure!(ends_later, "--gantt-to must be later than --gantt-from.");
        Ok(())
    }

    pub fn write(&self, result: &GridResult, folder: &Path) -> Result<()> {
        for row in 0..result.report.runs.len() {
            if let Some(path) = &self.jobs {
                write_whole(&path_for(path, result, row), |out| result.write_jobs_csv(row, out))?;
            }
            if let Some(path) = &self.gantt {
                let svg = gantt_svg(result, row, |whole| self.aim(whole));
                write_whole(&path_for(path, result, row), |out| out.write_all(svg.as_bytes()))?;
            }
        }
        self.save_scenario
            .as_ref()
            .map_or(Ok(()), |path| save(result.report.scenario.clone(), folder, path))
    }

    fn aim(&self, whole: Camera) -> Camera {
        let at = |span: Option<Span>, otherwise: f64| {
            span.map_or(otherwise, |span| whole.time.from + span.secs())
        };
        let (from, to) = (at(self.gantt_from, whole.time.from), at(self.gantt_to, whole.time.to));
        Camera { time: whole.time.showing(from, to), ..whole }
    }
}

/// With several strategies, `jobs.csv` becomes `jobs.EASY.csv` and so on.
fn path_for(path: &Path, result: &GridResult, row: usize) -> PathBuf {
    let runs = &result.report.runs;
    if runs.len() == 1 {
        return path.into();
    }
    let named = path.with_extension(runs[row].strategy.to_string());
    let named = named.with_added_extension(path.extension().unwrap_or_default());
    eprintln!("Writing {}", named.display());
    named
}

/// A scenario's traces are looked for from its own folder, so their paths are written from there.
fn save(mut scenario: Scenario, folder: &Path, path: &Path) -> Result<()> {
    let home = folder_of(path).canonicalize()?;
    for name in &mut scenario.workload.traces {
        let trace = folder.join(&name);
        let trace = folder_of(&trace).canonicalize()?.join(trace.file_name().unwrap_or_default());
        *name = trace.strip_prefix(&home).unwrap_or(&trace).to_string_lossy().into();
    }
    let text = scenario_toml::write(&scenario).map_err(|cause| anyhow!(cause))?;
    write_whole(path, |out| out.write_all(text.as_bytes()))
}
