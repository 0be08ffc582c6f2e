//! What a worker does with the page's messages, apart from the browser.

use std::collections::{BTreeMap, VecDeque};
use std::io::Read;
use std::sync::Arc;

use gridloom_formats::{Trace, TraceReader, scenario_toml};
use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Progress, Query, Reply, Request, RunId};

use crate::{
    GridResult, GridStudy, InTurn, Stepped, StudyError, example, generated_trace, to_json,
};

/// A file that came with a request.
pub struct Attachment {
    pub bytes: Box<dyn Read>,
    pub size: u64,
}

enum Task {
    Reading { scenario: Box<Scenario>, file: FileId, size: u64, reader: Box<TraceReader> },
    Simulating(Box<InTurn<GridStudy>>),
}

#[derive(Default)]
pub struct Session {
    last_trace: Option<(FileId, Arc<Trace>)>,
    /// They take turns.
    tasks: VecDeque<(RunId, Task)>,
    results: BTreeMap<RunId, GridResult>,
    /// Each question's own id, and the run that it waits for.
    questions: Vec<(RunId, RunId, Query)>,
    replies: Vec<(RunId, Reply)>,
}

impl Session {
    pub fn handle(&mut self, id: RunId, request: Request, attachment: Option<Attachment>) {
        let reply = match request {
            Request::Start { scenario, file } => match self.begin(scenario, file.zip(attachment)) {
                Ok(task) => return self.tasks.push_back((id, task)),
                Err(error) => Reply::Failed(error.to_string()),
            },
            Request::About(run, query) => return self.questions.push((id, run, query)),
            Request::Forget => {
                self.tasks.retain(|(other, _)| *other != id);
                self.questions.retain(|(other, ..)| *other != id);
                self.results.remove(&id);
                Reply::Forgotten
            }
            Request::ReadScenario(bytes) => scenario_toml::read(bytes.as_slice())
                .map_or_else(Reply::Failed, |scenario| Reply::Scenario(scenario.into())),
            Request::WriteScenario(scenario) => scenario_toml::write(&scenario)
                .map_or_else(Reply::Failed, |text| Reply::File(text.into())),
            Request::Example(name) => Reply::Scenario(example(name).into()),
        };
        self.replies.push((id, reply));
    }

    /// Works for a few milliseconds, and says whether there is more to do.
    pub fn step(&mut self) -> bool {
        if let Some((id, task)) = self.tasks.pop_front()
            && let Err(error) = self.advance(id, task)
        {
            self.replies.push((id, Reply::Failed(error.to_string())));
        }
        self.answer_questions();
        !self.tasks.is_empty()
    }

    /// The replies so far, and the progress of each run under way.
    pub fn take_replies(&mut self) -> Vec<(RunId, Reply)> {
        let progress = self.tasks.iter().map(|(id, task)| (*id, Reply::Progress(task.progress())));
        self.replies.drain(..).chain(progress).collect()
    }

    fn begin(
        &mut self,
        scenario: Box<Scenario>,
        file: Option<(FileId, Attachment)>,
    ) -> Result<Task, StudyError> {
        StudyError::check(&scenario)?;
        if let Some(generator) = &scenario.workload.generator {
            let trace = generated_trace(generator, scenario.seed);
            return Task::simulating(*scenario, trace.into());
        }
        let name = &scenario.workload.traces[0];
        let (file, Attachment { bytes, size }) =
            file.ok_or_else(|| StudyError::MissingTrace(name.clone()))?;
        match &self.last_trace {
            Some((last, trace)) if *last == file => Task::simulating(*scenario, Arc::clone(trace)),
            _ => Ok(Task::Reading {
                reader: TraceReader::new(name, bytes)?.into(),
                scenario,
                file,
                size,
            }),
        }
    }

    fn advance(&mut self, id: RunId, mut task: Task) -> Result<(), StudyError> {
        let has_ended = match &mut task {
            Task::Reading { reader, .. } => reader.step()?,
            Task::Simulating(runs) => runs.step(),
        };
        match task {
            _ if !has_ended => self.tasks.push_back((id, task)),
            Task::Reading { scenario, file, reader, .. } => {
                let trace = Arc::new(reader.finish()?);
                self.last_trace = Some((file, Arc::clone(&trace)));
                self.tasks.push_back((id, Task::simulating(*scenario, trace)?));
            }
            Task::Simulating(runs) => {
                let result = runs.finish();
                self.replies.push((id, Reply::Report(result.report.clone().into())));
                self.results.insert(id, result);
            }
        }
        Ok(())
    }

    fn answer_questions(&mut self) {
        let is_under_way = |run: RunId| self.tasks.iter().any(|(id, _)| *id == run);
        for (id, run, query) in self.questions.extract_if(.., |(_, run, _)| !is_under_way(*run)) {
            let gone = || Reply::Failed("That result is no longer held. Run it again.".into());
            self.replies.push((
                id,
                self.results.get(&run).map_or_else(gone, |result| answer(result, query)),
            ));
        }
    }
}

fn answer(result: &GridResult, query: Query) -> Reply {
    match query {
        Query::View { row, viewport } => Reply::View(result.view(row, viewport).into()),
        Query::JobAt { row, time, processor } => {
            Reply::Job(result.job_at(row, time, processor).map(Box::new))
        }
        Query::JobsCsv { row } => {
            let mut bytes = Vec::new();
            result.write_jobs_csv(row, &mut bytes).expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::ReportJson => Reply::File(to_json(&result.report).into()),
    }
}

impl Task {
    fn simulating(scenario: Scenario, trace: Arc<Trace>) -> Result<Self, StudyError> {
        Ok(Self::Simulating(InTurn::new(GridStudy::new(scenario, trace)?).into()))
    }

    fn progress(&self) -> Progress {
        match self {
            Self::Reading { reader, size, .. } => Progress {
                stage: format!("Reading {}", reader.name()),
                done: reader.bytes_taken() as f64 / (*size).max(1) as f64,
            },
            Self::Simulating(runs) => Progress { stage: runs.label(), done: runs.progress() },
        }
    }
}
