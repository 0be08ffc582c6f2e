//! The Grid view: strategies compared on one workload and one grid.

mod generator_form;
mod results;
mod rules_form;
mod sites_form;
mod strategies_form;
mod tables;
mod workload_form;

use results::Results;
pub use results::{headline, jobs_read};
pub use rules_form::RulesForm;
pub use sites_form::SitesForm;
use strategies_form::StrategiesForm;
pub use tables::Comparison;
pub use workload_form::WorkloadForm;
use yew::prelude::*;

use crate::form::ScenarioForm;
use crate::run::use_run;
use crate::view::frame;

#[component]
pub fn GridView() -> Html {
    let run = use_run();
    let settings = html! {
        <>
            <WorkloadForm />
            <SitesForm own_size={run.own_size()} />
            <StrategiesForm />
            <RulesForm />
            <ScenarioForm />
        </>
    };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} /> }))
}
