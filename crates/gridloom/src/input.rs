//! Reads a scenario's files, from a folder or from memory.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridloom_formats::{Source, Trace, sha256};
use gridloom_schema::Scenario;
use gridloom_study::{Inputs, Loaded, Loading, StudyError};

use crate::Error;
use crate::driver::Threads;

/// What stands in for a file of some name.
#[derive(Clone)]
pub enum InMemory {
    Bytes(Arc<[u8]>),
    Jobs(Arc<Trace>),
}

impl fmt::Debug for InMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Jobs(trace) => write!(f, "{} jobs", trace.workload.len()),
        }
    }
}

/// Where the files that a scenario names are looked for: first in memory, and then from a folder.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub folder: PathBuf,
    pub in_memory: BTreeMap<String, InMemory>,
}

impl Sources {
    pub fn of_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), in_memory: BTreeMap::new() }
    }

    pub fn load(&self, scenario: &Scenario, threads: Threads<'_>) -> Result<Inputs, Error> {
        StudyError::check(scenario).map_err(Error::of_study)?;
        let mut inputs = Inputs::default();
        for name in scenario.input_files() {
            if let Some(InMemory::Jobs(trace)) = self.in_memory.get(&name) {
                inputs.files.insert(name, Loaded::Trace(Arc::clone(trace)));
                continue;
            }
            if scenario.study.is_some() || scenario.tune.is_some() {
                let hash = sha256(&name, self.open(&name)?);
                let hash = hash.map_err(|cause| Error::of_study(cause.into()))?;
                inputs.hashes.insert(name.clone(), hash);
            }
            let source = source_of(&self.folder.join(&name), self.open(&name)?, threads);
            let loaded = source.and_then(|source| read(scenario, source, threads));
            inputs.files.insert(name, loaded.map_err(Error::of_study)?);
        }
        Ok(inputs)
    }

    fn open(&self, name: &str) -> Result<Box<dyn Read + Send>, Error> {
        if let Some(InMemory::Bytes(bytes)) = self.in_memory.get(name) {
            return Ok(Box::new(Cursor::new(Arc::clone(bytes))));
        }
        Ok(Box::new(open(&self.folder.join(name))?))
    }
}

pub fn open(path: &Path) -> Result<File, Error> {
    File::open(path)
        .map_err(|cause| Error::of_io(format!("cannot open {}", path.display()), &cause))
}

/// Reads a scenario, and gives it with the folder from which its traces are looked for.
pub fn open_scenario(
    path: &Path,
    read: fn(File) -> Result<Scenario, String>,
) -> Result<(Scenario, PathBuf), Error> {
    let scenario = read(open(path)?)
        .map_err(|cause| Error::of_settings(format!("{}: {cause}", path.display())))?;
    Ok((scenario, path.parent().map(Into::into).unwrap_or_default()))
}

pub fn source_of(
    path: &Path,
    file: impl Read + Send + 'static,
    threads: Threads<'_>,
) -> Result<Source, StudyError> {
    let begin =
        if threads.has_spare_thread() { Source::open_on_two_threads } else { Source::open_with };
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    Ok(begin(&name, file, Some(gridloom_sheets::convert))?)
}

pub fn read(
    scenario: &Scenario,
    source: Source,
    threads: Threads<'_>,
) -> Result<Loaded, StudyError> {
    let mut loading = Loading::new(scenario, source)?;
    while !matches!(loading, Loading::Done(_)) {
        // Reading counts for no progress, but whoever listens gets a chance to stop it.
        (threads.on_progress)(0.0);
        threads.check_not_stopped()?;
        loading = loading.step()?;
    }
    Ok(loading.finish()?)
}
