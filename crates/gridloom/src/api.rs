//! The public types. They are opaque, so that what they wrap is free to change.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use gridloom_charts::gantt::{Camera, Figure, Marks};
use gridloom_formats::scenario_toml;
use gridloom_schema as schema;
use gridloom_schema::view::Colouring;
use gridloom_study::{GridResult, Outcome};

use crate::driver;

/// Why a scenario could not be read or run. Its text names the cause.
#[derive(Debug)]
pub struct Error(anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}

/// Every setting of a run.
#[derive(Clone, Debug)]
pub struct Scenario {
    settings: schema::Scenario,
    folder: PathBuf,
}

impl Scenario {
    /// Traces that it names are looked for from the current folder.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let settings = scenario_toml::read(text.as_bytes())
            .map_err(|cause| Error(anyhow::Error::msg(cause)))?;
        Ok(Self { settings, folder: PathBuf::new() })
    }

    /// Traces that it names are looked for from the file's folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (settings, folder) = driver::open_scenario(path.as_ref()).map_err(Error)?;
        Ok(Self { settings, folder })
    }

    /// Runs it on all cores.
    pub fn run(&self) -> Result<Report, Error> {
        let inputs = driver::load(&self.settings, &self.folder).map_err(Error)?;
        driver::run_any(self.settings.clone(), &inputs).map(Report).map_err(Error)
    }
}

/// What a scenario gave.
pub struct Report(Box<dyn Outcome>);

impl Report {
    /// The schedules of jobs on a grid or a cluster, in the order of the JSON's `runs`. A scenario that asks
    /// another question has none, and its figures are in [`Report::to_json`].
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.0
            .grid()
            .into_iter()
            .flat_map(|result| (0..result.report.runs.len()).map(move |row| Run { result, row }))
    }

    /// Reasons why the figures may mislead.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings().iter().map(|warning| warning.message.as_str())
    }

    /// As the command line prints it under `--json`.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}

/// One strategy's schedule and figures.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    result: &'a GridResult,
    row: usize,
}

impl Run<'_> {
    /// Such as `Min_CT+FCFS-EASY`. A Slurm cluster's runs are `Baseline`, `What-if 1` and so on.
    pub fn strategy(&self) -> String {
        self.result.report.runs[self.row].strategy.to_string()
    }

    /// By its JSON key, such as `mean_wait`. `None` if the key is unknown or the figure undefined.
    pub fn metric(&self, key: &str) -> Option<f64> {
        self.result.report.runs[self.row].metric(key.parse().ok()?)
    }

    /// One row for each job, in Batsim's columns.
    pub fn write_jobs_csv(&self, out: impl io::Write) -> io::Result<()> {
        self.result.write_jobs_csv(self.row, out)
    }

    /// A Gantt chart of the whole schedule.
    pub fn gantt_svg(&self) -> String {
        gantt_svg(self.result, self.row, Colouring::default(), |whole| whole)
    }
}

pub(crate) fn gantt_svg(
    result: &GridResult,
    row: usize,
    colouring: Colouring,
    aim: impl FnOnce(Camera) -> Camera,
) -> String {
    let camera = aim(Camera::whole(result.report.row(row).charted_period()));
    let figure = Figure::new(&result.charted_report(), &[row], camera).coloured(colouring);
    let views: Vec<_> = figure.viewports().map(|viewport| result.view(row, viewport)).collect();
    figure.to_svg(&views, &[Marks::default()])
}
