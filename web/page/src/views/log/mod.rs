//! The Log view: the schedule as it ran, and what its log says of it.

mod filters;
mod form;
mod groups;
mod results;

use form::LogForm;
use results::Results;
use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;
use crate::views::grid::energy_form;

#[component]
pub fn LogView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let settings =
        html! { <><LogForm own={run.own_sites()} />{ energy_form(&editor) }<ScenarioForm /></> };
    let results = run.shown.clone().map(|shown| {
        html! { <>{ filters::chips(&editor) }<Results {shown} /></> }
    });
    frame(&run, settings, results)
}
