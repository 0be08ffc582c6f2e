//! What a form reads and edits: one view's part of the state.

use std::rc::Rc;

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Mistake;
use yew::prelude::*;

use crate::state::{Action, Input, State, View, ViewState, Work};

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub scenario: Rc<Scenario>,
    pub mistakes: Rc<[Mistake]>,
    /// This is the scenario with those of its files that are at hand.
    pub input: Input,
    pub work: Work,
    pub state: Rc<State>,
    pub view: View,
    pub dispatch: Callback<Action>,
}

#[hook]
pub fn use_editor() -> Editor {
    use_context().expect("the app provides an editor")
}

impl Editor {
    /// Returns None while the view waits for its example.
    pub fn new(state: &Rc<State>, view: View, dispatch: &Callback<Action>) -> Option<Self> {
        let work = state.work(view)?.clone();
        Some(Self {
            scenario: Rc::clone(work.scenario()),
            mistakes: work.scenario().mistakes().into(),
            input: state.input(view)?,
            work,
            state: Rc::clone(state),
            view,
            dispatch: dispatch.clone(),
        })
    }

    pub fn view_state(&self) -> &ViewState {
        &self.state.views[&self.view]
    }

    /// Returns a callback that edits the scenario with the value that it is given.
    pub fn on<T: 'static>(&self, edit: impl Fn(&mut Scenario, T) + Clone + 'static) -> Callback<T> {
        self.dispatch.reform(move |value| {
            let edit = edit.clone();
            Action::Edit(Box::new(move |scenario| edit(scenario, value)))
        })
    }

    /// Returns what is wrong with the setting at this path, if anything is.
    pub fn mistake(&self, setting: &str) -> Option<String> {
        let mistake = self.mistakes.iter().find(|mistake| mistake.setting == setting)?;
        Some(mistake.message.clone())
    }

    /// Whether a setting at or under this path is wrong. Its field must then stay in sight, as it blocks the run.
    pub fn is_wrong(&self, path: &str) -> bool {
        self.mistakes.iter().any(|mistake| mistake.setting.starts_with(path))
    }
}

/// Returns a callback that edits one part of a copy of `whole`, and passes that copy to `set`.
pub fn part<W: Clone + 'static, T: 'static>(
    whole: &W,
    set: &Callback<W>,
    edit: impl Fn(&mut W, T) + 'static,
) -> Callback<T> {
    let whole = whole.clone();
    set.reform(move |value| {
        let mut whole = whole.clone();
        edit(&mut whole, value);
        whole
    })
}
