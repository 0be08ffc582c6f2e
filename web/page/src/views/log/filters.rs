//! Turns a group of jobs into a filter, and shows the filters in force.

use gridloom_base::calendar::hour_name;
use gridloom_schema::Named;
use gridloom_schema::scenario::{Filter, Grouping, Status};
use yew::prelude::*;

use crate::parts::form::Editor;

/// Returns the filter narrowed to the group with this key. Returns None if no filter can select that group.
pub fn narrowed(filter: &Filter, by: Grouping, key: &str) -> Option<Filter> {
    if key.is_empty() {
        return None;
    }
    let mut filter = filter.clone();
    match by {
        Grouping::User => filter.users = vec![key.into()],
        Grouping::Partition => filter.partitions = vec![key.into()],
        Grouping::Account => filter.accounts = vec![key.into()],
        Grouping::Qos => filter.qos = vec![key.into()],
        Grouping::Status => filter.statuses = vec![Status::parse(key).ok()?],
        Grouping::Hour => filter.hours = vec![key.parse().ok()?],
        Grouping::Width => {
            let widest: u32 = key.parse().ok()?;
            filter.min_width = Some(widest / 2 + 1);
            filter.max_width = Some(widest);
        }
        Grouping::Log => return None,
    }
    Some(filter)
}

/// Shows a button for each filter in force, which removes it.
pub fn chips(editor: &Editor) -> Html {
    let filter = &editor.scenario.workload.filter;
    let chip = |label: &str, values: Vec<String>, clear: fn(&mut Filter)| {
        let onclick = editor.on(move |scenario, _| clear(&mut scenario.workload.filter));
        html! {
            if !values.is_empty() {
                <button title="Remove this filter" {onclick}>{ format!("{label}: {} ✕", values.join(", ")) }</button>
            }
        }
    };
    let statuses = filter.statuses.iter().map(|&status| status_text(status)).collect();
    let hours = filter.hours.iter().map(|&hour| hour_name(hour as usize)).collect();
    let clear_widths = |filter: &mut Filter| {
        filter.min_width = None;
        filter.max_width = None;
    };
    html! {
        if *filter != Filter::default() {
            <div class="chips" role="group" aria-label="Filters in force">
                <span class="faint">{ "Only these jobs:" }</span>
                { chip("User", filter.users.clone(), |filter| filter.users.clear()) }
                { chip("Not user", filter.without_users.clone(), |filter| filter.without_users.clear()) }
                { chip("Partition", filter.partitions.clone(), |filter| filter.partitions.clear()) }
                { chip("Account", filter.accounts.clone(), |filter| filter.accounts.clear()) }
                { chip("QOS", filter.qos.clone(), |filter| filter.qos.clear()) }
                { chip("Status", statuses, |filter| filter.statuses.clear()) }
                { chip("Hour", hours, |filter| filter.hours.clear()) }
                { chip("Processors", Vec::from_iter(widths(filter)), clear_widths) }
            </div>
        }
    }
}

/// The group of failed jobs is without time-outs and the like, but its filter keeps those too.
fn status_text(status: Status) -> String {
    if status == Status::Failed { "failed in any way".into() } else { status.to_string() }
}

fn widths(filter: &Filter) -> Option<String> {
    Some(match (filter.min_width, filter.max_width) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("{least} or more"),
        (None, Some(most)) => format!("up to {most}"),
        (None, None) => return None,
    })
}
