//! The Market view: a bag of tasks on priced resources, within a deadline and a budget.

mod form;
mod heat;
mod results;

use gridloom_schema::report::AnyReport;
use results::Results;
use yew::prelude::*;

use crate::parts::form::{ScenarioForm, use_editor};
use crate::parts::frame::frame;
use crate::parts::run::use_run;

#[component]
pub fn MarketView() -> Html {
    let run = use_run();
    let editor = use_editor();
    let bag = run.shown.as_ref().and_then(|shown| {
        if let AnyReport::Market(report) = &shown.report { Some(&report.bag) } else { None }
    });
    let settings = html! {
        <>
            { form::limits(&editor, bag) }
            { form::tasks(&editor) }
            { form::resources(&editor) }
            { form::strategies(&editor) }
            <ScenarioForm />
        </>
    };
    frame(&run, settings, run.shown.clone().map(|shown| html! { <Results {shown} /> }))
}
