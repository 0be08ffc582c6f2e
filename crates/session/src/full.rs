//! What the full worker can do: read any file, run any model and answer any question.

use std::cell::RefCell;
use std::rc::Rc;

use gridloom_formats::slurm::{DumpReader, holds_settings, read_settings};
use gridloom_formats::{Converter, ReadOptions, Source, scenario_toml};
use gridloom_messages::{Opened, Query, Reply, Request};
use gridloom_schema::report::AnyReport;
use gridloom_schema::scenario::InputKind;
use gridloom_study::models::cluster::GATHER_SCRIPT;
use gridloom_study::{Outcome, StudyError, demonstrate, example, paper};

use crate::made_up_log::made_up_log;
use crate::reading::{Cache, Reading};
use crate::work::{Next, Work};
use crate::{Attachment, Backend, RunRequest, log_report, needs_converter};

pub struct Full {
    cache: Rc<RefCell<Cache>>,
    converter: Option<Converter>,
}

impl Full {
    pub(crate) fn new(converter: Option<Converter>) -> Self {
        Self { cache: Rc::default(), converter }
    }

    fn source(&self, name: &str, attachment: Option<&Attachment>) -> Result<Source, StudyError> {
        let file = attachment.ok_or_else(|| StudyError::MissingFile(name.into()))?;
        Ok(Source::open_with(name, (file.open)(), self.converter)?)
    }

    fn open(&self, name: &str, attachment: Option<&Attachment>) -> Result<Opened, StudyError> {
        let opened = gridloom_formats::open(self.source(name, attachment)?)?;
        let is_trace = matches!(opened, Opened::Log | Opened::Input(InputKind::Trace));
        if is_trace && is_dump(self.source(name, attachment)?) {
            return Ok(Opened::Dump);
        }
        Ok(opened)
    }

    /// Says which of a cluster's files this is.
    fn describe(&self, name: &str, attachment: Option<&Attachment>) -> Result<String, StudyError> {
        let source = self.source(name, attachment)?;
        if holds_settings(&source) {
            return Ok(read_settings(source)?.description());
        }
        DumpReader::new(source, &ReadOptions::default())?;
        Ok("sacct dump".into())
    }
}

fn is_dump(source: Source) -> bool {
    DumpReader::new(source, &ReadOptions::default()).is_ok()
}

fn failure(error: &StudyError) -> Reply {
    if needs_converter(error) { Reply::NeedsConverter } else { Reply::Failed(error.to_string()) }
}

impl Backend for Full {
    type Kept = Box<dyn Outcome>;

    fn start(&self, request: RunRequest) -> Result<Next<Self::Kept>, StudyError> {
        Box::new(Reading::new(request, Rc::clone(&self.cache), self.converter)).advance()
    }

    fn report(outcome: &Self::Kept) -> AnyReport {
        outcome.charted_report()
    }

    fn answer(outcome: &Self::Kept, query: Query) -> Option<Reply> {
        match query {
            Query::ReportJson => Some(Reply::File(outcome.to_json().into())),
            Query::LogReport => Some(Reply::File(log_report::html(outcome.as_ref())?.into())),
            other => outcome.answer(other),
        }
    }

    fn reply_at_once(&self, request: Request, attachment: Option<Attachment>) -> Option<Reply> {
        let reply = match request {
            Request::Open(name) => match self.open(&name, attachment.as_ref()) {
                Ok(opened) => Reply::Opened(opened),
                Err(error) => failure(&error),
            },
            Request::Describe(name) => match self.describe(&name, attachment.as_ref()) {
                Ok(words) => Reply::Description(words),
                Err(error) => failure(&error),
            },
            Request::GatherScript => Reply::File(GATHER_SCRIPT.into()),
            Request::WriteScenario(scenario) => match scenario_toml::write(&scenario) {
                Ok(text) => Reply::File(text.into()),
                Err(cause) => Reply::Failed(cause),
            },
            Request::Example(name) => Reply::Scenario(example(name).into()),
            Request::Paper(name) => Reply::Scenario(paper(name).into()),
            Request::Demonstrate { operator, seed } => {
                Reply::Demonstration(demonstrate(operator, seed))
            }
            Request::MadeUpLog => Reply::File(made_up_log()),
            Request::Start { .. }
            | Request::Stop
            | Request::Accept { .. }
            | Request::Forget
            | Request::About(..) => {
                return None;
            }
        };
        Some(reply)
    }
}
