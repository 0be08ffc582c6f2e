//! The queued jobs of one width, under a tree of least estimates.

use gridloom_base::{JobId, Time};

pub(super) const VACANT: Time = Time::MAX;

#[derive(Default)]
pub(super) struct Lane {
    /// By slot, in order of arrival, with those that have left. Each has its turn in the whole queue.
    jobs: Vec<(u64, JobId)>,
    /// The first slot that is not vacant.
    pub front: usize,
    /// A binary tree from index 1. Its second half holds each slot's estimate.
    least: Vec<Time>,
}

impl Lane {
    fn slots(&self) -> usize {
        self.least.len() / 2
    }

    pub fn shortest(&self) -> Time {
        self.least[1]
    }

    pub fn get(&self, slot: usize) -> (JobId, Time) {
        (self.jobs[slot].1, self.least[self.slots() + slot])
    }

    pub fn turn(&self, slot: usize) -> u64 {
        self.jobs[slot].0
    }

    pub fn queued(&self) -> impl Iterator<Item = usize> {
        (self.front..self.jobs.len()).filter(|&slot| self.get(slot).1 != VACANT)
    }

    /// There must be one.
    pub fn first_within(&self, length: Time) -> usize {
        if self.get(self.front).1 <= length {
            return self.front;
        }
        let mut node = 1;
        while node < self.slots() {
            node = 2 * node + usize::from(self.least[2 * node] > length);
        }
        node - self.slots()
    }

    fn set(&mut self, slot: usize, estimate: Time) {
        let (mut node, mut least) = (self.slots() + slot, estimate);
        while node >= 1 && self.least[node] != least {
            self.least[node] = least;
            least = least.min(self.least[node ^ 1]);
            node /= 2;
        }
    }

    #[inline]
    pub fn push(&mut self, turn: u64, job: JobId, estimate: Time) {
        if self.jobs.len() == self.slots() {
            self.close_gaps();
        }
        self.set(self.jobs.len(), estimate);
        self.jobs.push((turn, job));
    }

    /// Leaves at least half of the slots open, so that a push costs O(log n) amortised.
    #[cold]
    fn close_gaps(&mut self) {
        let queued: Vec<_> = self.queued().map(|slot| (self.turn(slot), self.get(slot))).collect();
        self.least = vec![VACANT; 2 * (2 * queued.len()).next_power_of_two().max(4)];
        self.jobs.clear();
        self.front = 0;
        queued.into_iter().for_each(|(turn, (job, estimate))| self.push(turn, job, estimate));
    }

    pub fn vacate(&mut self, slot: usize) {
        self.set(slot, VACANT);
        if self.shortest() == VACANT {
            self.jobs.clear();
            self.front = 0;
        } else {
            while self.least[self.slots() + self.front] == VACANT {
                self.front += 1;
            }
        }
    }
}
