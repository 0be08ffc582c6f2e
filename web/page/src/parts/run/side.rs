//! A card that has a run of its own, such as a heat map over many deadlines and budgets.

use std::rc::Rc;

use yew::prelude::*;

use super::runner::{Interruption, use_run_of};
use super::shown::Shown;
use crate::parts::card::Card;
use crate::state::Input;

#[derive(PartialEq, Properties)]
pub struct SideRunProps {
    pub title: AttrValue,
    pub input: Input,
    /// A run that is not quick waits to be asked for.
    pub is_quick: bool,
    /// This callback makes the card's body and its buttons from the result.
    pub render: Callback<Rc<Shown>, (Html, Html)>,
}

#[component]
pub fn SideRun(props: &SideRunProps) -> Html {
    let asked_for = use_state(|| None::<Input>);
    let is_wanted = props.is_quick || asked_for.as_ref() == Some(&props.input);
    let run = use_run_of(is_wanted.then(|| props.input.clone()), Callback::noop());
    let (body, buttons) = match &run.shown {
        Some(shown) if is_wanted => props.render.emit(Rc::clone(shown)),
        _ => (Html::default(), Html::default()),
    };
    let input = props.input.clone();
    let restart = run.restart.clone();
    let ask = move |_| {
        asked_for.set(Some(input.clone()));
        restart.emit(());
    };
    let actions = html! {
        if let Some(progress) = &run.progress {
            <progress aria-label="Progress" value={progress.done.to_string()} />
            <button onclick={run.cancel.reform(|_| ())}>{ "Cancel" }</button>
        } else if run.is_current {
            { buttons }
        } else {
            <button onclick={ask}>{ "Work it out" }</button>
        }
    };
    html! {
        <Card title={&props.title} {actions}>
            <div class={classes!("side-run", (!run.is_current).then_some("stale"))}
                data-current={run.is_current.to_string()}>
                if let Some(Interruption::Failed(message)) = &run.interruption {
                    <p class="caption mistake" role="alert">{ message }</p>
                }
                if is_wanted {
                    { body }
                } else {
                    <p class="caption">{ "This takes many runs, so at this size it waits until you ask." }</p>
                }
            </div>
        </Card>
    }
}
