//! A scenario: where it comes from, and what it is saved as.

use std::path::{Path, PathBuf};

use gridloom_formats::{scenario_toml, settings};
use gridloom_schema as schema;
use gridloom_schema::Named;
use gridloom_schema::scenario::{Example, Paper, VERSION};

use super::Error;
use super::code::Registry;
use crate::input::{self, Sources};

/// Every setting of a run.
///
/// A scenario is read from TOML, or built by the `with_` methods, or both. Those refuse what cannot be parsed at
/// once, and [`Scenario::run`] checks the settings as a whole. A clone shares the jobs and files that are in memory.
///
/// ```
/// use gridloom::Scenario;
///
/// let scenario = Scenario::new()
///     .with_generated_jobs(200, 32)
///     .with_sites([32, 16])
///     .with_strategies(["Random-FCFS", "Min_LB-EASY"])?
///     .with_setting("grid.overrun", "kill")?;
/// assert_eq!(scenario.run()?.runs().count(), 2);
/// # Ok::<(), gridloom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub(super) settings: schema::Scenario,
    pub(super) sources: Sources,
    pub(super) code: Registry,
}

impl Scenario {
    /// EASY on the workload's own machine. It has no jobs yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn of(settings: schema::Scenario) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Traces that it names are looked for from the current folder.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        scenario_toml::read_for_program(text.as_bytes()).map(Self::of).map_err(Error::of_settings)
    }

    /// Reads the keys of the TOML from JSON, as a report's `scenario` has them. `version` may be left out.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let refuse = |place: &str, cause: &serde_json::Error| {
            let message = cause.to_string();
            let position = format!(" at line {} column {}", cause.line(), cause.column());
            let problem = settings::explain(message.trim_end_matches(&position));
            Error::of_settings(format!("{place}: {problem}"))
        };
        let tree: serde_json::Value = serde_json::from_str(text)
            .map_err(|cause| Error::of_settings(format!("The scenario is not JSON: {cause}.")))?;
        if let Some(version) = tree.get("version").filter(|&version| *version != VERSION) {
            return Err(Error::of_settings(format!(
                "The scenario has format version {version}, and this Gridloom reads version {VERSION}."
            )));
        }
        match serde_path_to_error::deserialize(tree) {
            Ok(settings) => Ok(Self::of(settings)),
            Err(error) if error.path().iter().len() == 0 => {
                Err(refuse("The scenario", error.inner()))
            }
            Err(error) => Err(refuse(&error.path().to_string(), error.inner())),
        }
    }

    /// Traces that it names are looked for from the file's folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (settings, folder) =
            input::open_scenario(path.as_ref(), scenario_toml::read_for_program)?;
        Ok(Self { settings, sources: Sources::of_folder(folder), ..Self::default() })
    }

    /// A built-in example, such as `three-sites` or `replicas`, or a paper's study, such as `ramirez`.
    pub fn example(name: &str) -> Result<Self, Error> {
        if let Some(paper) = Paper::find(name) {
            return Ok(Self::of(gridloom_study::paper(paper)));
        }
        let example = Example::parse(name).map_err(|cause| {
            let papers: Vec<&str> = Paper::ALL.iter().map(|paper| paper.name()).collect();
            Error::of_settings(format!("{cause} The papers are {}.", papers.join(", ")))
        })?;
        Ok(Self::of(gridloom_study::example(example)))
    }

    /// The folder from which its files are looked for. An empty path is the current folder.
    pub fn folder(&self) -> &Path {
        &self.sources.folder
    }

    /// Looks for its files from this folder.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.sources.folder = folder.into();
        self
    }

    /// The text of a scenario file. Jobs, files and code that are in memory stand in it by name only.
    pub fn to_toml(&self) -> Result<String, Error> {
        scenario_toml::write(&self.settings).map_err(Error::of_settings)
    }

    /// The same settings as [`Scenario::to_toml`] gives.
    pub fn to_json(&self) -> String {
        gridloom_study::to_json(&self.settings)
    }
}
