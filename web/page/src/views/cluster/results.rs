//! The results of the Cluster view: how far to trust the replay, then its answers, and then its schedule.

use std::rc::Rc;

use gridloom_present::{cluster, energy};
use gridloom_schema::report::{Report, WarningKind};
use web_sys::Element;
use yew::prelude::*;

use super::assumptions::{guesses, limits};
use super::effects::EffectCard;
use super::forecast::forecast_card;
use super::trust::TrustCard;
use crate::parts::card::{Card, headline, warnings};
use crate::parts::gantt::Gantt;
use crate::parts::run::{Shown, ShownGrid, use_grid};
use crate::parts::table::text_table;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let Some(shown) = use_grid(shown) else { return Html::default() };
    // The key makes another cluster begin afresh, with its baseline charted.
    let key = shown.report.workload.name.clone();
    html! { <Replay {key} {shown} /> }
}

#[derive(PartialEq, Properties)]
pub struct ReplayProps {
    pub shown: Rc<ShownGrid>,
}

#[component]
fn Replay(ReplayProps { shown }: &ReplayProps) -> Html {
    let report = &shown.report;
    let charted = use_state_eq(|| 0);
    let last_effect = use_reveal(report.runs.len());
    let forecast = use_reveal(report.forecast.iter().count());
    let Some(analysis) = &report.cluster else { return Html::default() };
    let row = if *charted < report.runs.len() { *charted } else { 0 };
    let effect = |index: usize| {
        let is_last = index + 1 == analysis.what_ifs.len();
        let node = if is_last { last_effect.clone() } else { NodeRef::default() };
        html! { <div key={index} ref={node}><EffectCard shown={Rc::clone(shown)} {index} /></div> }
    };
    // The settings that are not modelled have a card of their own.
    let mut other_warnings = report.warnings.clone();
    other_warnings.retain(|warning| warning.kind != WarningKind::NotModelled);
    html! {
        <>
            { headline(&report.workload.name, &cluster::summary(report)) }
            <TrustCard shown={Rc::clone(shown)} />
            { warnings(&other_warnings) }
            { guesses(&analysis.guesses) }
            { limits(analysis) }
            <>{ for (0..analysis.what_ifs.len()).map(effect) }</>
            if let Some(jobs) = &report.forecast { <div ref={forecast}>{ forecast_card(report, jobs) }</div> }
            { run_switch(report, row, &charted.setter()) }
            <Gantt shown={Rc::clone(shown)} {row} />
            if let Some(table) = energy::table(report) { <Card title="Energy">{ text_table(table) }</Card> }
            <div class="pair">
                <Card title="Metrics">{ text_table(cluster::metrics_table(analysis)) }</Card>
                <Card title="Partitions">
                    <div class="long">{ text_table(cluster::partition_table(analysis)) }</div>
                </Card>
            </div>
        </>
    }
}

/// Scrolls to the returned node whenever `count` grows, as the answer to a new question may lie below the screen.
#[hook]
fn use_reveal(count: usize) -> NodeRef {
    let node = use_node_ref();
    let last_count = use_mut_ref(|| count);
    use_effect_with((node.clone(), count), move |&(ref node, count)| {
        if last_count.replace(count) < count
            && let Some(element) = node.cast::<Element>()
        {
            element.scroll_into_view();
        }
    });
    node
}

fn run_switch(report: &Report, charted: usize, chart: &UseStateSetter<usize>) -> Html {
    let button = |row: usize| {
        let chart = chart.clone();
        html! {
            <button aria-pressed={(row == charted).to_string()} onclick={move |_| chart.set(row)}>
                { report.row_name(row) }
            </button>
        }
    };
    html! {
        if report.runs.len() > 1 {
            <div class="buttons run-switch" role="group" aria-label="The run to chart">
                <span class="faint">{ "Chart" }</span>{ for (0..report.runs.len()).map(button) }
            </div>
        }
    }
}
