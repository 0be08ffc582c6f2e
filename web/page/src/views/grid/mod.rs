//! The Grid view: strategies compared on one workload and one grid.

mod energy_form;
mod formulas_form;
mod generator_form;
mod groups;
mod monitoring;
mod outages_form;
mod policies;
mod reading_form;
mod results;
mod rules_form;
mod sites_form;
mod strategies_form;
mod what_if_form;
mod workload;
mod workload_form;

pub use energy_form::energy_form;
pub use outages_form::outages;
pub use policies::{NumericColumns, PoliciesForm, policy_menu};
pub use reading_form::reading_fields;
pub use results::{Comparison, Results, headline, jobs_read};
pub use rules_form::{RulesForm, slowdown_bound_field};
pub use sites_form::SitesForm;
use strategies_form::StrategiesForm;
pub use workload::WorkloadCard;
pub use workload_form::{
    TRACE_FORMATS, WorkloadForm, filter_fields, random_window_field, window_fields,
};
use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;
use crate::views::tuning::{results_or, tune_section};

#[component]
pub fn GridView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let columns = NumericColumns::of(&editor, &run);
    let is_tuning = editor.scenario.tune.is_some();
    let settings = html! {
        <>
            <WorkloadForm />
            <SitesForm own={run.own_sites()} />
            <StrategiesForm has_starts={run.has_starts()} columns={columns.clone()} />
            <PoliciesForm {columns} />
            { tune_section(&editor) }
            if !is_tuning { { what_if_form::what_if(&editor) } }
            <RulesForm />
            { outages(&editor) }
            { energy_form(&editor) }
            <ScenarioForm />
        </>
    };
    frame(&run, settings, results_or(&run, |shown| html! { <Results {shown} /> }))
}
