//! What every command does with the scenario that its flags built.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_study::{Outcome, Runnable};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::files::{Output, folder_of};
use super::printout::Printout;
use super::{Common, terminal};
use crate::driver::{OnProgress, Threads};

/// The width of a chart that is written to a file, in pixels.
pub const FIGURE_WIDTH: f64 = 1_200.0;
/// The progress bar counts in whole numbers, and this many make the whole run.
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
    /// Runs the scenario as the command `C` and, if the flag was given, saves it.
    /// Other outputs must be reserved before this.
    pub fn run<C: Runnable>(
        &self,
        mut scenario: Scenario,
        folder: &Path,
        common: &Common,
    ) -> Result<C::Result> {
        scenario.command = C::COMMAND;
        let saved = common.files.reserve_flag(self.save_scenario.as_deref())?;
        common.check_standard_output()?;
        let inputs = common.files.load(&scenario, folder)?;
        let outcome =
            with_bar(|on_progress| Ok(C::run(scenario, &inputs, Threads::new(on_progress))?))?;
        if let Some(output) = saved {
            save(outcome.report().scenario().clone(), folder, &output)?;
        }
        Ok(outcome)
    }
}

/// Prints the outcome as JSON or as `tables`, and then its warnings.
pub(super) fn present(
    outcome: &dyn Outcome,
    common: &Common,
    tables: impl FnOnce() -> Printout,
) -> Result<()> {
    let printout = if common.json { outcome.to_json().into() } else { tables() };
    print_with_warnings(&printout, outcome, common)
}

pub(super) fn print_with_warnings(
    printout: &Printout,
    outcome: &dyn Outcome,
    common: &Common,
) -> Result<()> {
    common.show(printout)?;
    terminal::warn_of_all(outcome.warnings());
    Ok(())
}

/// The bar goes to standard error, and only to a terminal.
pub(super) fn with_bar<T>(work: impl FnOnce(OnProgress<'_>) -> Result<T>) -> Result<T> {
    let bar = ProgressBar::with_draw_target(Some(TICKS as u64), ProgressDrawTarget::hidden());
    let template = "{wide_bar} {percent}%, {elapsed} so far, {eta} left";
    bar.set_style(ProgressStyle::with_template(template)?);
    let began = Instant::now();
    let reveal = Once::new();
    let outcome = work(&|gain| {
        if began.elapsed() > QUIET {
            reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc((gain * TICKS) as u64);
    });
    bar.finish_and_clear();
    outcome
}

pub(super) fn save(scenario: Scenario, folder: &Path, output: &Output) -> Result<()> {
    output.write_text(&scenario_text(scenario, folder, output)?)
}

/// A scenario's files are looked for from its own folder, so their paths are written from there.
/// Nobody knows where a stream ends up, so it gets whole paths.
pub(super) fn scenario_text(
    mut scenario: Scenario,
    folder: &Path,
    output: &Output,
) -> Result<String> {
    let real_folder_of = |path: &Path| {
        let found = folder_of(path).canonicalize();
        found.with_context(|| format!("cannot find the folder of {}", path.display()))
    };
    // Through a link, the file can be opened from two folders, and only whole paths serve both.
    let home = match output.folder() {
        Some(home) if !output.path().is_symlink() => home,
        _ => Path::new(""),
    };
    for name in scenario.input_files_mut() {
        let file = folder.join(&name);
        let file = real_folder_of(&file)?.join(file.file_name().unwrap_or_default());
        *name = file.strip_prefix(home).unwrap_or(&file).to_string_lossy().into();
    }
    scenario_toml::write(&scenario).map_err(|cause| anyhow!(cause))
}
