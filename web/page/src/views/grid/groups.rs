use gridloom_base::text;
use gridloom_schema::report::{GroupRun, Report};
use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metric, Named};
use yew::prelude::*;

use crate::form::{Look, MenuOption, Select, use_editor};
use crate::parts::{Card, plain_table, switch};
use crate::run::Shown;

const MOST_ROWS: usize = 40;
const METRICS: [Metric; 6] = [
    Metric::MeanWait,
    Metric::P95Wait,
    Metric::MaxWait,
    Metric::MeanTurnaround,
    Metric::MeanBoundedSlowdown,
    Metric::Utilization,
];

#[derive(PartialEq, Properties)]
pub struct GroupsProps {
    pub shown: std::rc::Rc<Shown>,
}

/// One metric for each group, with the runs side by side.
#[component]
pub fn Groups(GroupsProps { shown }: &GroupsProps) -> Html {
    let (editor, chosen, report) = (use_editor(), use_state_eq(|| 0), shown.grid());
    let table = report.scenario.by.map(|by| table(report, by, METRICS[*chosen]));
    let options: Vec<_> =
        METRICS.iter().map(|metric| MenuOption::new(metric.label(), metric.summary())).collect();
    let groupings = Grouping::ALL
        .iter()
        .filter(|&&by| by != Grouping::Log || !report.workload.logs.is_empty())
        .map(|&by| (Some(by), by.name()));
    let actions = html! {
        <>
            if table.is_some() { <Select label="Metric by group" look={Look::Bare} {options} chosen={*chosen} onchoose={move |index| chosen.set(index)} /> }
            { switch(groupings, editor.scenario.by, &editor.on(|scenario, by| scenario.by = if scenario.by == by { None } else { by })) }
        </>
    };
    let count = report.runs[0].groups.len();
    let subtitle = if count > MOST_ROWS {
        format!("The {MOST_ROWS} largest of {}. The JSON has them all.", text::count(count as u64))
    } else {
        String::new()
    };
    html! { <Card title="By group" {subtitle} {actions}>{ table.unwrap_or_default() }</Card> }
}

fn table(report: &Report, by: Grouping, metric: Metric) -> Html {
    let groups = &report.runs[0].groups;
    let has_recorded =
        metric == Metric::MeanWait && groups.iter().any(|group| group.recorded_mean_wait.is_some());
    let names: Vec<String> = report.runs.iter().map(|run| run.strategy.to_string()).collect();
    let row = |(index, group): (usize, &GroupRun)| {
        let values = has_recorded
            .then_some(group.recorded_mean_wait)
            .into_iter()
            .chain(report.runs.iter().map(|run| run.groups[index].metrics[&metric]));
        (
            group.name.clone(),
            [text::count(group.jobs)]
                .into_iter()
                .chain(values.map(|value| metric.show(value)))
                .collect(),
        )
    };
    plain_table(
        [by.name(), "Jobs"]
            .into_iter()
            .chain(has_recorded.then_some("Recorded"))
            .chain(names.iter().map(String::as_str)),
        groups.iter().enumerate().take(MOST_ROWS).map(row),
    )
}
