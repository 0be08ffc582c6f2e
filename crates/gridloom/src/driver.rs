//! What the core leaves to its host: files and threads.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use gridloom_formats::{Source, scenario_toml, sha256};
use gridloom_schema::Scenario;

use gridloom_study::{
    Driver, Inputs, Loaded, Loading, Optimizing, Outcome, Stepped, Study, StudyError, dispatch,
};
use rayon::prelude::*;

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// With the folder from which its traces are looked for.
pub fn open_scenario(path: &Path) -> Result<(Scenario, PathBuf)> {
    let scenario =
        scenario_toml::read(open(path)?).map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
    Ok((scenario, path.parent().map(Into::into).unwrap_or_default()))
}

pub fn open_source(path: &Path) -> Result<Source> {
    let begin =
        if rayon::current_num_threads() > 1 { Source::open_on_two_threads } else { Source::open };
    Ok(begin(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), open(path)?)?)
}

pub fn load(scenario: &Scenario, folder: &Path) -> Result<Inputs> {
    StudyError::check(scenario)?;
    let (names, mut inputs) = (scenario.input_files(), Inputs::default());
    for name in names {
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

/// Hears each gain in progress, as a share of the whole.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

pub fn run(scenario: Scenario, inputs: &Inputs, on_progress: OnProgress<'_>) -> Result<Outcome> {
    Ok(dispatch(scenario, inputs, clock, Threads(on_progress))??)
}

struct Threads<'a>(OnProgress<'a>);

impl Driver for Threads<'_> {
    type Output = Result<Outcome, StudyError>;

    fn together<S: Study<Result: Into<Outcome>>>(self, study: S) -> Self::Output {
        let count = study.run_count();
        let run = |index| run_one(study.start(index), &|gain| self.0(gain / count as f64));
        let ends: Vec<_> = (0..count).into_par_iter().with_max_len(1).map(run).collect();
        // Of several errors, the first run's is reported, whichever thread came first.
        let outputs = ends.into_iter().collect::<Result<_, _>>()?;
        Ok(study.fold(outputs).into())
    }

    fn optimizing(self, run: Optimizing) -> Self::Output {
        Ok(run_one(run, self.0)?.into())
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
        on_progress(progress - std::mem::replace(&mut reported, progress));
    }
    on_progress(1.0 - reported);
    Ok(run.finish())
}
