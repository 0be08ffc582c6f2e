//! The Grid view: strategies compared on one workload and one grid.

mod generator_form;
mod results;
mod rules_form;
mod sites_form;
mod strategies_form;
mod tables;
mod workload_form;

use results::Results;
use rules_form::{RulesForm, ScenarioForm};
use sites_form::SitesForm;
use strategies_form::StrategiesForm;
use workload_form::WorkloadForm;
use yew::prelude::*;

use crate::app::use_services;
use crate::draft::Input;
use crate::form::use_editor;
use crate::parts::RunStatus;
use crate::run::use_run;

#[derive(PartialEq, Properties)]
pub struct GridViewProps {
    pub input: Input,
    pub error: Option<AttrValue>,
}

#[component]
pub fn GridView(GridViewProps { input, error }: &GridViewProps) -> Html {
    let (services, editor) = (use_services(), use_editor());
    let mistake = editor.mistakes.first().map(|mistake| mistake.message.clone());
    let missing = input
        .missing_trace()
        .map(|name| format!("This scenario runs on {name}. Drop that file on the page."));
    let obstacle = mistake.or(missing).map(AttrValue::from);
    let run =
        use_run(&services.engine, obstacle.is_none().then(|| input.clone()), services.dispatch);
    let own_size = run.shown.as_ref().map(|shown| shown.report.workload.machine.processors);
    html! {
        <div class="view">
            <aside class="settings" aria-label="Settings">
                <WorkloadForm />
                <SitesForm {own_size} />
                <StrategiesForm />
                <RulesForm />
                <ScenarioForm />
            </aside>
            <main class="results" aria-busy={run.progress.is_some().to_string()}>
                <RunStatus run={run.clone()} error={error.clone()} {obstacle} />
                if let Some(shown) = run.shown {
                    <div class={classes!("outcome", (!run.is_current).then_some("stale"))}>
                        <Results {shown} />
                    </div>
                }
            </main>
        </div>
    }
}
