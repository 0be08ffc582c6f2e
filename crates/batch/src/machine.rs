//! A site's processors, as its scheduler sees them.

use gridloom_base::{Time, Work};

use crate::job::Waiting;
use crate::local::reserve;
pub(crate) use crate::running::Running;
use crate::running::RunningSet;

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    free: u32,
    running: RunningSet,
}

impl Machine {
    pub fn new(size: u32) -> Self {
        Self { free: size, running: RunningSet::new() }
    }

    pub fn free(&self) -> u32 {
        self.free
    }

    /// O(running jobs).
    pub fn size(&self) -> u32 {
        self.free + self.running().map(|running| running.width).sum::<u32>()
    }

    /// Earliest planned end first.
    pub fn running(&self) -> impl Iterator<Item = &Running> {
        self.running.iter()
    }

    pub fn next_end(&self) -> Time {
        self.running.first().expect("an idle site starts a job").planned_end
    }

    /// When `width` processors are believed to be free, and how many more are free then.
    pub fn reservation(&self, width: u32, now: Time) -> (Time, u32) {
        reserve(
            width,
            now,
            self.free,
            self.running().map(|running| (running.planned_end, running.width)),
        )
    }

    /// O(running jobs).
    pub fn remaining_work(&self, now: Time) -> Work {
        self.running().map(|running| (running.believed_end(now) - now).on(running.width)).sum()
    }

    #[inline(always)]
    pub fn start(&mut self, job: Waiting, now: Time) {
        let running = Running::new(job, now);
        self.free = self.free.checked_sub(job.width).expect("a policy starts only what fits");
        self.running.insert(running);
    }

    pub fn release(&mut self, running: Running) {
        self.running.remove(&running);
        self.free += running.width;
    }

    /// Ends every job as if its estimate were true.
    pub fn release_due(&mut self, now: Time) {
        while let Some(due) = self.running.pop_due(now) {
            self.free += due.width;
        }
    }
}
