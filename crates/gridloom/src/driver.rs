//! What the core leaves to its host: files and threads.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use gridloom_formats::{Trace, read_trace, scenario_toml};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Command;
use gridloom_study::{
    CalibrationStudy, GridStudy, Optimizing, Outcome, Stepped, Study, StudyError, generated_trace,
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

pub fn load_trace(scenario: &Scenario, folder: &Path) -> Result<Arc<Trace>> {
    StudyError::check(scenario)?;
    if let Some(generator) = &scenario.workload.generator {
        return Ok(generated_trace(generator, scenario.seed).into());
    }
    let path = folder.join(&scenario.workload.traces[0]);
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    Ok(read_trace(&name, open(&path)?)?.into())
}

/// Hears each gain in progress, as a share of the whole.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

pub fn run(scenario: Scenario, folder: &Path, on_progress: OnProgress<'_>) -> Result<Outcome> {
    let trace = load_trace(&scenario, folder)?;
    Ok(match scenario.command {
        Command::Simulate => run_in_parallel(&GridStudy::new(scenario, trace)?, on_progress).into(),
        Command::Optimize => run_one(Optimizing::new(scenario, trace, clock)?, on_progress).into(),
        Command::Calibrate => {
            run_in_parallel(&CalibrationStudy::new(scenario, trace)?, on_progress).into()
        }
    })
}

fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

fn run_one<R: Stepped>(mut run: R, on_progress: OnProgress<'_>) -> R::Output {
    let mut reported = 0.0;
    while !run.step() {
        let progress = run.progress().max(reported);
        on_progress(progress - std::mem::replace(&mut reported, progress));
    }
    on_progress(1.0 - reported);
    run.finish()
}

fn run_in_parallel<S>(study: &S, on_progress: OnProgress<'_>) -> S::Result
where
    S: Study<Run: Stepped<Output: Send>> + Sync,
{
    let count = study.run_count();
    let run = |index| run_one(study.start(index), &|gain| on_progress(gain / count as f64));
    study.fold((0..count).into_par_iter().with_max_len(1).map(run).collect())
}
