//! Running jobs in order of planned end.

use gridloom_base::{JobId, Time};

use crate::job::Waiting;

/// A large site runs thousands of jobs, too many to shift along one list at every event.
const LONGEST_BLOCK: usize = 64;

#[derive(Clone, Copy, Debug)]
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

    /// One number compares without a branch.
    fn key(&self) -> i128 {
        i128::from(self.planned_end.millis()) << 64 | self.job.index() as i128
    }
}

/// Latest first, so that the next to end is cheap to remove. Only a sole block can be empty.
#[derive(Clone, Debug)]
pub(crate) struct RunningSet(Vec<Vec<Running>>);

impl RunningSet {
    pub fn new() -> Self {
        Self(vec![Vec::new()])
    }

    /// Earliest planned end first.
    pub fn iter(&self) -> impl Iterator<Item = &Running> {
        self.0.iter().rev().flat_map(|block| block.iter().rev())
    }

    pub fn first(&self) -> Option<&Running> {
        self.0.last()?.last()
    }

    #[inline(always)]
    fn place(&self, sought: &Running) -> (usize, usize) {
        let block = self.0[1..].partition_point(|block| block[0].key() >= sought.key());
        (block, self.0[block].partition_point(|other| other.key() > sought.key()))
    }

    #[inline]
    pub fn insert(&mut self, running: Running) {
        let (block, at) = self.place(&running);
        self.0[block].insert(at, running);
        if self.0[block].len() > LONGEST_BLOCK {
            let earlier = self.0[block].split_off(LONGEST_BLOCK / 2);
            self.0.insert(block + 1, earlier);
        }
    }

    #[inline]
    pub fn remove(&mut self, running: &Running) {
        let (block, at) = self.place(running);
        self.0[block].remove(at);
        self.drop_if_empty(block);
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Running> {
        let due = self.0.last_mut()?.pop_if(|running| running.planned_end <= now)?;
        self.drop_if_empty(self.0.len() - 1);
        Some(due)
    }

    fn drop_if_empty(&mut self, block: usize) {
        if self.0[block].is_empty() && self.0.len() > 1 {
            self.0.remove(block);
        }
    }
}
