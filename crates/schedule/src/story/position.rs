//! The order in which playback shows the jobs' events and the sites' failures and repairs.
//!
//! A *step* counts the jobs' events alone. A *position* counts both kinds.

use gridloom_base::SiteId;

use super::{SiteChange, Story};

/// What happened at one position.
#[derive(Clone, Copy)]
pub(super) enum Occurrence {
    /// The event of this step happened to a job.
    Job(usize),
    Site(SiteChange),
}

impl Story {
    pub(super) fn positions(&self) -> usize {
        self.events.len() + self.site_changes.len()
    }

    /// The failures and repairs up to and including a position.
    fn changes_until(&self, position: usize) -> &[(usize, SiteChange)] {
        &self.site_changes[..self.site_changes.partition_point(|&(own, _)| own <= position)]
    }

    /// The number of the jobs' events up to and including a position.
    pub(super) fn steps_until(&self, position: usize) -> usize {
        position + 1 - self.changes_until(position).len()
    }

    pub(super) fn occurrence(&self, position: usize) -> Occurrence {
        match self.changes_until(position).last() {
            Some(&(own, change)) if own == position => Occurrence::Site(change),
            _ => Occurrence::Job(self.steps_until(position) - 1),
        }
    }

    /// It costs O(failures and repairs).
    pub(super) fn position_of(&self, step: usize) -> usize {
        let mut position = step;
        for &(own, _) in &self.site_changes {
            if own > position {
                break;
            }
            position += 1;
        }
        position
    }

    /// Whether a site is down just after a position.
    pub(super) fn is_down(&self, site: SiteId, position: usize) -> bool {
        let latest = self.changes_until(position).iter().rfind(|(_, change)| change.site == site);
        latest.is_some_and(|(_, change)| !change.is_up)
    }
}
