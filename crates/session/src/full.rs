//! What the full worker can do: read any file, run any model and answer any question.

use std::cell::RefCell;
use std::rc::Rc;

use gridloom_formats::{Converter, Source, scenario_toml};
use gridloom_messages::{Opened, Query, Reply, Request};
use gridloom_schema::report::AnyReport;
use gridloom_study::{Outcome, StudyError, demonstrate, example, paper};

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

    fn open(&self, name: &str, attachment: Option<Attachment>) -> Result<Opened, StudyError> {
        let file = attachment.ok_or_else(|| StudyError::MissingFile(name.into()))?;
        let source = Source::open_with(name, (file.open)(), self.converter)?;
        Ok(gridloom_formats::open(source)?)
    }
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
            Request::Open(name) => match self.open(&name, attachment) {
                Ok(opened) => Reply::Opened(opened),
                Err(error) if needs_converter(&error) => Reply::NeedsConverter,
                Err(error) => Reply::Failed(error.to_string()),
            },
            Request::WriteScenario(scenario) => match scenario_toml::write(&scenario) {
                Ok(text) => Reply::File(text.into()),
                Err(cause) => Reply::Failed(cause),
            },
            Request::Example(name) => Reply::Scenario(example(name).into()),
            Request::Paper(name) => Reply::Scenario(paper(name).into()),
            Request::Demonstrate { operator, seed } => {
                Reply::Demonstration(demonstrate(operator, seed))
            }
            Request::Describe(_) | Request::GatherScript => return None,
            Request::Start { .. } | Request::Stop | Request::Forget | Request::About(..) => {
                return None;
            }
        };
        Some(reply)
    }
}
