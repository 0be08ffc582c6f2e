//! A site's processors, as its scheduler sees them.

use gridloom_base::{SiteId, Time, Work};

use crate::local::reserve;
use crate::running::RunningSet;
use crate::{Running, Waiting};

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub site: SiteId,
    size: u32,
    free: u32,
    running: RunningSet,
}

impl Machine {
    pub fn new(site: SiteId, size: u32) -> Self {
        Self { site, size, free: size, running: RunningSet::new() }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn free(&self) -> u32 {
        self.free
    }

    /// The job with the earliest planned end comes first.
    pub fn running(&self) -> impl Iterator<Item = &Running> {
        self.running.iter()
    }

    pub fn next_planned_end(&self) -> Option<Time> {
        self.running.first().map(|running| running.planned_end)
    }

    pub fn last_planned_end(&self) -> Option<Time> {
        self.running.last().map(|running| running.planned_end)
    }

    /// Gives the time when `width` processors are believed to be free, and how many more are free then.
    pub fn reservation(&self, width: u32, now: Time) -> (Time, u32) {
        let ends = self.running().map(|running| (running.planned_end, running.width));
        reserve(width, now, self.free, ends)
    }

    /// The work that the running jobs are believed to have left. It costs O(running jobs).
    pub fn remaining_work(&self, now: Time) -> Work {
        self.running().map(|running| (running.believed_end(now) - now).on(running.width)).sum()
    }

    /// The job must fit.
    #[inline(always)]
    pub fn start(&mut self, job: Waiting, now: Time) {
        self.free -= job.width;
        self.running.insert(Running::new(job, now));
    }

    pub fn release(&mut self, running: Running) {
        self.running.remove(&running);
        self.free += running.width;
    }

    pub fn move_planned_end(&mut self, running: Running, planned_end: Time) {
        self.running.remove(&running);
        self.running.insert(Running { planned_end, ..running });
    }

    /// Ends every job whose planned end has come, as if estimates were true.
    pub fn release_due(&mut self, now: Time) {
        while let Some(due) = self.running.pop_due(now) {
            self.free += due.width;
        }
    }
}
