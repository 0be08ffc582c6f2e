//! What a scenario runs on: the files that it names, once read, or what it generates.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use gridloom_formats::market::{TaskFile, read_tasks};
use gridloom_formats::slurm::{DumpReader, holds_settings, read_settings};
use gridloom_formats::{
    ReadError, ReadOptions, Source, Trace, TraceReader, WorkflowFile, read_workflow,
};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::{InputKind, Platform};
use gridloom_slurm::SiteFile;
use gridloom_workflow::generate;

use crate::models::cluster::recorded_files;
use crate::{StudyError, generated_trace};

#[derive(Clone)]
pub enum Loaded {
    Trace(Arc<Trace>),
    Workflow(Arc<WorkflowFile>),
    Tasks(Arc<TaskFile>),
    Site(SiteFile),
}

/// A file on its way in. Only traces and dumps are long enough to need steps.
pub enum Loading {
    Partly(Box<TraceReader>),
    PartOfDump(Box<DumpReader>),
    Done(Loaded),
}

impl Loading {
    pub fn new(scenario: &Scenario, source: Source) -> Result<Self, ReadError> {
        let options = ReadOptions::of(&scenario.workload);
        // For a scenario or a workflow, the reader of settings says how to open it.
        let holds_jobs = source.format.input() == Some(InputKind::Trace);
        Ok(match scenario.command.model().input {
            InputKind::Trace => Self::Partly(TraceReader::new(source, &options)?.into()),
            InputKind::Cluster if holds_settings(&source) || !holds_jobs => {
                Self::Done(Loaded::Site(SiteFile::Settings(read_settings(source)?.into())))
            }
            InputKind::Cluster => Self::PartOfDump(DumpReader::new(source, &options)?.into()),
            InputKind::Tasks => Self::Done(Loaded::Tasks(read_tasks(source)?.into())),
            InputKind::Workflow => Self::Done(Loaded::Workflow(read_workflow(source)?.into())),
        })
    }

    pub fn step(self) -> Result<Self, ReadError> {
        Ok(match self {
            Self::Partly(mut reader) => {
                if reader.step()? {
                    Self::Done(Loaded::Trace(reader.finish()?.into()))
                } else {
                    Self::Partly(reader)
                }
            }
            Self::PartOfDump(mut reader) => {
                if reader.step()? {
                    Self::Done(Loaded::Site(SiteFile::Dump(reader.finish()?.into())))
                } else {
                    Self::PartOfDump(reader)
                }
            }
            done @ Self::Done(_) => done,
        })
    }

    /// The file, while it is still being read.
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Partly(reader) => Some(reader.source()),
            Self::PartOfDump(reader) => Some(reader.source()),
            Self::Done(_) => None,
        }
    }

    pub fn finish(mut self) -> Result<Loaded, ReadError> {
        loop {
            match self {
                Self::Done(loaded) => return Ok(loaded),
                partly => self = partly.step()?,
            }
        }
    }
}

/// The files that a scenario runs on, by their names in that scenario.
#[derive(Clone, Default)]
pub struct Inputs {
    pub files: BTreeMap<String, Loaded>,
    /// Each file's SHA-256, which only a study's report needs.
    pub hashes: BTreeMap<String, String>,
    pub allocations: crate::models::grid::Allocations,
    /// The policies and brokers that the scenario's `code` names.
    pub code: Option<Arc<dyn crate::OwnCode>>,
}

impl Inputs {
    /// Gives the traces in the order of their names, so that the order in which they were given changes nothing.
    pub fn traces(&self, scenario: &Scenario) -> Result<Vec<Arc<Trace>>, StudyError> {
        if let Some(generator) = &scenario.workload.generator {
            return Ok(vec![generated_trace(generator, scenario.seed).into()]);
        }
        if let Some(table) = &scenario.workload.table {
            let source = Source::open("Typed jobs", Cursor::new(table.clone()))?;
            let reader = TraceReader::new(source, &ReadOptions::of(&scenario.workload))?;
            return Ok(vec![reader.read_all()?.into()]);
        }
        let mut names: Vec<&String> = scenario.workload.traces.iter().collect();
        names.sort();
        names
            .into_iter()
            .map(|name| match self.files.get(name) {
                Some(Loaded::Trace(trace)) => Ok(Arc::clone(trace)),
                _ => Err(StudyError::MissingFile(name.clone())),
            })
            .collect()
    }

    /// Gives a cluster's files in the order of their names, or those of its built-in recording.
    pub fn site_files(&self, scenario: &Scenario) -> Result<Vec<SiteFile>, StudyError> {
        if scenario.cluster.files.is_empty() {
            return Ok(recorded_files(scenario.cluster.recording)?);
        }
        let mut names: Vec<&String> = scenario.cluster.files.iter().collect();
        names.sort();
        names.dedup();
        let file_named = |name: &String| match self.files.get(name) {
            Some(Loaded::Site(file)) => Ok(file.clone()),
            _ => Err(StudyError::MissingFile(name.clone())),
        };
        names.into_iter().map(file_named).collect()
    }

    pub fn tasks(
        &self,
        Scenario { market, seed, .. }: &Scenario,
    ) -> Result<Arc<TaskFile>, StudyError> {
        let (name, tasks) = match &market.file {
            Some(name) if let Some(Loaded::Tasks(file)) = self.files.get(name) => {
                return Ok(Arc::clone(file));
            }
            Some(name) => return Err(StudyError::MissingFile(name.clone())),
            None if market.tasks.is_empty() => {
                ("Generated tasks", gridloom_market::generate(market.generator, *seed))
            }
            None => ("Listed tasks", market.tasks.clone()),
        };
        Ok(Arc::new(TaskFile { name: name.into(), tasks: tasks.into() }))
    }

    pub fn workflow(&self, scenario: &Scenario) -> Result<Arc<WorkflowFile>, StudyError> {
        let Some(name) = &scenario.workflow.file else {
            let graph = generate(scenario.workflow.generator, scenario.seed).into();
            return Ok(Arc::new(WorkflowFile {
                name: "Generated workflow".into(),
                format: "generated",
                graph,
                platform: Platform::default(),
                notes: Vec::new(),
            }));
        };
        match self.files.get(name) {
            Some(Loaded::Workflow(file)) => Ok(Arc::clone(file)),
            _ => Err(StudyError::MissingFile(name.clone())),
        }
    }
}
