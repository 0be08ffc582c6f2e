//! Form controls that edit the scenario.

mod bound;
mod fields;
mod scenario;
mod section;

use std::rc::Rc;

pub use bound::{Bound, slider};
pub(crate) use bound::{bind, cells};
pub use fields::{Check, Look, MenuOption, Select, TextField, choice};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Mistake;
pub use scenario::{ExampleMenu, ScenarioForm};
pub use section::{More, Section};
use yew::prelude::*;

use crate::state::{Action, Input};

/// Takes typed text, and returns why it was refused, if it was.
pub type Typing = Callback<String, Result<(), String>>;

/// What a form reads and edits: a view's scenario, with the mistakes in it.
#[derive(Clone, PartialEq)]
pub struct Editor {
    pub scenario: Rc<Scenario>,
    pub mistakes: Rc<[Mistake]>,
    pub input: Input,
    pub error: Option<AttrValue>,
    dispatch: Callback<Action>,
}

#[hook]
pub fn use_editor() -> Editor {
    use_context().expect("the app provides an editor")
}

impl Editor {
    pub fn new(input: &Input, error: &Option<AttrValue>, dispatch: &Callback<Action>) -> Self {
        let scenario = Rc::clone(&input.scenario);
        Self {
            mistakes: scenario.mistakes().into(),
            scenario,
            input: input.clone(),
            error: error.clone(),
            dispatch: dispatch.clone(),
        }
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
        self.mistakes
            .iter()
            .find(|mistake| mistake.setting == setting)
            .map(|mistake| mistake.message.clone())
    }
}

/// Returns a field's handler, which parses the text and passes a good value to `set`.
pub fn typing<T: 'static>(
    parse: impl Fn(&str) -> Result<T, String> + 'static,
    set: Callback<T>,
) -> Typing {
    Callback::from(move |text: String| {
        set.emit(parse(&text)?);
        Ok(())
    })
}

/// Extends a parser so that an empty field stands for no value.
pub fn optional<T>(
    parse: impl Fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<Option<T>, String> {
    move |text| if text.trim().is_empty() { Ok(None) } else { parse(text).map(Some) }
}

/// Returns the value's text, or an empty string if there is no value.
pub fn shown<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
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

pub fn mistake_line(message: Option<String>) -> Html {
    html! { if let Some(message) = message { <p class="mistake" role="alert">{ message }</p> } }
}
