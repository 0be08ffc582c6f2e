//! Gets a scenario its inputs, reading only the files that were not read last time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_formats::{Converter, ReadOptions, Source, sha256};
use gridloom_messages::{FileId, Progress, WhichRuns};
use gridloom_schema::scenario::InputKind;
use gridloom_study::{Allocations, Inputs, Loaded, Loading, Outcome, StudyError};

use crate::RunRequest;
use crate::driver::WorkerDriver;
use crate::helping::{HelpedRun, LastHelped};
use crate::tuning::LastTuning;
use crate::work::{Next, Work};

/// What a worker keeps from one run to the next.
#[derive(Default)]
pub struct Cache {
    /// For each kind of input, these are the files that were last read without an error.
    files: BTreeMap<InputKind, BTreeMap<FileKey, Loaded>>,
    hashes: BTreeMap<FileId, String>,
    allocations: Allocations,
    tuning: LastTuning,
    helped: LastHelped,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FileKey {
    id: FileId,
    /// A table reads differently under other names for its columns, or in another time zone.
    options: ReadOptions,
}

struct OpenFile {
    loading: Loading,
    size: u64,
}

/// The first stage of a run. Once every file is read, it hands over to the run itself.
pub struct Reading {
    request: RunRequest,
    cache: Rc<RefCell<Cache>>,
    converter: Option<Converter>,
    /// The files that have been read, in the order of the request.
    loaded: Vec<Loaded>,
    current: Option<OpenFile>,
}

impl Reading {
    pub fn new(
        request: RunRequest,
        cache: Rc<RefCell<Cache>>,
        converter: Option<Converter>,
    ) -> Self {
        Self { request, cache, converter, loaded: Vec::new(), current: None }
    }

    fn key_of(&self, id: FileId) -> FileKey {
        FileKey { id, options: ReadOptions::of(&self.request.scenario.workload) }
    }

    fn open_next(&self, name: &str) -> Result<OpenFile, StudyError> {
        let scenario = &self.request.scenario;
        let missing = || StudyError::MissingFile(name.into());
        let id = *self.request.files.get(self.loaded.len()).ok_or_else(missing)?;
        let file = self.request.attachments.get(self.loaded.len()).ok_or_else(missing)?;
        let mut cache = self.cache.borrow_mut();

        // A study's report gives the hash of each input, and only the worker that folds it writes that report.
        let needs_hash =
            scenario.study.is_some() && matches!(self.request.which_runs, WhichRuns::Fold(_));
        if needs_hash && !cache.hashes.contains_key(&id) {
            cache.hashes.insert(id, sha256(name, (file.open)())?);
        }
        let of_its_kind = cache.files.get(&scenario.command.model().input);
        let loading = match of_its_kind.and_then(|files| files.get(&self.key_of(id))) {
            Some(known) => Loading::Done(known.clone()),
            None => {
                let source = Source::open_with(name, (file.open)(), self.converter)?;
                Loading::new(scenario, source)?
            }
        };
        Ok(OpenFile { loading, size: file.size })
    }

    /// Puts the files in the cache, in place of earlier ones of their kind, and gives them as the run's inputs.
    fn cache_inputs(&self) -> Inputs {
        let scenario = &self.request.scenario;
        let mut cache = self.cache.borrow_mut();
        let mut inputs = Inputs { allocations: cache.allocations.clone(), ..Inputs::default() };
        let mut files = BTreeMap::new();
        for (index, name) in scenario.input_files().into_iter().enumerate() {
            let id = self.request.files[index];
            if let Some(hash) = cache.hashes.get(&id) {
                inputs.hashes.insert(name.clone(), hash.clone());
            }
            inputs.files.insert(name, self.loaded[index].clone());
            files.insert(self.key_of(id), self.loaded[index].clone());
        }
        if !files.is_empty() {
            cache.files.insert(scenario.command.model().input, files);
        }
        inputs
    }
}

impl Work<Box<dyn Outcome>> for Reading {
    fn advance(mut self: Box<Self>) -> Result<Next<Box<dyn Outcome>>, StudyError> {
        let names = self.request.scenario.input_files();
        while let Some(name) = names.get(self.loaded.len()) {
            let file = match self.current.take() {
                Some(current) => current,
                None => self.open_next(name)?,
            };
            match file.loading.step()? {
                Loading::Done(loaded) => self.loaded.push(loaded),
                loading => {
                    self.current = Some(OpenFile { loading, size: file.size });
                    return Ok(Next::Continue(self));
                }
            }
        }
        let inputs = self.cache_inputs();
        let RunRequest { scenario, which_runs, files, clock, .. } = self.request;
        if let WhichRuns::Errand { run, order } = &which_runs {
            let run = HelpedRun { scenario, files, index: *run };
            return self.cache.borrow_mut().helped.start(run, order, &inputs, clock);
        }
        if scenario.tune.is_some() {
            return self.cache.borrow_mut().tuning.start(scenario, files, &inputs, which_runs);
        }
        WorkerDriver { which_runs, clock }.start(scenario, &inputs)
    }

    fn status(&self) -> Progress {
        match self.current.as_ref().and_then(|file| Some((file.loading.source()?, file.size))) {
            Some((source, size)) => Progress {
                stage: format!("Reading {}", source.name),
                done: source.bytes_taken() as f64 / size.max(1) as f64,
            },
            None => Progress { stage: "Starting".into(), done: 0.0 },
        }
    }
}
