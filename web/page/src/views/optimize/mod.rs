//! The Optimise view: a search for a good allocation, or the genetic algorithm's calibration.

mod calibration;
mod form;
mod front;
mod operators;
mod results;

pub use calibration::analysis_card;
use form::OptimiserForm;
use gridloom_schema::report::AnyReport;
use operators::Operators;
use results::Results;
use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;
use crate::views::grid::{RulesForm, SitesForm, WorkloadForm, energy_form};

#[component]
pub fn OptimizeView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let settings = html! {
        <>
            <OptimiserForm />
            <WorkloadForm />
            <SitesForm own={run.own_sites()} />
            <RulesForm is_always_offline=true />
            { energy_form(&editor) }
            <ScenarioForm />
        </>
    };
    let results = run.shown.clone().map(|shown| {
        let found = match &shown.report {
            AnyReport::Calibration(report) => calibration::results(&shown, report),
            _ => html! { <Results {shown} restart={run.restart.clone()} /> },
        };
        html! { <>{ found }<Operators /></> }
    });
    frame(&run, settings, results)
}
