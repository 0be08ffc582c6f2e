//! What the user has set: the scenario being edited, and the files that it runs on.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use gridloom_messages::{FileId, Portion, Reply, Request};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::InputKind;
use web_sys::File;
use yew::prelude::*;

use crate::engine::{Engine, Ticket};
use crate::state::View;

/// All that a run needs: a scenario, and the files that it names.
#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub scenario: Rc<Scenario>,
    /// The files are kept, by their names in the scenario, so that a new worker can read them again.
    files: BTreeMap<String, (FileId, File)>,
}

/// The state of one view's settings.
#[derive(Clone, Default, PartialEq)]
pub struct ViewState {
    /// This is None until the view's first example arrives.
    pub input: Option<Input>,
    /// The input to go back to if a new file turns out to be bad.
    fallback: Option<Input>,
    pub error: Option<AttrValue>,
}

type Edit = Box<dyn FnOnce(&mut Scenario)>;

/// A change to a view's state.
pub enum Action {
    Edit(Edit),
    /// Applies settings from a file, in the view that they belong to.
    Import(View, Edit),
    OpenScenario(Box<Scenario>),
    /// Replaces the settings by others that bring their files with them.
    Adopt(Input),
    OpenFiles(InputKind, Vec<File>),
    /// A run finished, so its files are good.
    Succeeded,
    /// A run was cancelled, or failed with this message.
    Abandoned(Option<String>),
    /// Shows an error, or dismisses the one that is shown.
    Error(Option<String>),
}

impl Action {
    /// Returns the view that this action is for, given the view that it comes from.
    pub fn view(&self, origin: View) -> View {
        match self {
            Self::Import(view, _) => *view,
            Self::OpenScenario(scenario) => View::of_scenario(scenario),
            Self::Adopt(input) => View::of_scenario(&input.scenario),
            Self::OpenFiles(kind, _) => origin.for_input(*kind),
            _ => origin,
        }
    }
}

impl Input {
    /// Asks the worker to run this input, or a portion of it.
    pub fn send(&self, engine: &Engine, portion: Portion, listener: Callback<Reply>) -> Ticket {
        let names = self.scenario.input_files();
        let (ids, files) = names.iter().map_while(|name| self.files.get(name).cloned()).unzip();
        let scenario = Scenario::clone(&self.scenario).into();
        engine.send(Request::Start { scenario, files: ids, portion }, files, listener)
    }

    /// Returns the first file that the scenario names and the page does not have.
    pub fn missing_file(&self) -> Option<String> {
        self.scenario.input_files().into_iter().find(|name| !self.files.contains_key(name))
    }

    /// Edits the scenario, and lets go of the files that the edited scenario does not name.
    pub fn edited(mut self, edit: impl FnOnce(&mut Scenario)) -> Self {
        edit(Rc::make_mut(&mut self.scenario));
        let mut wanted = self.scenario.input_files();
        if let Some(study) = &self.scenario.study {
            wanted.extend(study.named_logs());
        }
        self.files.retain(|name, _| wanted.contains(name));
        self
    }

    /// Takes in newly opened files. If the scenario was waiting for a file, no other setting changes.
    fn with_files(mut self, view: View, files: Vec<File>) -> Self {
        static FILES_OPENED: AtomicU32 = AtomicU32::new(0);
        let missing = self.missing_file();
        let names: Vec<String> = files.iter().map(File::name).collect();
        for file in files {
            let id = FileId(FILES_OPENED.fetch_add(1, Ordering::Relaxed));
            self.files.insert(file.name(), (id, file));
        }
        self.edited(|scenario| match missing {
            None => view.take_files(scenario, names),
            Some(missing) => stand_in_for_missing(scenario, &missing, &names[0]),
        })
    }
}

/// Lets an opened file take the place of a missing one, unless the scenario names the opened file already.
fn stand_in_for_missing(scenario: &mut Scenario, missing: &str, opened: &str) {
    if scenario.input_files().iter().any(|name| name == opened) {
        return;
    }
    for name in scenario.input_files_mut() {
        if name == missing {
            *name = opened.into();
        }
    }
}

/// Cuts each path down to its file name, which is all that a browser knows of a file.
fn strip_folders(scenario: &mut Scenario) {
    for path in scenario.input_files_mut() {
        *path = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
    }
}

impl ViewState {
    pub fn apply(&mut self, view: View, action: Action) {
        match action {
            Action::Edit(edit) | Action::Import(_, edit) => {
                self.input = Some(self.input_or_default(view).edited(edit));
                self.error = None;
            }
            Action::OpenScenario(opened) => {
                let input = self.input_or_default(view).edited(|scenario| {
                    *scenario =
                        Scenario { command: opened.command.model().main_command, ..*opened };
                    strip_folders(scenario);
                });
                *self = Self { input: Some(input), ..Self::default() };
            }
            Action::Adopt(input) => *self = Self { input: Some(input), ..Self::default() },
            Action::OpenFiles(_, files) => {
                let input = self.input_or_default(view).with_files(view, files);
                let previous = self.input.replace(input);
                // An earlier fallback stays, as the input that followed it has not yet proved to be good.
                if self.fallback.is_none() {
                    self.fallback = previous;
                }
                self.error = None;
            }
            Action::Succeeded => self.fallback = None,
            Action::Abandoned(message) => {
                if let Some(fallback) = self.fallback.take() {
                    self.input = Some(fallback);
                }
                self.error = message.map(Into::into);
            }
            Action::Error(message) => self.error = message.map(Into::into),
        }
    }

    /// Returns a copy of the input, or the default settings for the view's command if there is none yet.
    fn input_or_default(&self, view: View) -> Input {
        match &self.input {
            Some(input) => input.clone(),
            None => Input::default()
                .edited(|scenario| scenario.command = view.first_example().command()),
        }
    }
}
