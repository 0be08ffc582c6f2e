//! What the full worker can do: read any file, run any model and answer any question.

use std::cell::RefCell;
use std::rc::Rc;

use gridloom_formats::{Source, scenario_toml};
use gridloom_messages::{Opened, Query, Reply, Request};
use gridloom_schema::report::AnyReport;
use gridloom_study::{Outcome, StudyError, demonstrate, example, paper};

use crate::reading::{Cache, Reading};
use crate::work::{Next, Work};
use crate::{Attachment, Backend, RunRequest};

#[derive(Default)]
pub struct Full {
    cache: Rc<RefCell<Cache>>,
}

impl Backend for Full {
    type Kept = Box<dyn Outcome>;

    fn start(&self, request: RunRequest) -> Result<Next<Self::Kept>, StudyError> {
        Box::new(Reading::new(request, Rc::clone(&self.cache))).advance()
    }

    fn report(outcome: &Self::Kept) -> AnyReport {
        outcome.report()
    }

    fn answer(outcome: &Self::Kept, query: Query) -> Option<Reply> {
        match query {
            Query::ReportJson => Some(Reply::File(outcome.to_json().into())),
            other => outcome.answer(other),
        }
    }

    fn reply_at_once(request: Request, attachment: Option<Attachment>) -> Option<Reply> {
        let reply = match request {
            Request::Open(name) => match open(&name, attachment) {
                Ok(opened) => Reply::Opened(opened),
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
            Request::Start { .. } | Request::Stop | Request::Forget | Request::About(..) => {
                return None;
            }
        };
        Some(reply)
    }
}

fn open(name: &str, attachment: Option<Attachment>) -> Result<Opened, StudyError> {
    let file = attachment.ok_or_else(|| StudyError::MissingFile(name.into()))?;
    let source = Source::open(name, (file.open)())?;
    Ok(gridloom_formats::open(source)?)
}
