//! The Studies view: a scenario at many settings and seeds.

mod claims;
mod form;
mod ranking_form;
mod results;
mod sweep;

use results::Results;
use yew::prelude::*;

use crate::parts::form::ScenarioForm;
use crate::parts::frame::frame;
use crate::parts::run::use_run;

#[component]
pub fn StudiesView() -> Html {
    let run = use_run();
    let settings = html! { <><form::StudyForm /><ScenarioForm /></> };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} /> }))
}
