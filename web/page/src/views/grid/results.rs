//! The results of the Grid and Federation views: the metrics of each run, and a close look at the chosen one.

use std::rc::Rc;

use gridloom_present::{grid, metrics, workload};
use gridloom_schema::report::WorkloadSummary;
use gridloom_schema::{Metric, RunName};
use yew::prelude::*;

use super::groups::Groups;
use super::monitoring;
use super::workload::{WorkloadCard, account};
use crate::parts::card::{self, Card, warnings};
use crate::parts::download::json_button;
use crate::parts::gantt::Gantt;
use crate::parts::run::{Shown, ShownGrid, use_grid};
use crate::parts::services::use_services;
use crate::parts::table::{Choice, DataTable, text_table, use_charted};
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let grid = use_grid(shown);
    html! { if let Some(shown) = grid { <Runs {shown} /> } }
}

#[derive(PartialEq, Properties)]
struct RunsProps {
    shown: Rc<ShownGrid>,
}

#[component]
fn Runs(RunsProps { shown }: &RunsProps) -> Html {
    let services = use_services();
    let report = &shown.report;
    let table = Rc::new(metrics::run_table(report, &[]));
    let group = format!("charted-{}", report.scenario.command);
    let choice = use_charted(group, &report.workload.name, &table, metrics::best_run(report));
    let row = choice.row;
    let run = &report.runs[row];
    let mut summary =
        format!("{} · {}", grid::job_counts(&run.counts), grid::summary_of(report, row));
    if let RunName::WhatIf(change) = run.strategy {
        summary += &format!(" · what if {change}");
    }
    let subtitle = if report.runs.len() > 1 {
        "Pick a row to chart it. The best values are marked."
    } else {
        ""
    };
    let has_starts = report.workload.recorded_mean_wait.is_some();
    let actions = html! {
        <>
            if has_starts {
                <button onclick={services.dispatch.reform(|_| Action::AnalyseLog)}>{ "Show it as it ran" }</button>
            }
            { json_button(shown) }
        </>
    };
    html! {
        <>
            { headline(&report.workload, summary) }
            { warnings(&report.warnings) }
            <Card title="Metrics" {subtitle} {actions}>
                <DataTable {table} {choice} />
            </Card>
            if let Some(federation) = &run.federation {
                { monitoring::map(federation, report.scenario.federation.topology) }
            }
            <Gantt shown={Rc::clone(shown)} {row} />
            if let Some(federation) = &run.federation { { monitoring::tables(federation) } }
            if report.sites.len() > 1 {
                <Card title="By site" subtitle={run.strategy.to_string()}>
                    { text_table(metrics::site_table(report, row)) }
                </Card>
            }
            <Groups shown={Rc::clone(shown)} />
            <WorkloadCard shown={Rc::clone(shown)} {row} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct ComparisonProps {
    pub shown: Rc<ShownGrid>,
    pub row: usize,
    pub onchoose: Callback<usize>,
    /// The table opens with these metrics.
    pub metrics: &'static [Metric],
}

/// Shows the runs' metrics, for a view that keeps track of the charted row itself.
#[component]
pub fn Comparison(props: &ComparisonProps) -> Html {
    let report = &props.shown.report;
    let group = format!("charted-{}", report.scenario.command).into();
    let choice = Choice { group, row: props.row, onchoose: props.onchoose.clone() };
    html! { <DataTable table={Rc::new(metrics::run_table(report, props.metrics))} {choice} /> }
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
