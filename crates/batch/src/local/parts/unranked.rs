//! The jobs that have come since the last pass. A formula can read the site's size, which only a pass tells.

use std::collections::VecDeque;

use crate::Waiting;

#[derive(Default)]
pub(super) struct Unranked {
    jobs: VecDeque<Waiting>,
    /// The least width that has been pushed since there last were no jobs.
    narrowest: Option<u32>,
}

impl Unranked {
    pub fn push(&mut self, job: Waiting) {
        self.narrowest = Some(self.narrowest.map_or(job.width, |width| width.min(job.width)));
        self.jobs.push_back(job);
    }

    /// Takes out the job that came first. A pass takes them all.
    pub fn pop(&mut self) -> Option<Waiting> {
        let first = self.jobs.pop_front();
        if self.jobs.is_empty() {
            self.narrowest = None;
        }
        first
    }

    pub fn has_width_within(&self, free: u32) -> bool {
        self.narrowest.is_some_and(|width| width <= free)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Waiting> {
        self.jobs.iter()
    }
}
