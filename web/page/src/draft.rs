//! What the user has set: the scenario being edited, and the file that it runs on.

use std::rc::Rc;

use gridloom_schema::Scenario;
use gridloom_schema::message::FileId;
use web_sys::File;
use yew::prelude::*;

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
    files_opened: u32,
    pub error: Option<AttrValue>,
}

pub enum Action {
    Edit(Box<dyn FnOnce(&mut Scenario)>),
    OpenScenario(Box<Scenario>),
    OpenTrace(File),
    Succeeded,
    /// A run was cancelled, or failed with this message.
    Abandoned(Option<String>),
    Error(Option<String>),
}

impl Reducible for Draft {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut draft = Rc::unwrap_or_clone(self);
        match action {
            Action::Edit(edit) => {
                if let Some(input) = &mut draft.input {
                    edit(Rc::make_mut(&mut input.scenario));
                }
                draft.error = None;
            }
            Action::OpenScenario(scenario) => draft.open_scenario(*scenario),
            Action::OpenTrace(file) => draft.open_trace(file),
            Action::Succeeded => draft.fallback = None,
            Action::Abandoned(message) => {
                draft.input = draft.fallback.take().or(draft.input);
                draft.error = message.map(Into::into);
            }
            Action::Error(message) => draft.error = message.map(Into::into),
        }
        draft.into()
    }
}

impl Input {
    /// The trace that the scenario names and the page does not have.
    pub fn missing_trace(&self) -> Option<&str> {
        self.scenario.workload.traces.first().filter(|_| self.file.is_none()).map(String::as_str)
    }
}

impl Draft {
    fn open_scenario(&mut self, mut scenario: Scenario) {
        // A browser knows a file by its name alone.
        for path in &mut scenario.workload.traces {
            *path = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
        let file = self.input.take().and_then(|input| input.file);
        let file = file.filter(|(_, file)| scenario.workload.traces.contains(&file.name()));
        self.input = Some(Input { scenario: scenario.into(), file });
        (self.fallback, self.error) = (None, None);
    }

    /// A trace runs on its own machine under EASY, unless an opened scenario was waiting for it.
    fn open_trace(&mut self, file: File) {
        let mut scenario = Scenario::for_trace(file.name());
        if let Some(waiting) = self.input.as_ref().filter(|input| input.missing_trace().is_some()) {
            let traces = scenario.workload.traces;
            scenario = Scenario::clone(&waiting.scenario);
            scenario.workload.traces = traces;
        }
        self.files_opened += 1;
        let input =
            Input { scenario: scenario.into(), file: Some((FileId(self.files_opened), file)) };
        self.fallback = self.fallback.take().or(self.input.replace(input));
        self.error = None;
    }
}
