//! The results of the Grid and Federation views: the metrics of each run, and a close look at the chosen one.

use std::rc::Rc;

use gridloom_present::{grid, workload};
use gridloom_schema::report::WorkloadSummary;
use yew::prelude::*;

use super::groups::Groups;
use super::monitoring;
use super::tables::{Comparison, site_table};
use super::workload::{WorkloadCard, account};
use crate::parts::card::{self, Card, warnings};
use crate::parts::download::json_button;
use crate::parts::gantt::Gantt;
use crate::parts::run::Shown;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let report = shown.grid();
    let chosen = use_state_eq(|| 0_usize);
    let row = if *chosen < report.runs.len() { *chosen } else { 0 };
    let run = &report.runs[row];
    let subtitle = if report.runs.len() > 1 {
        "Pick a row to chart it. The best values are marked."
    } else {
        ""
    };
    html! {
        <>
            { headline(&report.workload, format!("{} · {}", grid::job_counts(&run.counts), grid::summary(report))) }
            { warnings(&report.warnings) }
            <Card title="Metrics" {subtitle} actions={json_button(shown)}>
                <Comparison shown={Rc::clone(shown)} {row} onchoose={move |row| chosen.set(row)} />
            </Card>
            if let Some(federation) = &run.federation {
                { monitoring::map(federation, report.scenario.federation.topology) }
            }
            <Gantt shown={Rc::clone(shown)} {row} />
            if let Some(federation) = &run.federation { { monitoring::tables(federation) } }
            if report.sites.len() > 1 {
                <Card title="By site" subtitle={run.strategy.to_string()}>{ site_table(&report.sites, run) }</Card>
            }
            <Groups shown={Rc::clone(shown)} />
            <WorkloadCard shown={Rc::clone(shown)} {row} />
        </>
    }
}

pub fn headline(workload: &WorkloadSummary, summary: String) -> Html {
    let title = match workload.format.as_str() {
        "generated" => format!("Generated jobs ({})", workload.name),
        _ => workload.name.clone(),
    };
    card::headline(&title, &summary)
}

/// Shows what was read of a workload, for a view that offers no more than that.
pub fn jobs_read(workload: &WorkloadSummary) -> Html {
    html! { <Card title="Jobs read">{ account(workload, workload::facts(workload)) }</Card> }
}
