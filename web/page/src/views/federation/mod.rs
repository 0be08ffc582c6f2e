//! The Federation view: schedulers that forward jobs to each other.

mod form;

use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;
use crate::views::grid::{
    NumericColumns, PoliciesForm, Results, RulesForm, SitesForm, WorkloadForm, energy_form, outages,
};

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
            <PoliciesForm columns={NumericColumns::of(&editor, &run)} />
            <RulesForm />
            { outages(&editor) }
            { energy_form(&editor) }
            <ScenarioForm />
        </>
    };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} /> }))
}
