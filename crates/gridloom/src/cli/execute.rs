//! What every command does with the scenario that its flags built.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use gridloom_formats::scenario_toml;
use gridloom_present::pace::long_run_notice;
use gridloom_schema::Scenario;
use gridloom_study::{Outcome, Runnable};

use super::files::{Output, folder_of};
use super::printout::Printout;
use super::progress::with_bar;
use super::{Common, terminal};
use crate::driver::Threads;

/// The width of a chart that is written to a file, in pixels.
pub const FIGURE_WIDTH: f64 = 1_200.0;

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
        let notice = long_run_notice(&scenario, true);
        let outcome = with_bar(&notice, |on_progress| {
            Ok(C::run(scenario, &inputs, Threads::new(on_progress))?)
        })?;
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
