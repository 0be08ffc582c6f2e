//! Gets a scenario its inputs, reading only the files that were not read last time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use gridloom_formats::{Source, sha256};
use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Portion, Progress};
use gridloom_schema::scenario::InputKind;

use super::work::{Next, Work};
use crate::{Clock, Inputs, Loaded, Loading, StudyError, dispatch};

/// A file that came with a request.
pub struct Attachment {
    pub open: Box<dyn Fn() -> Box<dyn Read>>,
    pub size: u64,
}

/// A table reads differently under other names for its columns.
type Files = BTreeMap<(FileId, Vec<String>), Loaded>;

pub(super) type Shelf = Rc<RefCell<Kept>>;

#[derive(Default)]
pub(super) struct Kept {
    /// For each kind of input, the files that were last read without an error.
    files: BTreeMap<InputKind, Files>,
    hashes: BTreeMap<FileId, String>,
    allocations: crate::grid::Allocations,
}

pub(super) struct Reading {
    scenario: Scenario,
    portion: Portion,
    clock: Clock,
    shelf: Shelf,
    ids: Vec<FileId>,
    attachments: std::vec::IntoIter<Attachment>,
    /// In the order of `ids`.
    loaded: Vec<Loaded>,
    /// With its size.
    current: Option<(Loading, u64)>,
}

impl Reading {
    pub fn new(
        scenario: Scenario,
        portion: Portion,
        files: (Vec<FileId>, Vec<Attachment>),
        clock: Clock,
        shelf: Shelf,
    ) -> Self {
        Self {
            scenario,
            portion,
            clock,
            shelf,
            ids: files.0,
            attachments: files.1.into_iter(),
            loaded: Vec::new(),
            current: None,
        }
    }

    fn open_next(&mut self, name: &str) -> Result<(Loading, u64), StudyError> {
        let file = self.ids.get(self.loaded.len()).zip(self.attachments.next());
        let (id, Attachment { open, size }) =
            file.ok_or_else(|| StudyError::MissingFile(name.into()))?;
        let mut shelf = self.shelf.borrow_mut();
        if self.scenario.study.is_some()
            && matches!(self.portion, Portion::Fold(_))
            && !shelf.hashes.contains_key(id)
        {
            shelf.hashes.insert(*id, sha256(name, open())?);
        }
        Ok(
            match shelf
                .files
                .get(&self.scenario.command.input())
                .and_then(|files| files.get(&(*id, self.scenario.workload.columns.clone())))
            {
                Some(known) => (Loading::Done(known.clone()), size),
                None => (Loading::new(&self.scenario, Source::open(name, open())?)?, size),
            },
        )
    }

    fn run(self) -> Result<Next, StudyError> {
        let names = || self.scenario.input_files().into_iter();
        let hashes = names()
            .zip(&self.ids)
            .filter_map(|(name, id)| Some((name, self.shelf.borrow().hashes.get(id)?.clone())))
            .collect();
        let inputs = Inputs {
            files: names().zip(self.loaded.clone()).collect(),
            hashes,
            allocations: self.shelf.borrow().allocations.clone(),
        };
        if !self.loaded.is_empty() {
            self.shelf.borrow_mut().files.insert(
                self.scenario.command.input(),
                self.ids
                    .into_iter()
                    .map(|id| (id, self.scenario.workload.columns.clone()))
                    .zip(self.loaded)
                    .collect(),
            );
        }
        dispatch(self.scenario, &inputs, self.clock, self.portion)
    }
}

impl Work for Reading {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        while let Some(name) = self.scenario.input_files().get(self.loaded.len()).cloned() {
            let (loading, size) = match self.current.take() {
                Some(current) => current,
                None => self.open_next(&name)?,
            };
            match loading.step()? {
                Loading::Done(loaded) => self.loaded.push(loaded),
                partly => {
                    self.current = Some((partly, size));
                    return Ok(Next::Continue(self));
                }
            }
        }
        self.run()
    }

    fn status(&self) -> Progress {
        match &self.current {
            Some((Loading::Partly(reader), size)) => Progress {
                stage: format!("Reading {}", reader.source().name),
                done: reader.source().bytes_taken() as f64 / (*size).max(1) as f64,
            },
            _ => Progress { stage: "Starting".into(), done: 0.0 },
        }
    }
}
