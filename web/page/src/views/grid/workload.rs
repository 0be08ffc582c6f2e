//! A look at the jobs: what was read, and how it is distributed.

use std::rc::Rc;

use gridloom_base::text::{duration, percent};
use gridloom_charts::histogram::histogram;
use gridloom_messages::{Query, Reply, TraceFormat};
use gridloom_present::{log, workload};
use gridloom_schema::report::{Histogram, WorkloadSummary};
use gridloom_schema::{Metric, Named};
use yew::prelude::*;

use crate::parts::card::{Card, facts};
use crate::parts::download::Download;
use crate::parts::figure::figure;
use crate::parts::run::{ShownGrid, use_answer};
use crate::parts::table::{DataTable, as_table, text_table};

#[derive(PartialEq, Properties)]
pub struct WorkloadProps {
    pub shown: Rc<ShownGrid>,
    pub row: usize,
}

#[component]
pub fn WorkloadCard(WorkloadProps { shown, row }: &WorkloadProps) -> Html {
    let is_open = use_state(|| false);
    let report = &shown.report;
    let mut known = workload::facts(&report.workload);
    let run = report.row(*row);
    if let Some(wait) = run.metric(Metric::MeanWait)
        && !run.strategy.is_recorded()
    {
        known.push(("Simulated mean wait", duration(wait)));
    }
    if let Some(load) = report.offered_load {
        known.push(("Offered load", percent(load)));
    }
    let download = |&format: &TraceFormat| {
        let extension = format.extension();
        html! {
            <Download label={format!("As {format}")} name={format!("workload.{extension}")}
                request={shown.question(Query::Workload(format))} />
        }
    };
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    let actions = html! {
        <>
            <button aria-pressed={is_open.to_string()} onclick={toggle}>{ "Distributions" }</button>
            { for TraceFormat::ALL.iter().map(download) }
        </>
    };
    html! {
        <>
            <Card title="Jobs read" {actions}>{ account(&report.workload, known) }</Card>
            if *is_open { <Distributions shown={Rc::clone(shown)} row={*row} /> }
        </>
    }
}

/// Shows the `known` facts about a workload, above the notes on how it was read and the columns that were used.
pub fn account(workload: &WorkloadSummary, known: Vec<(&str, String)>) -> Html {
    html! {
        <>
            <div class="card-body">
                { facts(known) }
                <ul class="notes">for note in workload::notes(workload) { <li>{ note }</li> }</ul>
            </div>
            if let Some(table) = log::column_table(workload) {
                <div class="columns-read"><DataTable table={Rc::new(table)} caption="Columns read" /></div>
            }
        </>
    }
}

#[component]
fn Distributions(WorkloadProps { shown, row }: &WorkloadProps) -> Html {
    let answer = use_answer(shown.question(Query::Profile { row: *row }));
    let Some(Reply::Profile(profile)) = answer.as_ref().map(|answer| &*answer.reply) else {
        return Html::default();
    };
    let card = |counts: &Histogram| {
        let (chart, save) = figure(&histogram(counts), &counts.key, Vec::new());
        let title = counts.title.trim_end_matches(", up to").to_owned();
        let table = as_table(text_table(workload::histogram_table(counts)));
        html! { <Card {title} actions={save}>{ chart }{ table }</Card> }
    };
    html! { <div class="pair">{ for profile.histograms.iter().map(card) }</div> }
}
