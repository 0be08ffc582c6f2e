//! What a federation's schedulers did, in words and tables.

use gridloom_base::text;
use gridloom_schema::report::{Monitoring, PriorityWait, SchedulerLoad};

use crate::Table;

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
    let name = |load: &SchedulerLoad| load.name.clone();
    Table::of_columns("Scheduler", SchedulerLoad::COLUMNS, &monitoring.schedulers, name)
}

pub fn priority_table(monitoring: &Monitoring) -> Table {
    let name = |class: &PriorityWait| class.priority.to_string();
    Table::of_columns("Priority", PriorityWait::COLUMNS, &monitoring.priorities, name)
}
