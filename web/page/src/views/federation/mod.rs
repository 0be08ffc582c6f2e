//! The Federation view: schedulers that forward jobs to each other.

mod form;
mod monitoring;

pub use monitoring::{map, tables};
use yew::prelude::*;

use crate::form::{ScenarioForm, use_editor};
use crate::run::use_run;
use crate::views::frame;
use crate::views::grid::{Results, RulesForm, SitesForm, WorkloadForm};

#[component]
pub fn FederationView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let settings = html! {
        <>
            <WorkloadForm />
            { form::forwarding(&editor) }
            { form::schedulers(&editor) }
            <SitesForm own={run.own_sites()} />
            <RulesForm />
            <ScenarioForm />
        </>
    };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} /> }))
}
