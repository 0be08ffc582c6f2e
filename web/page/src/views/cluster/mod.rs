//! The Cluster view: the replay of a Slurm cluster from its own files, with what-ifs and a forecast.

mod assumptions;
mod effects;
mod files;
mod forecast;
mod form;
mod lines;
mod results;
mod trust;

pub use files::site_files;
use results::Results;
use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;
use crate::views::grid::energy_form;
use crate::views::tuning::results_or;

#[component]
pub fn ClusterView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let settings =
        html! { <>{ form::sections(&editor, &run) }{ energy_form(&editor) }<ScenarioForm /></> };
    frame(&run, settings, results_or(&run, |shown| html! { <Results {shown} /> }))
}
