//! How far to trust the replay: a verdict, and its waits beside the recorded ones.

use std::rc::Rc;

use gridloom_charts::Scene;
use gridloom_charts::cluster::{waits_by_group, waits_over_time};
use gridloom_messages::Query;
use gridloom_present::{Table, cluster};
use gridloom_schema::Named;
use gridloom_schema::report::TrustLevel;
use gridloom_schema::scenario::Grouping;
use yew::prelude::*;

use super::results::ReplayProps;
use crate::parts::card::{Card, switch};
use crate::parts::download::{Download, json_button};
use crate::parts::figure::figure;
use crate::parts::table::{DataTable, file_stem};

/// A longer table than this is folded away under its chart.
const MOST_OPEN_ROWS: usize = 4;

#[component]
pub fn TrustCard(ReplayProps { shown }: &ReplayProps) -> Html {
    let grouping = use_state_eq(|| None::<Grouping>);
    let report = &shown.report;
    let Some(analysis) = &report.cluster else { return Html::default() };
    let trust = &analysis.trust;
    let (class, verdict) = match trust.level {
        TrustLevel::Close => ("holds", "Close"),
        TrustLevel::Rough => ("holds-in-part", "Rough"),
        TrustLevel::Far => ("does-not-hold", "Far off"),
        TrustLevel::Unknown => ("too-few-runs", "Unknown"),
    };
    let actions = html! {
        <>
            <Download label="Save report" name="cluster-report.html" request={shown.question(Query::LogReport)} />
            { json_button(shown) }
        </>
    };
    let by = grouping.unwrap_or_else(|| cluster::telling_grouping(analysis));
    let groupings = analysis.waits.iter().map(|breakdown| breakdown.by);
    let controls = grouping_switch(groupings, by, grouping.setter());
    let over_time = waits_over_time(&trust.over_time, report.calendar.as_ref());
    let by_group = waits_by_group(analysis, by);
    let group_table = cluster::waits_table(analysis, by);
    let is_short = group_table.rows.len() <= MOST_OPEN_ROWS;
    html! {
        <Card title="How far to trust it" {actions}>
            <p class="answer"><span class={classes!("verdict", class)}>{ verdict }</span>{ &trust.sentence }</p>
            <div class="panes trust">
                { chart_pane(&over_time, Html::default(), cluster::over_time_table(report, analysis), false) }
                { chart_pane(&by_group, controls, group_table, is_short) }
            </div>
        </Card>
    }
}

pub fn grouping_switch(
    groupings: impl Iterator<Item = Grouping>,
    chosen: Grouping,
    setter: UseStateSetter<Option<Grouping>>,
) -> Html {
    let choices = groupings.map(|by| (by, by.name()));
    let buttons = switch(choices, chosen, &Callback::from(move |by| setter.set(Some(by))));
    html! { <div class="pickers" role="group" aria-label="Group by">{ buttons }</div> }
}

/// Shows a chart under its title and its `controls`, with its table below it.
pub fn chart_pane(scene: &Scene<'_>, controls: Html, table: Table, is_unfolded: bool) -> Html {
    let (chart, save) = figure(scene, &file_stem(&scene.title), Vec::new());
    html! {
        <div class="chart-pane">
            <div class="table-caption"><h4>{ &scene.title }</h4>{ save }</div>
            { controls }
            { chart }
            <details class="as-table" open={is_unfolded}>
                <summary>{ "As a table" }</summary>
                <DataTable table={Rc::new(table)} caption={scene.title.clone()} />
            </details>
        </div>
    }
}
