//! The state of the whole page: the view in front, and the settings of each view that has been opened.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_schema::Scenario;
use yew::prelude::*;

use crate::shell::memory::{self, Address};
use crate::state::Lesson;
use crate::state::View;
use crate::state::{Action, ViewState};

#[derive(Clone, Default, PartialEq)]
pub struct AppState {
    pub front: View,
    pub views: BTreeMap<View, ViewState>,
    pub lesson: Option<Lesson>,
    /// A message about the page as a whole, which is shown above every view.
    pub notice: Option<String>,
}

pub enum AppAction {
    /// Goes to what an address asks for.
    Go(Address),
    /// Applies an action that comes from this view.
    In(View, Action),
    CloseLesson,
    Notify(Option<String>),
}

impl AppState {
    pub fn at(address: Address) -> Self {
        let mut state = Self::default();
        state.go(address);
        state
    }

    /// Returns the scenario of the view in front, once that has one.
    pub fn scenario(&self) -> Option<Rc<Scenario>> {
        self.scenario_in(self.front).cloned()
    }

    fn scenario_in(&self, view: View) -> Option<&Rc<Scenario>> {
        let input = self.views.get(&view)?.input.as_ref()?;
        Some(&input.scenario)
    }

    fn go(&mut self, address: Address) {
        match address {
            Address::View(view) => self.show(view),
            Address::Settings(scenario) => self.open(*scenario),
            Address::Lesson(lesson) => {
                self.front = View::of_example(lesson.example());
                self.lesson = Some(lesson);
                self.views.insert(self.front, ViewState::default());
            }
            Address::Damaged(view, message) => {
                self.show(view);
                self.notice = Some(message);
            }
        }
    }

    /// Brings a view to the front. If it is left without settings, it asks the worker for its example.
    fn show(&mut self, view: View) {
        if !self.views.contains_key(&view) {
            self.open_first_settings(view);
        }
        self.front = view;
        self.views.entry(view).or_default();
    }

    /// Opens the settings that the browser kept for a view. The Grid view has built-in ones to fall back on.
    fn open_first_settings(&mut self, view: View) {
        match memory::stored(view) {
            Ok(Some(scenario)) => return self.open(scenario),
            Ok(None) => {}
            Err(message) => self.notice = Some(message),
        }
        if view == View::Grid {
            self.open(gridloom_messages::first_scenario());
        }
    }

    fn open(&mut self, scenario: Scenario) {
        self.front = View::of_scenario(&scenario);
        let state = self.views.entry(self.front).or_default();
        state.apply(self.front, Action::OpenScenario(scenario.into()));
    }

    /// Applies an action in the view that it is for, which comes to the front if it is not `origin`.
    fn act(&mut self, origin: View, action: Action) {
        let origin_takes = |kind| {
            self.scenario_in(origin).is_some_and(|scenario| scenario.command.model().input == kind)
        };
        let view = match action {
            Action::OpenFiles(kind, _) if origin_takes(kind) => origin,
            _ => action.view(origin),
        };
        if view != origin {
            self.show(view);
        }
        let state = self.views.entry(view).or_default();
        // A lesson's text is about its own scenario, so the lesson closes when that is replaced.
        let opens_something =
            matches!(action, Action::OpenScenario(_) | Action::OpenFiles(..) | Action::Adopt(_));
        let has_lesson =
            self.lesson.is_some_and(|lesson| View::of_example(lesson.example()) == view);
        if has_lesson && opens_something && state.input.is_some() {
            self.lesson = None;
        }
        state.apply(view, action);
    }
}

impl Reducible for AppState {
    type Action = AppAction;

    fn reduce(self: Rc<Self>, action: AppAction) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            AppAction::Go(address) => state.go(address),
            AppAction::In(origin, action) => state.act(origin, action),
            AppAction::CloseLesson => state.lesson = None,
            AppAction::Notify(notice) => state.notice = notice,
        }
        state.into()
    }
}
