//! What the core leaves to its host: files and threads.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use gridloom_formats::{Trace, read_trace, scenario_toml};
use gridloom_schema::Scenario;
use gridloom_study::{Stepped, Study, StudyError, generated_trace};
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

/// `on_progress` hears each gain, as a share of the whole study.
pub fn run_in_parallel<S>(study: S, on_progress: &(impl Fn(f64) + Sync)) -> S::Result
where
    S: Study + Sync,
    <S::Run as Stepped>::Output: Send,
{
    let count = study.run_count();
    let run_one = |index| {
        let (mut run, mut reported) = (study.start(index), 0.0);
        loop {
            let has_ended = run.step();
            let progress = if has_ended { 1.0 } else { run.progress().max(reported) };
            on_progress((progress - reported) / count as f64);
            reported = progress;
            if has_ended {
                return run.finish();
            }
        }
    };
    let outputs = (0..count).into_par_iter().with_max_len(1).map(run_one).collect();
    study.fold(outputs)
}
