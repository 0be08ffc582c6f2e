//! The recorded waits and the work of each group of jobs.

use gridloom_base::{Time, Work};
use gridloom_schema::report::{Breakdown, LoggedGroup};
use gridloom_schema::scenario::Grouping;

use crate::Selection;
use crate::models::grid::JobGroups;

#[derive(Clone, Default)]
struct Members {
    waits: Vec<Time>,
    work: Work,
}

pub(super) fn breakdown(by: Grouping, selection: &Selection) -> Breakdown {
    let workload = &selection.trace.workload;
    let JobGroups { groups: all_groups, group_of, are_ordered } =
        JobGroups::new(by, &selection.trace);
    let mut members = vec![Members::default(); all_groups.len()];
    for job in selection.measured.clone() {
        let Some(wait) = workload.recorded_wait(job) else { continue };
        let group = &mut members[group_of(job)];
        group.waits.push(wait);
        group.work += workload.jobs[job].work();
    }

    let mut groups = Vec::new();
    for (group, Members { mut waits, work }) in all_groups.into_iter().zip(members) {
        let Some(&longest) = waits.iter().max() else { continue };
        let total_wait: u128 = waits.iter().map(|wait| wait.wide()).sum();
        groups.push(LoggedGroup {
            name: group.name,
            key: group.key,
            jobs: waits.len() as u32,
            work: work as f64 / 1000.0,
            mean_wait: total_wait as f64 / (1000.0 * waits.len() as f64),
            median_wait: percentile(&mut waits, 50),
            p95_wait: percentile(&mut waits, 95),
            max_wait: longest.secs(),
        });
    }
    if !are_ordered {
        groups.sort_by(|a, b| b.work.total_cmp(&a.work));
    }
    Breakdown { by, groups }
}

/// Uses the nearest-rank method, as a run's metrics do.
fn percentile(waits: &mut [Time], percent: usize) -> f64 {
    let rank = (waits.len() * percent).div_ceil(100);
    let (_, wait, _) = waits.select_nth_unstable(rank - 1);
    wait.secs()
}
