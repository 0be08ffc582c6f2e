//! What the core leaves to its host: files and threads.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use gridloom_formats::{Source, scenario_toml, sha256};
use gridloom_schema::Scenario;

use gridloom_study::{
    Clock, Driver, Inputs, Loaded, Loading, Outcome, Search, Stepped, Study, StudyError,
    SweepStudy, dispatch,
};
use rayon::prelude::*;

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Reads a scenario, and gives it with the folder from which its traces are looked for.
pub fn open_scenario(path: &Path) -> Result<(Scenario, PathBuf)> {
    let scenario =
        scenario_toml::read(open(path)?).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
    Ok((scenario, path.parent().map(Into::into).unwrap_or_default()))
}

pub fn open_source(path: &Path) -> Result<Source> {
    let has_spare_thread = rayon::current_num_threads() > 1;
    let begin = if has_spare_thread { Source::open_on_two_threads } else { Source::open_with };
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    Ok(begin(&name, open(path)?, Some(gridloom_sheets::convert))?)
}

pub fn load(scenario: &Scenario, folder: &Path) -> Result<Inputs> {
    StudyError::check(scenario)?;
    let mut inputs = Inputs::default();
    for name in scenario.input_files() {
        let path = folder.join(&name);
        if scenario.study.is_some() {
            inputs.hashes.insert(name.clone(), sha256(&name, open(&path)?)?);
        }
        inputs.files.insert(name, read(scenario, open_source(&path)?)?);
    }
    Ok(inputs)
}

pub fn read(scenario: &Scenario, source: Source) -> Result<Loaded, StudyError> {
    Ok(Loading::new(scenario, source)?.finish()?)
}

/// A function that hears each gain in progress, as a share of the whole.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

/// Runs any scenario, with or without a study.
pub fn run_any(scenario: Scenario, inputs: &Inputs) -> Result<Box<dyn Outcome>> {
    let threads = Threads { on_progress: &|_| {} };
    if scenario.study.is_none() {
        return Ok(dispatch(scenario, inputs, threads)?);
    }
    let study = SweepStudy::new(scenario, inputs, clock)?;
    Ok(Box::new(threads.run_all(&study)?))
}

/// Spreads a command's runs over the cores, and gives its result.
pub struct Threads<'a> {
    pub on_progress: OnProgress<'a>,
}

impl Threads<'_> {
    fn run_all<S: Study>(&self, study: &S) -> Result<S::Result, StudyError> {
        let count = study.run_count();
        let on_gain = |gain: f64| (self.on_progress)(gain / count as f64);
        let run = |index| run_one(study.start(index), &on_gain);
        let ends: Vec<_> = (0..count).into_par_iter().with_max_len(1).map(run).collect();
        // Of several errors, the first run's is reported, whichever thread came first.
        let outputs = ends.into_iter().collect::<Result<_, _>>()?;
        Ok(study.fold(outputs))
    }
}

impl Driver for Threads<'_> {
    type Output<R> = R;

    fn clock(&self) -> Clock {
        clock
    }

    fn together<S: Study>(self, study: S) -> Result<S::Result, StudyError> {
        self.run_all(&study)
    }

    fn apart<S: Study>(
        self,
        study: S,
        _: &'static [&'static str],
    ) -> Result<S::Result, StudyError> {
        self.run_all(&study)
    }

    fn search<S: Search>(self, search: S) -> Result<S::Output, StudyError> {
        run_one(search, self.on_progress)
    }

    fn boxed<R: Outcome>(result: R) -> Box<dyn Outcome> {
        Box::new(result)
    }
}

pub fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

pub fn run_one<R: Stepped>(
    mut run: R,
    on_progress: OnProgress<'_>,
) -> Result<R::Output, StudyError> {
    let mut reported = 0.0;
    while !run.step()? {
        let progress = run.progress().max(reported);
        on_progress(progress - reported);
        reported = progress;
    }
    on_progress(1.0 - reported);
    Ok(run.finish())
}
