//! Shows the page's notice at the foot of the window, where it is seen however far the page is scrolled.

use yew::prelude::*;

use crate::state::{Action, Notice};

pub fn toast(notice: Option<&Notice>, dispatch: &Callback<Action>) -> Html {
    html! {
        <section class="toast" aria-label="Notice" aria-live="polite">
            if let Some(notice) = notice { { content(notice, dispatch) } }
        </section>
    }
}

fn content(notice: &Notice, dispatch: &Callback<Action>) -> Html {
    let undo =
        notice.undo.clone().map(|work| dispatch.reform(move |_| Action::Undo(work.clone().into())));
    let dismiss = dispatch.reform(|_| Action::DismissNotice);
    let tone = if notice.is_error { "error" } else { "info" };
    html! {
        <div class={classes!("notice", tone)} role={notice.is_error.then_some("alert")}>
            <p>{ &notice.text }</p>
            if let Some(undo) = undo { <button onclick={undo}>{ "Undo" }</button> }
            <button class="quiet" aria-label="Dismiss" onclick={dismiss}>{ "✕" }</button>
        </div>
    }
}
