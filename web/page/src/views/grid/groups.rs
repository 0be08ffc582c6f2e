//! The card that breaks a metric down by groups of jobs, such as by user.

use std::rc::Rc;

use gridloom_present::metrics::group_table;
use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metric, Named};
use yew::prelude::*;

use crate::parts::card::{Card, switch};
use crate::parts::form::{Look, MenuOption, Select, use_editor};
use crate::parts::run::ShownGrid;
use crate::parts::table::DataTable;

const MOST_ROWS: usize = 40;
const METRICS: [Metric; 7] = [
    Metric::MeanWait,
    Metric::P95Wait,
    Metric::MaxWait,
    Metric::MeanTurnaround,
    Metric::MeanBoundedSlowdown,
    Metric::UserFairness,
    Metric::Utilization,
];

#[derive(PartialEq, Properties)]
pub struct GroupsProps {
    pub shown: Rc<ShownGrid>,
}

/// One metric for each group, with the runs side by side.
#[component]
pub fn Groups(GroupsProps { shown }: &GroupsProps) -> Html {
    let editor = use_editor();
    let chosen = use_state_eq(|| 0);
    let report = &shown.report;
    let table = report.scenario.by.map(|by| group_table(report, by, METRICS[*chosen]));
    let options: Vec<_> =
        METRICS.iter().map(|metric| MenuOption::new(metric.label(), metric.summary())).collect();
    let groupings = Grouping::ALL
        .iter()
        .filter(|&&by| report.workload.groupings.contains(&by) || editor.scenario.by == Some(by))
        .map(|&by| (Some(by), by.name()));
    // A click on the grouping that is in force turns it off.
    let toggle_grouping =
        editor.on(|scenario, by| scenario.by = if scenario.by == by { None } else { by });
    let actions = html! {
        <>
            if table.is_some() {
                <Select label="Metric by group" look={Look::Bare} {options} chosen={*chosen}
                    onchoose={move |index| chosen.set(index)} />
            }
            { switch(groupings, editor.scenario.by, &toggle_grouping) }
        </>
    };
    html! {
        <Card title="By group" {actions}>
            if let Some(table) = table { <DataTable table={Rc::new(table)} most_rows={MOST_ROWS} /> }
        </Card>
    }
}
