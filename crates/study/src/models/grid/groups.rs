//! Metrics by user, partition, width or log.

use std::cmp::Reverse;

use gridloom_jobs::Labels;
use gridloom_schedule::metrics::Scope;
use gridloom_schema::limits::MAX_PROCESSORS;
use gridloom_schema::report::GroupRun;
use gridloom_schema::scenario::Grouping;

use super::PreparedWorkload;

/// The classes of widths are 1, 2, 3–4, 5–8 and so on.
pub(super) fn width_class(width: u32) -> usize {
    width.next_power_of_two().ilog2() as usize
}

pub(super) fn width_class_name(class: usize) -> String {
    if class < 2 {
        return (class + 1).to_string();
    }
    let widest = 1_u32 << class;
    format!("{}–{widest}", widest / 2 + 1)
}

/// What the log says of a group's measured jobs, whether or not they ran in the simulation.
#[derive(Clone, Copy, Default)]
struct Logged {
    jobs: u32,
    jobs_with_wait: u32,
    total_wait: f64,
}

/// Widths are in their order, and other groups have the most jobs first.
pub(super) fn groups(
    by: Grouping,
    workload: &PreparedWorkload,
    scope: &Scope<'_>,
) -> Vec<GroupRun> {
    let (labels, label_of) =
        workload.records().groups(|Labels { user, partition, log, .. }| match by {
            Grouping::User => (user, log),
            Grouping::Partition => (partition, log),
            Grouping::Log | Grouping::Width => (log, ""),
        });
    let names = if by == Grouping::Width {
        (0..=width_class(MAX_PROCESSORS)).map(width_class_name).collect()
    } else {
        names_of(&labels)
    };
    let group_of = |job: usize| {
        if by == Grouping::Width { width_class(workload.jobs[job].width) } else { label_of(job) }
    };

    let mut logged = vec![Logged::default(); names.len()];
    for job in workload.selection.measured.clone() {
        let group = &mut logged[group_of(job)];
        group.jobs += 1;
        if let Some(wait) = workload.records().recorded_wait(job) {
            group.jobs_with_wait += 1;
            group.total_wait += wait.secs();
        }
    }
    let measured = scope.groups(names.len(), |attempt| group_of(attempt.job.index()));

    let mut groups = Vec::new();
    for ((name, measured), logged) in names.into_iter().zip(measured).zip(logged) {
        if logged.jobs == 0 {
            continue;
        }
        let recorded_mean_wait = (logged.jobs_with_wait > 0)
            .then(|| logged.total_wait / f64::from(logged.jobs_with_wait));
        let run =
            GroupRun { name, jobs: measured.jobs, recorded_mean_wait, metrics: measured.metrics };
        groups.push((logged.jobs, run));
    }
    if by != Grouping::Width {
        groups.sort_by_key(|&(logged_jobs, _)| Reverse(logged_jobs));
    }
    groups.into_iter().map(|(_, run)| run).collect()
}

/// Each label comes with its log, which is named only in a mix.
fn names_of(labels: &[(&str, &str)]) -> Vec<String> {
    let (_, first_log) = labels[0];
    let is_mix = labels.iter().any(|&(_, log)| log != first_log);
    let name = |&(label, log): &(&str, &str)| {
        let label = if label.is_empty() { "Unknown" } else { label };
        if is_mix { format!("{label} in {log}") } else { label.into() }
    };
    labels.iter().map(name).collect()
}
