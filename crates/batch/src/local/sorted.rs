//! LSF and SJF: FCFS on a sorted queue, with ties by arrival.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Pass, Queue, list_by_turn};
use crate::job::Waiting;

pub(super) struct Sorted {
    rank: fn(&Waiting) -> i64,
    queue: BinaryHeap<Reverse<(i64, u64, Waiting)>>,
    pushed: u64,
}

impl Sorted {
    pub fn widest_first() -> Self {
        Self { rank: |job| -i64::from(job.width), queue: BinaryHeap::new(), pushed: 0 }
    }

    pub fn shortest_first() -> Self {
        Self { rank: |job| job.estimate.millis(), queue: BinaryHeap::new(), pushed: 0 }
    }
}

impl Queue for Sorted {
    fn push(&mut self, job: Waiting) {
        self.pushed += 1;
        self.queue.push(Reverse(((self.rank)(&job), self.pushed, job)));
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(&Reverse((.., head))) = self.queue.peek()
            && pass.fits(&head)
        {
            self.queue.pop();
            pass.start(head);
        }
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        list_by_turn(self.queue.iter().map(|&Reverse((_, turn, job))| (turn, job)), into);
    }
}
