//! What the user has set: the scenario being edited, and the file that it runs on.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Portion, Reply, Request};
use web_sys::File;
use yew::prelude::*;

use crate::engine::{Engine, Ticket};
use crate::view::View;

#[derive(Clone, PartialEq)]
pub struct Input {
    pub scenario: Rc<Scenario>,
    /// Kept here, so that a new worker can read it again.
    pub file: Option<(FileId, File)>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    /// None until the first example arrives.
    pub input: Option<Input>,
    /// What to go back to if a new file turns out to be bad.
    fallback: Option<Input>,

    pub error: Option<AttrValue>,
}

pub enum Action {
    Edit(Box<dyn FnOnce(&mut Scenario)>),
    OpenScenario(Box<Scenario>),
    OpenFile(File),
    Succeeded,
    /// A run was cancelled, or failed with this message.
    Abandoned(Option<String>),
    Error(Option<String>),
}

impl Input {
    pub fn send(&self, engine: &Engine, portion: Portion, listener: Callback<Reply>) -> Ticket {
        let (id, file) = self.file.clone().unzip();
        engine.send(
            Request::Start { scenario: Scenario::clone(&self.scenario).into(), file: id, portion },
            file,
            listener,
        )
    }

    /// The file that the scenario names and the page does not have.
    pub fn missing_file(&self) -> Option<&str> {
        self.scenario.input_files().next().filter(|_| self.file.is_none()).map(String::as_str)
    }
}

impl Draft {
    pub fn apply(&mut self, view: View, action: Action) {
        match action {
            Action::Edit(edit) => {
                if let Some(input) = &mut self.input {
                    edit(Rc::make_mut(&mut input.scenario));
                    input.file.take_if(|_| input.scenario.input_files().next().is_none());
                }
                self.error = None;
            }
            Action::OpenScenario(scenario) => self.open_scenario(*scenario),
            Action::OpenFile(file) => self.open_file(view, file),
            Action::Succeeded => self.fallback = None,
            Action::Abandoned(message) => {
                self.input = self.fallback.take().or(self.input.take());
                self.error = message.map(Into::into);
            }
            Action::Error(message) => self.error = message.map(Into::into),
        }
    }

    fn open_scenario(&mut self, mut scenario: Scenario) {
        // A browser knows a file by its name alone.
        for path in scenario.input_files_mut() {
            *path = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
        let file = self.input.take().and_then(|input| input.file);
        let file = file.filter(|(_, file)| scenario.input_files().any(|name| *name == file.name()));
        self.input = Some(Input { scenario: scenario.into(), file });
        (self.fallback, self.error) = (None, None);
    }

    /// A file that an opened scenario was waiting for changes no setting.
    fn open_file(&mut self, view: View, file: File) {
        static FILES_OPENED: AtomicU32 = AtomicU32::new(0);
        let Some(present) = &self.input else { return };
        let mut scenario = Scenario::clone(&present.scenario);
        if present.missing_file().is_some() {
            scenario.input_files_mut().for_each(|name| *name = file.name());
        } else {
            view.take_file(&mut scenario, file.name());
        }
        let id = FileId(FILES_OPENED.fetch_add(1, Ordering::Relaxed));
        let input = Input { scenario: scenario.into(), file: Some((id, file)) };
        self.fallback = self.fallback.take().or(self.input.replace(input));
        self.error = None;
    }
}
