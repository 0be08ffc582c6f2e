use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Example;
use gridloom_study::example;

use super::Common;
use super::named::by_name;
use crate::driver;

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
    /// The settings for the command of `fallback`, and the folder from which their files are looked for.
    /// `fallback` itself runs only if the user names no input.
    pub fn scenario(
        &self,
        fallback: Example,
        names_input: bool,
        common: &Common,
    ) -> Result<(Scenario, PathBuf)> {
        let (mut scenario, mut folder) = match (&self.scenario, self.example) {
            (Some(path), _) => driver::open_scenario(path)?,
            (None, None) if names_input => (Scenario::default(), PathBuf::new()),
            (None, name) => (example(name.unwrap_or(fallback)), PathBuf::new()),
        };
        if names_input {
            folder.clear();
        }
        (scenario.command, scenario.study) = (fallback.command(), None);
        scenario.seed = common.seed.unwrap_or(scenario.seed);
        Ok((scenario, folder))
    }
}
