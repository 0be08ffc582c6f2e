//! The waits of each group of a log's jobs. A click on a group filters the whole view.

use std::rc::Rc;

use gridloom_charts::log::waits_by_hour;
use gridloom_present::log::breakdown_table;
use gridloom_schema::Named;
use gridloom_schema::report::Breakdown;
use gridloom_schema::scenario::Grouping;
use yew::prelude::*;

use super::filters::narrowed;
use crate::parts::card::{Card, switch};
use crate::parts::figure::clickable_figure;
use crate::parts::form::{Editor, use_editor};
use crate::parts::run::ShownGrid;
use crate::parts::table::DataTable;

#[derive(PartialEq, Properties)]
pub struct GroupsProps {
    pub shown: Rc<ShownGrid>,
}

#[component]
pub fn Groups(GroupsProps { shown }: &GroupsProps) -> Html {
    let editor = use_editor();
    let chosen = use_state_eq(|| None::<Grouping>);
    let Some(analysis) = &shown.report.analysis else { return Html::default() };
    let chosen_breakdown = chosen.and_then(|by| analysis.breakdown(by));
    let Some(breakdown) = chosen_breakdown.or(analysis.breakdowns.first()) else {
        return Html::default();
    };
    let groupings = analysis.breakdowns.iter().map(|breakdown| (breakdown.by, breakdown.by.name()));
    let actions = switch(groupings, breakdown.by, &Callback::from(move |by| chosen.set(Some(by))));
    let table = Rc::new(breakdown_table(breakdown));
    let breakdown = breakdown.clone();
    let row_action = Callback::from(move |group| filter_to(&editor, &breakdown, group));
    html! {
        <Card title="Waits by group" subtitle="Click a group to see only its jobs." {actions}>
            <div class="long"><DataTable {table} {row_action} /></div>
        </Card>
    }
}

/// Shows the waits by hour of the week. The keyboard reaches the same hours in the table of groups.
#[component]
pub fn Hours(GroupsProps { shown }: &GroupsProps) -> Html {
    let editor = use_editor();
    let analysis = shown.report.analysis.as_ref();
    let Some(hours) = analysis.and_then(|analysis| analysis.breakdown(Grouping::Hour)) else {
        return Html::default();
    };
    let chart = Rc::new(waits_by_hour(hours));
    let onclick = Callback::from({
        let chart = Rc::clone(&chart);
        let hours = hours.clone();
        move |point| {
            if let Some(filter) =
                chart.at(point).and_then(|&group| filter_to(&editor, &hours, group))
            {
                filter.emit(());
            }
        }
    });
    let (figure, save) = clickable_figure(&chart.scene, "hour-of-the-week", &onclick);
    html! { <Card title="Hour of the week" actions={save}>{ figure }</Card> }
}

/// Returns the callback that keeps only the jobs of the group at this index, if a filter can select them.
fn filter_to<T: 'static>(
    editor: &Editor,
    breakdown: &Breakdown,
    group: usize,
) -> Option<Callback<T>> {
    let key = &breakdown.groups[group].key;
    let filter = narrowed(&editor.scenario.workload.filter, breakdown.by, key)?;
    Some(editor.on(move |scenario, _| scenario.workload.filter.clone_from(&filter)))
}
