//! The line that tells a newcomer what Gridloom is, and offers three ways in.

use gridloom_messages::Request;
use gridloom_schema::scenario::Paper;
use yew::prelude::*;

use crate::parts::files::FileButton;
use crate::parts::services::use_services;
use crate::shell::memory;
use crate::state::Lesson;

const DISMISSED_KEY: &str = "welcomed";

/// The line shows on every visit until it is dismissed.
#[component]
pub fn Welcome() -> Html {
    let services = use_services();
    let is_dismissed = use_state(|| memory::recall(DISMISSED_KEY).is_some());
    if *is_dismissed {
        return Html::default();
    }
    let dismiss = move |_| {
        memory::keep(DISMISSED_KEY, "yes");
        is_dismissed.set(true);
    };
    let open_paper = move |_| services.open_scenario(Request::Paper(Paper::Ramirez));
    html! {
        <section class="welcome" aria-label="Welcome">
            <p>
                <strong>{ "Gridloom" }</strong>
                { " simulates how jobs are scheduled on clusters and grids, so that you can compare strategies." }
            </p>
            <div class="buttons">
                <a class="button" href={Lesson::Backfill.hash()}>{ "Take a lesson" }</a>
                <FileButton class={classes!("button")}>{ "Use your own log" }</FileButton>
                <button onclick={open_paper}>{ "Test a paper" }</button>
            </div>
            <button class="quiet" aria-label="Hide this welcome" onclick={dismiss}>{ "✕" }</button>
        </section>
    }
}
