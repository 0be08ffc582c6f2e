//! What a federation's schedulers did, in words and tables.

use gridloom_base::text;
use gridloom_schema::report::{Flow, Monitoring, PriorityWait, SchedulerLoad};

use crate::{Cell, Table};

pub fn summary(monitoring: &Monitoring) -> String {
    format!(
        "{} took {} and {}. The busiest scheduler has {} times the mean utilization.",
        text::counted(monitoring.forwarded_jobs, "job"),
        text::counted(monitoring.forwards, "forward"),
        text::counted(monitoring.hops, "hop"),
        text::number(monitoring.imbalance.unwrap_or(1.0))
    )
}

pub fn scheduler_table(monitoring: &Monitoring) -> Table {
    let name = |load: &SchedulerLoad| Cell::from(&load.name);
    let loads = &monitoring.schedulers;
    let mut table = Table::of_columns("Scheduler", SchedulerLoad::COLUMNS, loads, name);
    if loads.iter().any(|load| load.returned.is_some()) {
        table.push_figures(&SchedulerLoad::RETURNED, loads);
    }
    table
}

/// Names the two ends of a flow, as in `North → East`.
pub fn route(monitoring: &Monitoring, flow: Flow) -> String {
    let from = &monitoring.schedulers[flow.from as usize].name;
    let to = &monitoring.schedulers[flow.to as usize].name;
    format!("{from} → {to}")
}

/// The jobs forwarded along each route, with the largest flows first.
pub fn flow_table(monitoring: &Monitoring) -> Table {
    let mut flows = monitoring.flows.clone();
    flows.sort_by_key(|flow| std::cmp::Reverse(flow.jobs));
    let mut table = Table::new(["Largest flows", "Jobs"]);
    for flow in flows {
        table.push(route(monitoring, flow), [Cell::count(flow.jobs)]);
    }
    table
}

pub fn priority_table(monitoring: &Monitoring) -> Table {
    let name = |class: &PriorityWait| Cell::from(class.priority.to_string());
    Table::of_columns("Priority", PriorityWait::COLUMNS, &monitoring.priorities, name)
}
