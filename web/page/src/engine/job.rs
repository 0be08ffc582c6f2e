//! A scenario with its files, ready to be sent to any worker.

use std::rc::Rc;

use gridloom_messages::{FileId, Reply, Request, WhichRuns};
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
    /// Asks a worker to run the job, or some of its runs.
    pub fn send(
        &self,
        engine: &Engine,
        which_runs: WhichRuns,
        listener: Callback<Reply>,
    ) -> Ticket {
        let (ids, files) = self.files.iter().cloned().unzip();
        let scenario = Scenario::clone(&self.scenario).into();
        engine.send(Request::Start { scenario, files: ids, which_runs }, files, listener)
    }
}
