//! What every command does with the scenario that its flags built.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_study::Outcome;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Common;
use super::output::{folder_of, print, write_text};
use crate::driver::{self, OnProgress};

const TICKS: f64 = 1e12;
/// A run that is over by then shows no bar.
const QUIET: Duration = Duration::from_millis(400);

#[derive(Args)]
pub struct SaveFlag {
    /// Save the settings, for --scenario or for the page
    #[arg(long, value_name = "OUT.toml", help_heading = "Output files")]
    save_scenario: Option<PathBuf>,
}

impl SaveFlag {
    /// `outputs` are checked first, so that no long run is lost to a wrong path.
    pub fn run(&self, scenario: Scenario, folder: &Path, outputs: &[&Path]) -> Result<Outcome> {
        outputs
            .iter()
            .copied()
            .chain(self.save_scenario.as_deref())
            .try_for_each(|path| check_output(path, &scenario, folder))?;
        let outcome = with_bar(|on_progress| driver::run(scenario, folder, on_progress))?;
        if let Some(path) = &self.save_scenario {
            save(outcome.report().scenario().clone(), folder, path)?;
        }
        Ok(outcome)
    }
}

pub(super) fn check_output(path: &Path, scenario: &Scenario, folder: &Path) -> Result<()> {
    let real = |path: &Path| path.canonicalize().ok();
    let is_input = real(path).is_some_and(|path| {
        scenario.input_files().iter().any(|name| real(&folder.join(name)).as_ref() == Some(&path))
    });
    ensure!(
        folder_of(path).is_dir(),
        "cannot write {}: its folder does not exist.",
        path.display()
    );
    ensure!(!is_input, "cannot write {}: it is the input.", path.display());
    Ok(())
}

pub(super) fn present(
    outcome: &Outcome,
    common: &Common,
    tables: impl FnOnce() -> String,
) -> Result<()> {
    print_with_warnings(&if common.json { outcome.to_json() } else { tables() }, outcome)
}

pub(super) fn print_with_warnings(text: &str, outcome: &Outcome) -> Result<()> {
    print(text)?;
    outcome.warnings().iter().for_each(|warning| eprintln!("warning: {}", warning.message));
    Ok(())
}

/// The bar goes to standard error, and only to a terminal.
pub(super) fn with_bar<T>(work: impl FnOnce(OnProgress<'_>) -> Result<T>) -> Result<T> {
    let bar = ProgressBar::with_draw_target(Some(TICKS as u64), ProgressDrawTarget::hidden());
    bar.set_style(ProgressStyle::with_template(
        "{wide_bar} {percent}%, {elapsed} so far, {eta} left",
    )?);
    let (began, reveal) = (Instant::now(), Once::new());
    let outcome = work(&|gain| {
        if began.elapsed() > QUIET {
            reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc((gain * TICKS) as u64);
    });
    bar.finish_and_clear();
    outcome
}

/// A scenario's files are looked for from its own folder, so their paths are written from there.
pub(super) fn save(mut scenario: Scenario, folder: &Path, path: &Path) -> Result<()> {
    let home = folder_of(path).canonicalize()?;
    for name in scenario.input_files_mut() {
        let file = folder.join(&name);
        let file = folder_of(&file).canonicalize()?.join(file.file_name().unwrap_or_default());
        *name = file.strip_prefix(&home).unwrap_or(&file).to_string_lossy().into();
    }
    let text = scenario_toml::write(&scenario).map_err(|cause| anyhow!(cause))?;
    write_text(path, &text)
}
