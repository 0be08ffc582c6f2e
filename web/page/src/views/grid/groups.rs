//! The card that breaks a metric down by groups of jobs, such as by user.

use gridloom_base::text;
use gridloom_schema::report::{GroupRun, Report};
use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metric, Named};
use yew::prelude::*;

use crate::parts::card::{Card, switch};
use crate::parts::form::{Look, MenuOption, Select, use_editor};
use crate::parts::run::Shown;
use crate::parts::table::plain_table;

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
    let editor = use_editor();
    let chosen = use_state_eq(|| 0);
    let report = shown.grid();
    let table = report.scenario.by.map(|by| table(report, by, METRICS[*chosen]));
    let options: Vec<_> =
        METRICS.iter().map(|metric| MenuOption::new(metric.label(), metric.summary())).collect();
    let groupings = Grouping::ALL
        .iter()
        .filter(|&&by| by != Grouping::Log || !report.workload.logs.is_empty())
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
    let mut headings = vec![by.name().to_owned(), "Jobs".to_owned()];
    if has_recorded {
        headings.push("Recorded".to_owned());
    }
    headings.extend(report.runs.iter().map(|run| run.strategy.to_string()));
    let row = |(index, group): (usize, &GroupRun)| {
        let mut cells = vec![text::count(group.jobs)];
        if has_recorded {
            cells.push(metric.show(group.recorded_mean_wait));
        }
        for run in &report.runs {
            cells.push(metric.show(run.groups[index].metrics[&metric]));
        }
        (group.name.clone(), cells)
    };
    let rows = groups.iter().enumerate().take(MOST_ROWS).map(row);
    plain_table(headings.iter().map(String::as_str), rows)
}
