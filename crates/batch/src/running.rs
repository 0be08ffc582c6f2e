//! Running jobs in order of planned end.

use gridloom_base::{JobId, Time};

use crate::Waiting;

/// A large site runs thousands of jobs, too many to shift along one list at every event.
const LONGEST_BLOCK: usize = 64;

/// A running job, as schedulers see it.
#[derive(Clone, Copy, Debug)]
pub struct Running {
    /// Its start plus its estimate, which may have passed.
    pub planned_end: Time,
    pub job: JobId,
    pub width: u32,
    pub start: Time,
}

impl Running {
    pub(crate) fn new(job: Waiting, start: Time) -> Self {
        Self { planned_end: start + job.estimate, job: job.job, width: job.width, start }
    }

    pub fn as_waiting(&self) -> Waiting {
        Waiting { job: self.job, width: self.width, estimate: self.planned_end - self.start }
    }

    /// A job that has outlasted its estimate is believed to end at any moment.
    pub fn believed_end(&self, now: Time) -> Time {
        self.planned_end.max(now)
    }

    /// Packs the planned end and the job into one number, which compares without a branch.
    fn sort_key(&self) -> i128 {
        i128::from(self.planned_end.millis()) << 64 | self.job.index() as i128
    }
}

/// A sorted list in short blocks. The latest planned end comes first, so that the next to end is cheap
/// to remove.
#[derive(Clone, Debug)]
pub(crate) struct RunningSet {
    /// There is always a block, and only a sole block can be empty.
    blocks: Vec<Vec<Running>>,
}

impl RunningSet {
    pub fn new() -> Self {
        Self { blocks: vec![Vec::new()] }
    }

    /// The job with the earliest planned end comes first.
    pub fn iter(&self) -> impl Iterator<Item = &Running> {
        self.blocks.iter().rev().flat_map(|block| block.iter().rev())
    }

    pub fn first(&self) -> Option<&Running> {
        self.blocks.last()?.last()
    }

    pub fn last(&self) -> Option<&Running> {
        self.blocks[0].first()
    }

    /// Gives the block in which a job belongs, and its place there.
    #[inline(always)]
    fn place(&self, job: &Running) -> (usize, usize) {
        let key = job.sort_key();
        let block = self.blocks[1..].partition_point(|block| block[0].sort_key() >= key);
        (block, self.blocks[block].partition_point(|other| other.sort_key() > key))
    }

    #[inline]
    pub fn insert(&mut self, running: Running) {
        let (block, place) = self.place(&running);
        self.blocks[block].insert(place, running);
        if self.blocks[block].len() > LONGEST_BLOCK {
            let earlier = self.blocks[block].split_off(LONGEST_BLOCK / 2);
            self.blocks.insert(block + 1, earlier);
        }
    }

    #[inline]
    pub fn remove(&mut self, running: &Running) {
        let (block, place) = self.place(running);
        self.blocks[block].remove(place);
        self.drop_if_empty(block);
    }

    /// Removes the first job, if its planned end has come.
    pub fn pop_due(&mut self, now: Time) -> Option<Running> {
        let due = self.blocks.last_mut()?.pop_if(|running| running.planned_end <= now)?;
        self.drop_if_empty(self.blocks.len() - 1);
        Some(due)
    }

    fn drop_if_empty(&mut self, block: usize) {
        if self.blocks[block].is_empty() && self.blocks.len() > 1 {
            self.blocks.remove(block);
        }
    }
}
