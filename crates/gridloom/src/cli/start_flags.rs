//! Where a command's settings start from, before its other flags override them.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Example;
use gridloom_study::example;

use super::named::by_name;
use super::{Common, terminal};

#[derive(Args)]
pub struct StartFlags {
    /// Start from a saved scenario; other flags override it
    #[arg(long, value_name = "FILE.toml")]
    scenario: Option<PathBuf>,
    /// Start from a built-in example
    #[arg(long, value_name = "NAME", value_parser = by_name::<Example>(), conflicts_with = "scenario")]
    example: Option<Example>,
}

impl StartFlags {
    pub fn is_given(&self) -> bool {
        self.scenario.is_some() || self.example.is_some()
    }

    /// The settings for the command of `fallback`, and the folder from which their files are looked for.
    /// `fallback` itself runs only if the user names no input.
    pub fn scenario(
        &self,
        fallback: Example,
        names_input: bool,
        common: &Common,
    ) -> Result<(Scenario, PathBuf)> {
        let (scenario, folder) = self.scenario_of_any_command(fallback, names_input, common)?;
        Ok((one_run_of(fallback, scenario), folder))
    }

    /// The same settings, but with their own command, study and search.
    pub fn scenario_of_any_command(
        &self,
        fallback: Example,
        names_input: bool,
        common: &Common,
    ) -> Result<(Scenario, PathBuf)> {
        let (mut scenario, mut folder) = match (&self.scenario, self.example) {
            (Some(path), _) => common.files.open_scenario(path)?,
            (None, Some(name)) => (example(name), PathBuf::new()),
            (None, None) if names_input => (Scenario::default(), PathBuf::new()),
            (None, None) => {
                terminal::note(&format!(
                    "No input is named, so the settings start from the example {fallback}, \
                     and not from the defaults in --help."
                ));
                (example(fallback), PathBuf::new())
            }
        };
        if names_input {
            folder.clear();
        }
        scenario.seed = common.seed.unwrap_or(scenario.seed);
        Ok((scenario, folder))
    }
}

/// The scenario as one run of the example's command.
pub fn one_run_of(example: Example, scenario: Scenario) -> Scenario {
    Scenario { command: example.command(), study: None, tune: None, ..scenario }
}
