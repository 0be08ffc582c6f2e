//! Cuts a trial's schedule down to the few figures that are kept.

use gridloom_schedule::Schedule;
use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metric, Metrics};

use super::trial::{GroupWait, Measurement};
use crate::models::grid::{JobGroups, PreparedWorkload};

/// The held-out part is cut into so many stretches, of equal numbers of jobs.
const STRETCHES: usize = 10;
pub(super) const GROUPINGS: [Grouping; 2] = [Grouping::User, Grouping::Width];

/// What a replay leaves behind.
pub(crate) struct Replayed {
    pub workload: PreparedWorkload,
    pub schedule: Schedule,
    /// The metrics of the workload's measured jobs.
    pub metrics: Metrics,
    pub lost_jobs: u32,
}

impl Replayed {
    pub(super) fn measure(&self, kept: &[Metric], is_held_out: bool) -> Measurement {
        let only_kept = |all: &Metrics| -> Metrics {
            kept.iter().map(|&metric| (metric, all.get(&metric).copied().flatten())).collect()
        };
        let mut measurement = Measurement {
            metrics: only_kept(&self.metrics),
            lost_jobs: self.lost_jobs,
            ..Measurement::default()
        };
        if is_held_out {
            let stretches = (0..STRETCHES).map(|index| self.stretch(index));
            measurement.stretches = stretches.map(|all| only_kept(&all)).collect();
            measurement.groups = GROUPINGS.into_iter().flat_map(|by| self.groups(by)).collect();
        }
        measurement
    }

    fn stretch(&self, index: usize) -> Metrics {
        let measured = &self.workload.selection.measured;
        let boundary = |index: usize| measured.start + measured.len() * index / STRETCHES;
        let mut stretch = self.workload.clone();
        stretch.selection.measured = boundary(index)..boundary(index + 1);
        stretch.scope(&self.schedule).measure().grid
    }

    fn groups(&self, by: Grouping) -> Vec<GroupWait> {
        let JobGroups { groups, group_of, .. } = JobGroups::new(by, &self.workload.selection.trace);
        let scope = self.workload.scope(&self.schedule);
        let measured = scope.groups(groups.len(), |attempt| group_of(attempt.job.index()));
        let mut waits = Vec::new();
        for (group, figures) in groups.into_iter().zip(measured) {
            if let Some(&Some(mean_wait)) = figures.metrics.get(&Metric::MeanWait) {
                waits.push(GroupWait { by, name: group.name, jobs: figures.jobs, mean_wait });
            }
        }
        waits
    }
}
