//! The queued jobs of one width, under a tree of least estimates.

use gridloom_base::{JobId, Time};

/// The estimate of a slot that holds no job.
pub(super) const VACANT: Time = Time::MAX;

#[derive(Clone, Copy)]
struct Slot {
    /// The job's place among all arrivals at its site.
    turn: u64,
    job: JobId,
}

#[derive(Default)]
pub(super) struct Lane {
    /// The slots are in order of arrival. A job that leaves only marks its slot vacant in the tree.
    slots: Vec<Slot>,
    /// The first slot that is not vacant.
    pub front: usize,
    /// A binary tree whose root is at index 1, and whose node n has the children 2n and 2n + 1.
    /// Its second half holds each slot's estimate, and each other node the least of its children.
    least: Vec<Time>,
}

impl Lane {
    fn capacity(&self) -> usize {
        self.least.len() / 2
    }

    pub fn shortest(&self) -> Time {
        self.least[1]
    }

    pub fn is_empty(&self) -> bool {
        self.shortest() == VACANT
    }

    pub fn job(&self, slot: usize) -> JobId {
        self.slots[slot].job
    }

    pub fn turn(&self, slot: usize) -> u64 {
        self.slots[slot].turn
    }

    pub fn estimate(&self, slot: usize) -> Time {
        self.least[self.capacity() + slot]
    }

    /// Gives the slots that are not vacant.
    pub fn queued(&self) -> impl Iterator<Item = usize> {
        (self.front..self.slots.len()).filter(|&slot| self.estimate(slot) != VACANT)
    }

    /// Gives the first slot whose estimate is at most `length`. There must be one.
    pub fn first_within(&self, length: Time) -> usize {
        if self.estimate(self.front) <= length {
            return self.front;
        }
        let mut node = 1;
        while node < self.capacity() {
            let left = 2 * node;
            node = left + usize::from(self.least[left] > length);
        }
        node - self.capacity()
    }

    fn set_estimate(&mut self, slot: usize, estimate: Time) {
        let mut node = self.capacity() + slot;
        let mut least = estimate;
        while node >= 1 && self.least[node] != least {
            self.least[node] = least;
            let sibling = node ^ 1;
            least = least.min(self.least[sibling]);
            node /= 2;
        }
    }

    #[inline]
    pub fn push(&mut self, turn: u64, job: JobId, estimate: Time) {
        if self.slots.len() == self.capacity() {
            self.close_gaps();
        }
        self.set_estimate(self.slots.len(), estimate);
        self.slots.push(Slot { turn, job });
    }

    /// Leaves at least half of the slots open, so that a push costs O(log n) amortised.
    #[cold]
    fn close_gaps(&mut self) {
        let queued: Vec<_> =
            self.queued().map(|slot| (self.slots[slot], self.estimate(slot))).collect();
        let capacity = (2 * queued.len()).next_power_of_two().max(4);
        self.least = vec![VACANT; 2 * capacity];
        self.slots.clear();
        self.front = 0;
        for (slot, estimate) in queued {
            self.push(slot.turn, slot.job, estimate);
        }
    }

    pub fn vacate(&mut self, slot: usize) {
        self.set_estimate(slot, VACANT);
        if self.is_empty() {
            self.slots.clear();
            self.front = 0;
            return;
        }
        while self.estimate(self.front) == VACANT {
            self.front += 1;
        }
    }
}
