//! A run's metrics for each group of jobs.

use std::cmp::Reverse;

use gridloom_schedule::metrics::Scope;
use gridloom_schema::report::GroupRun;
use gridloom_schema::scenario::Grouping;

use super::PreparedWorkload;
use super::grouping::JobGroups;

/// What the log says of a group's measured jobs, whether or not they ran in the simulation.
#[derive(Clone, Copy, Default)]
struct Logged {
    jobs: u32,
    jobs_with_wait: u32,
    total_wait: f64,
}

/// Widths and hours are in their order, and other groups have the most jobs first.
pub(super) fn groups(
    by: Grouping,
    workload: &PreparedWorkload,
    scope: &Scope<'_>,
) -> Vec<GroupRun> {
    let JobGroups { groups: all_groups, group_of, are_ordered } =
        JobGroups::new(by, &workload.selection.trace);
    let names: Vec<String> = all_groups.into_iter().map(|group| group.name).collect();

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
    if !are_ordered {
        groups.sort_by_key(|&(logged_jobs, _)| Reverse(logged_jobs));
    }
    groups.into_iter().map(|(_, run)| run).collect()
}
