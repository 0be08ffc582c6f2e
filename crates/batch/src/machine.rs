//! A site's processors, as its scheduler sees them.

use gridloom_base::{JobId, Time, Work};

use crate::job::Waiting;
use crate::local::reserve;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Running {
    /// Its start plus its estimate, which may have passed.
    pub planned_end: Time,
    pub job: JobId,
    pub width: u32,
    pub start: Time,
}

impl Running {
    pub fn new(job: Waiting, start: Time) -> Self {
        Self { planned_end: start + job.estimate, job: job.job, width: job.width, start }
    }

    pub fn as_waiting(&self) -> Waiting {
        Waiting { job: self.job, width: self.width, estimate: self.planned_end - self.start }
    }

    pub fn believed_end(&self, now: Time) -> Time {
        self.planned_end.max(now)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    free: u32,
    /// Latest planned end first, so that the next to end is cheap to remove.
    running: Vec<Running>,
}

impl Machine {
    pub fn new(size: u32) -> Self {
        Self { free: size, running: Vec::new() }
    }

    pub fn free(&self) -> u32 {
        self.free
    }

    /// Earliest planned end first.
    pub fn running(&self) -> impl Iterator<Item = &Running> {
        self.running.iter().rev()
    }

    pub fn next_end(&self) -> Time {
        self.running.last().expect("an idle site starts a job").planned_end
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

    fn position(&self, sought: &Running) -> usize {
        self.running.partition_point(|other| other > sought)
    }

    pub fn start(&mut self, job: Waiting, now: Time) {
        let running = Running::new(job, now);
        self.free = self.free.checked_sub(job.width).expect("a policy starts only what fits");
        self.running.insert(self.position(&running), running);
    }

    pub fn release(&mut self, running: Running) {
        self.running.remove(self.position(&running));
        self.free += running.width;
    }

    /// Ends every job as if its estimate were true.
    pub fn release_due(&mut self, now: Time) {
        while let Some(due) = self.running.pop_if(|running| running.planned_end <= now) {
            self.free += due.width;
        }
    }
}
