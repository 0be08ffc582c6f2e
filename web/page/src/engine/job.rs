//! A scenario with its files, ready to be sent to any worker.

use std::rc::Rc;

use gridloom_messages::{FileId, Portion, Reply, Request};
use gridloom_schema::Scenario;
use web_sys::File;
use yew::Callback;

use super::{Engine, Ticket};

#[derive(Clone)]
pub struct Job {
    pub scenario: Rc<Scenario>,
    /// These are in the order of the scenario's input files.
    pub files: Vec<(FileId, File)>,
}

impl Job {
    /// Asks a worker to run the job, or a portion of it.
    pub fn send(&self, engine: &Engine, portion: Portion, listener: Callback<Reply>) -> Ticket {
        let (ids, files) = self.files.iter().cloned().unzip();
        let scenario = Scenario::clone(&self.scenario).into();
        engine.send(Request::Start { scenario, files: ids, portion }, files, listener)
    }
}
