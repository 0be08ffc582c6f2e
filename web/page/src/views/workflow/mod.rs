//! The Workflow view: replicas of a task graph, on nodes and links that fail.

mod faults;
mod form;
mod platform_form;
mod results;

use gridloom_schema::report::AnyReport;
use results::Results;
use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;

#[component]
pub fn WorkflowView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let report = run.shown.as_ref().and_then(|shown| {
        if let AnyReport::Workflow(report) = &shown.report { Some(&**report) } else { None }
    });
    let settings = html! {
        <>
            { form::graph(&editor) }
            { form::target(&editor, report) }
            { platform_form::platform(&editor, report) }
            { form::strategies(&editor) }
            <ScenarioForm />
        </>
    };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} /> }))
}
