//! LSF and SJF: FCFS on a sorted queue, with ties by arrival.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Pass, Queue};
use crate::job::Waiting;

pub(super) struct Sorted {
    rank: fn(&Waiting) -> i64,
    queue: BinaryHeap<Reverse<(i64, Waiting)>>,
}

impl Sorted {
    pub fn widest_first() -> Self {
        Self { rank: |job| -i64::from(job.width), queue: BinaryHeap::new() }
    }

    pub fn shortest_first() -> Self {
        Self { rank: |job| job.estimate.millis(), queue: BinaryHeap::new() }
    }
}

impl Queue for Sorted {
    fn push(&mut self, job: Waiting) {
        self.queue.push(Reverse(((self.rank)(&job), job)));
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(&Reverse((_, head))) = self.queue.peek()
            && pass.fits(&head)
        {
            self.queue.pop();
            pass.start(head);
        }
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.queue.iter().map(|&Reverse((_, job))| job));
    }
}
