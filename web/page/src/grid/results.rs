use std::rc::Rc;

use gridloom_schema::message::Query;
use gridloom_schema::report::WorkloadSummary;
use yew::prelude::*;

use super::tables::{Comparison, site_table};
use crate::download::Download;
use crate::gantt::Gantt;
use crate::parts::{Card, facts, warnings};
use crate::run::Shown;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let report = &shown.report;
    let chosen = use_state_eq(|| 0_usize);
    let row = if *chosen < report.runs.len() { *chosen } else { 0 };
    let run = &report.runs[row];
    let json = html! { <Download label="JSON" name="report.json" request={shown.question(Query::ReportJson)} /> };
    let subtitle = if report.runs.len() > 1 {
        "Pick a row to chart it. The best values are marked."
    } else {
        ""
    };
    html! {
        <>
            <div class="headline">
                <h2>{ title(&report.workload) }</h2>
                <p class="faint">{ run.counts.summary() }{ " · " }{ report.grid_summary() }</p>
            </div>
            { warnings(&report.warnings) }
            <Card title="Metrics" {subtitle} actions={json}>
                <Comparison shown={Rc::clone(shown)} {row} onchoose={move |row| chosen.set(row)} />
            </Card>
            <Gantt shown={Rc::clone(shown)} {row} />
            if report.sites.len() > 1 {
                <Card title="By site" subtitle={run.strategy.to_string()}>{ site_table(&report.sites, run) }</Card>
            }
            <Card title="Jobs read">
                <div class="card-body">
                    { facts(report.workload.facts()) }
                    <ul class="notes">for note in report.workload.notes() { <li>{ note }</li> }</ul>
                </div>
            </Card>
        </>
    }
}

fn title(workload: &WorkloadSummary) -> String {
    match workload.format.as_str() {
        "generated" => format!("Generated jobs ({})", workload.name),
        _ => workload.name.clone(),
    }
}
