use std::rc::Rc;

use yew::prelude::*;

use super::{Shown, use_run_of};
use crate::parts::Card;
use crate::view_state::{Action, Input};

#[derive(PartialEq, Properties)]
pub struct SideRunProps {
    pub title: AttrValue,
    pub input: Input,
    /// A run that is not quick waits to be asked for.
    pub is_quick: bool,
    /// Gives the card's body and its buttons.
    pub render: Callback<Rc<Shown>, (Html, Html)>,
}

/// A card that has a run of its own, beside the view's main one.
#[component]
pub fn SideRun(props: &SideRunProps) -> Html {
    let (asked_for, error) = (use_state(|| None::<Input>), use_state_eq(|| None::<String>));
    let is_wanted = props.is_quick || asked_for.as_ref() == Some(&props.input);
    let set_error = error.setter();
    let on_end = Callback::from(move |action| {
        set_error.set(if let Action::Abandoned(message) = action { message } else { None })
    });
    let run = use_run_of(is_wanted.then(|| props.input.clone()), on_end);
    let (body, actions) = run
        .shown
        .clone()
        .filter(|_| is_wanted)
        .map(|shown| props.render.emit(shown))
        .unwrap_or_default();
    let (input, restart) = (props.input.clone(), run.restart.clone());
    let ask = move |_| {
        asked_for.set(Some(input.clone()));
        restart.emit(());
    };
    let actions = html! {
        if let Some(progress) = &run.progress {
            <progress aria-label="Progress" value={progress.done.to_string()} />
            <button onclick={run.cancel.reform(|_| ())}>{ "Cancel" }</button>
        } else if run.is_current { { actions } } else { <button onclick={ask}>{ "Work it out" }</button> }
    };
    html! {
        <Card title={&props.title} {actions}>
            <div class={classes!("side-run", (!run.is_current).then_some("stale"))} data-current={run.is_current.to_string()}>
                if let Some(message) = &*error { <p class="caption mistake" role="alert">{ message }</p> }
                if is_wanted { { body } } else { <p class="caption">{ "This takes many runs, so at this size it waits until you ask." }</p> }
            </div>
        </Card>
    }
}
