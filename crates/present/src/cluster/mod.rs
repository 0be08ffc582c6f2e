//! The replay of a Slurm cluster, in words and tables.

mod effects;
mod forecast;
mod trust;
mod wait;

pub use effects::{effect_sentence, effect_table, group_effect_table, movers_lines};
pub use forecast::{forecast_summary, forecast_table};
use gridloom_base::{Named, Unit, text};
use gridloom_schema::report::{Capacity, ClusterAnalysis, Guess, MetricSpread, NeverRan, Report};
use gridloom_schema::scenario::Grouping;
pub use trust::{Doubts, over_time_table, trust_sentence, waits_table};
pub use wait::{priority_table, reason_table};

use crate::metrics::bound_remark;
use crate::{Cell, Heading, Table};

/// One line on the dump: its jobs, its machine and its dates.
pub fn summary(report: &Report) -> String {
    let jobs = text::counted(report.workload.counts.usable, "job");
    let Some(analysis) = &report.cluster else { return jobs };
    let (from, to) = analysis.span;
    let hardware = hardware(analysis.hardware);
    let length = text::duration(to - from);
    let line = match &report.calendar {
        Some(calendar) => {
            let start = format!("{} {}", calendar.show(from), calendar.zone);
            format!("{jobs} on {hardware}, over {length} from {}", start.trim_end())
        }
        None => format!("{jobs} on {hardware}, over {length}"),
    };
    line + &bound_remark(&report.scenario)
}

/// The first of partition, account and user by which the jobs fall into more than one group.
pub fn telling_grouping(analysis: &ClusterAnalysis) -> Grouping {
    let has_several = |&by: &Grouping| analysis.waits_by(by).len() > 1;
    [Grouping::Partition, Grouping::Account].into_iter().find(has_several).unwrap_or(Grouping::User)
}

/// Gives, for example, `8 nodes (128 CPUs, 8 GPUs)`.
pub fn hardware(Capacity { nodes, cpus, gpus }: Capacity) -> String {
    let mut parts = vec![text::counted(cpus, "CPU")];
    if gpus > 0 {
        parts.push(text::counted(gpus, "GPU"));
    }
    format!("{} ({})", text::counted(nodes, "node"), parts.join(", "))
}

/// The baseline's main figures, with their range over the repeats.
pub fn metrics_table(analysis: &ClusterAnalysis) -> Table {
    let mean = format!("Mean of {} repeats", text::count(analysis.repeats));
    let columns: &[&str] =
        if analysis.repeats > 1 { &[&mean, "Least", "Most"] } else { &["One repeat"] };
    let mut table = Table::new([&["Baseline"], columns].concat());
    for MetricSpread { metric, spread } in &analysis.metrics {
        let values = [spread.mean, spread.least, spread.most].into_iter().take(columns.len());
        let name = Cell::term(metric.label(), metric.summary());
        table.push(name, values.map(|value| Cell::figure(metric.unit(), value)));
    }
    table
}

pub fn partition_table(analysis: &ClusterAnalysis) -> Table {
    let mut table = Table::new(["Partition", "Nodes", "CPUs", "GPUs"]);
    for partition in &analysis.partitions {
        let Capacity { nodes, cpus, gpus } = partition.capacity;
        let counts = [f64::from(nodes), cpus as f64, gpus as f64];
        table.push(&partition.name, counts.map(|count| Cell::figure(Unit::Count, count)));
    }
    table
}

pub fn guess_table(guesses: &[Guess]) -> Table {
    let edit = Heading::from("As an edit").explained("With other values, this corrects the guess.");
    let mut table = Table::new(["Guess".into(), edit]);
    for guess in guesses {
        table.push(&guess.text, [&guess.edit]);
    }
    table
}

/// A sentence for each reason for which jobs stay pending for ever.
pub fn never_ran_lines(never_ran: &[NeverRan]) -> Vec<String> {
    let line = |NeverRan { reason, meaning, jobs, first_ids }: &NeverRan| {
        let more = if *jobs as usize > first_ids.len() { " and more" } else { "" };
        let ids = first_ids.join(", ");
        if *jobs == 1 {
            return format!("Job {ids} can never run ({reason}): {meaning}.");
        }
        let jobs = text::count(*jobs);
        format!("{jobs} jobs can never run ({reason}): {ids}{more}. Each waited because {meaning}.")
    };
    never_ran.iter().map(line).collect()
}

/// Writes a time of the dump as a date or, if the dump has no dates, as its seconds.
pub fn moment(report: &Report, time: f64) -> String {
    match &report.calendar {
        Some(calendar) => calendar.show(time),
        None => format!("{time} s"),
    }
}

fn moment_cell(report: &Report, time: f64) -> Cell {
    moment(report, time).into()
}

/// Writes a difference with its sign.
fn signed(unit: Unit, value: f64) -> String {
    let size = unit.show(value.abs());
    if value > 0.0 {
        format!("+{size}")
    } else if value < 0.0 {
        format!("−{size}")
    } else {
        size
    }
}
