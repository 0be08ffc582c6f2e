//! The Studies view: a scenario at many settings and seeds.

mod form;
mod results;
mod sweep;

use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Axis, Study, Sweep};
use results::Results;
use yew::prelude::*;

use crate::parts::form::ScenarioForm;
use crate::parts::frame::frame;
use crate::parts::run::use_run;

/// Turns another view's settings into a study with one sweep, for the user to build on.
pub fn add_sweep(scenario: &mut Scenario) {
    scenario.optimize.seconds = None;
    // Jobs from a file or a table are the same for every seed, so they are not repeated.
    let is_fixed = !scenario.input_files().is_empty() || scenario.workload.table.is_some();
    let sweep = Sweep {
        repeats: if is_fixed { 1 } else { 5 },
        vary: Axis::suggestions(scenario)[..1].into(),
        ..Sweep::default()
    };
    scenario.study = Some(Study { sweeps: vec![sweep], ..Study::default() });
}

#[component]
pub fn StudiesView() -> Html {
    let run = use_run();
    let restart = run.progress.is_none().then(|| run.restart.clone());
    let settings = html! { <><form::StudyForm /><ScenarioForm /></> };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} {restart} /> }))
}
