//! The results of the Log view: the findings first, then the schedule, and then the figures behind them.

use std::rc::Rc;

use gridloom_charts::Scene;
use gridloom_charts::log::{limit_use, usage_charts};
use gridloom_messages::Query;
use gridloom_present::{log, metrics};
use gridloom_schema::report::{LimitUse, LogAnalysis, Report};
use yew::prelude::*;

use super::groups::{Groups, Hours};
use crate::parts::card::{Card, facts, warnings};
use crate::parts::download::{Download, json_button};
use crate::parts::figure::figure;
use crate::parts::gantt::Gantt;
use crate::parts::run::{Shown, ShownGrid, use_grid};
use crate::parts::services::use_services;
use crate::parts::table::{as_table, file_stem, text_table};
use crate::state::Action;
use crate::views::grid::{WorkloadCard, headline};

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let services = use_services();
    let Some(shown) = use_grid(shown) else { return Html::default() };
    let report = &shown.report;
    let Some(analysis) = &report.analysis else { return Html::default() };
    html! {
        <>
            { headline(&report.workload, log::summary(report)) }
            { findings(&shown, analysis, &services.dispatch) }
            { warnings(&report.warnings) }
            <Gantt shown={Rc::clone(&shown)} row=0 />
            <Card title="Metrics" actions={json_button(&shown)}>
                <div class="card-body">{ facts(log::facts(report, analysis)) }</div>
                { text_table(metrics::run_table(report, &[])) }
            </Card>
            <div class="pair">{ usage(report, analysis) }</div>
            <Groups shown={Rc::clone(&shown)} />
            <div class="pair">
                <Hours shown={Rc::clone(&shown)} />
                if let Some(limits) = &analysis.limit_use { { time_limits(limits) } }
            </div>
            if let Some(table) = log::lost_work_table(analysis) { <Card title="Lost work">{ text_table(table) }</Card> }
            <Card title="Idle while jobs waited">
                <p class="caption">{ log::idle_summary(&analysis.idle) }</p>
                if !analysis.idle.spans.is_empty() { { text_table(log::idle_table(report, &analysis.idle)) } }
            </Card>
            <WorkloadCard shown={Rc::clone(&shown)} row=0 />
        </>
    }
}

fn findings(shown: &ShownGrid, analysis: &LogAnalysis, dispatch: &Callback<Action>) -> Html {
    let report = &shown.report;
    let is_dump =
        report.workload.format.starts_with("sacct") && !report.scenario.workload.traces.is_empty();
    let actions = html! {
        <>
            <Download label="Save report" name="log-report.html" request={shown.question(Query::LogReport)} />
            if is_dump {
                <button title="Run it under Slurm's own rules in the Cluster view, and ask what if"
                    onclick={dispatch.reform(|_| Action::ReplayLog)}>{ "Replay it as a Slurm cluster" }</button>
            }
            <button class="primary" title="Run the log under EASY in the Grid view, without any filter"
                onclick={dispatch.reform(|_| Action::SimulateLog)}>{ "Simulate it" }</button>
        </>
    };
    html! {
        <Card title="Findings" {actions}>
            <ul class="findings">for finding in &analysis.findings { <li>{ &finding.text }</li> }</ul>
        </Card>
    }
}

/// Shows a card for each quantity that is charted over time.
fn usage(report: &Report, analysis: &LogAnalysis) -> Html {
    let card = |scene: Scene<'_>| {
        let (chart, save) = figure(&scene, &file_stem(&scene.title), Vec::new());
        html! { <Card title={scene.title.clone()} actions={save}>{ chart }</Card> }
    };
    usage_charts(report, analysis).into_iter().map(card).collect()
}

fn time_limits(limits: &LimitUse) -> Html {
    let (chart, save) = figure(&limit_use(limits), "time-limits", Vec::new());
    html! {
        <Card title="Time limits" actions={save}>
            <p class="caption">{ log::limit_summary(limits) }</p>
            { chart }
            { as_table(text_table(log::limit_table(limits))) }
        </Card>
    }
}
