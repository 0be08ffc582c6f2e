//! What the user has set: the scenario being edited, and the files that it runs on.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Portion, Reply, Request};
use gridloom_schema::scenario::{InputKind, Study};
use web_sys::File;
use yew::prelude::*;

use crate::engine::{Engine, Ticket};
use crate::views::View;

#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub scenario: Rc<Scenario>,
    /// By their names in the scenario. They are kept so that a new worker can read them again.
    files: BTreeMap<String, (FileId, File)>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    /// None until the first example arrives.
    pub input: Option<Input>,
    /// What to go back to if a new file turns out to be bad.
    fallback: Option<Input>,
    pub error: Option<AttrValue>,
}

type Edit = Box<dyn FnOnce(&mut Scenario)>;

pub enum Action {
    Edit(Edit),
    /// Settings from a file, for whichever view they belong to.
    Import(View, Edit),
    OpenScenario(Box<Scenario>),
    /// Settings that bring their files with them.
    Adopt(Input),
    OpenFiles(InputKind, Vec<File>),
    Succeeded,
    /// A run was cancelled, or failed with this message.
    Abandoned(Option<String>),
    Error(Option<String>),
}

impl Action {
    /// The view that it is for, when it comes from `origin`.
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
    pub fn send(&self, engine: &Engine, portion: Portion, listener: Callback<Reply>) -> Ticket {
        let (ids, files) = self
            .scenario
            .input_files()
            .iter()
            .map_while(|name| self.files.get(name).cloned())
            .unzip();
        engine.send(
            Request::Start {
                scenario: Scenario::clone(&self.scenario).into(),
                files: ids,
                portion,
            },
            files,
            listener,
        )
    }

    /// A file that the scenario names and the page does not have.
    pub fn missing_file(&self) -> Option<String> {
        self.scenario.input_files().into_iter().find(|name| !self.files.contains_key(name))
    }

    pub fn edited(mut self, edit: impl FnOnce(&mut Scenario)) -> Self {
        edit(Rc::make_mut(&mut self.scenario));
        let wanted = [
            self.scenario.input_files(),
            self.scenario.study.iter().flat_map(Study::named_logs).collect(),
        ]
        .concat();
        self.files.retain(|name, _| wanted.contains(name));
        self
    }

    /// Files that an opened scenario was waiting for change no setting.
    fn with_files(mut self, view: View, files: Vec<File>) -> Self {
        static FILES_OPENED: AtomicU32 = AtomicU32::new(0);
        let (missing, names): (_, Vec<String>) =
            (self.missing_file(), files.iter().map(File::name).collect());
        self.files.extend(files.into_iter().map(|file| {
            (file.name(), (FileId(FILES_OPENED.fetch_add(1, Ordering::Relaxed)), file))
        }));
        self.edited(|scenario| match missing {
            None => view.take_files(scenario, names),
            Some(_) if scenario.input_files().contains(&names[0]) => {}
            Some(missing) => scenario
                .input_files_mut()
                .filter(|name| **name == missing)
                .for_each(|name| name.clone_from(&names[0])),
        })
    }
}

impl Draft {
    pub fn apply(&mut self, view: View, action: Action) {
        let present = || {
            self.input.clone().unwrap_or_else(|| {
                Input::default()
                    .edited(|scenario| scenario.command = view.first_example().command())
            })
        };
        match action {
            Action::Edit(edit) | Action::Import(_, edit) => {
                (self.input, self.error) = (Some(present().edited(edit)), None)
            }
            Action::OpenScenario(opened) => {
                let input = present().edited(|scenario| {
                    *scenario = Scenario { command: opened.command.main(), ..*opened };
                    // A browser knows a file by its name alone.
                    scenario.input_files_mut().for_each(|path| {
                        *path = path.rsplit(['/', '\\']).next().unwrap_or_default().into()
                    });
                });
                *self = Self { input: Some(input), ..Self::default() };
            }
            Action::Adopt(input) => *self = Self { input: Some(input), ..Self::default() },
            Action::OpenFiles(_, files) => {
                let input = present().with_files(view, files);
                (self.fallback, self.error) =
                    (self.fallback.take().or(self.input.replace(input)), None);
            }
            Action::Succeeded => self.fallback = None,
            Action::Abandoned(message) => {
                self.input = self.fallback.take().or(self.input.take());
                self.error = message.map(Into::into);
            }
            Action::Error(message) => self.error = message.map(Into::into),
        }
    }
}
