//! FCFS on a queue that is sorted by a fixed rank, with ties by arrival. LSF and SJF are of this kind.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_schedule::story::{Obstacle, Reason};

use super::list_by_turn;
use crate::{Pass, Policy, Waiting};

/// The job of the lowest rank is first in line.
pub(crate) type Rank = fn(&Waiting) -> i64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    rank: i64,
    /// It counts the arrivals.
    turn: u64,
    job: Waiting,
}

pub(super) struct Sorted {
    rank: Rank,
    queue: BinaryHeap<Reverse<Entry>>,
    pushed: u64,
}

impl Sorted {
    pub fn new(rank: Rank) -> Self {
        Self { rank, queue: BinaryHeap::new(), pushed: 0 }
    }
}

impl Policy for Sorted {
    fn push(&mut self, job: Waiting) {
        self.pushed += 1;
        self.queue.push(Reverse(Entry { rank: (self.rank)(&job), turn: self.pushed, job }));
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(&Reverse(head)) = self.queue.peek()
            && pass.fits(&head.job)
        {
            self.queue.pop();
            pass.start(head.job, Reason::FirstInLine);
        }
    }

    fn first_in_line(&mut self, _: &mut Pass<'_>, takes_it: bool) -> Option<Waiting> {
        let &Reverse(head) = self.queue.peek()?;
        if takes_it {
            self.queue.pop();
        }
        Some(head.job)
    }

    fn obstacle(&self, _: &Waiting) -> Option<Obstacle> {
        Some(Obstacle::NoBackfilling)
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        list_by_turn(self.queue.iter().map(|Reverse(entry)| (entry.turn, entry.job)), into);
    }

    fn clear(&mut self) {
        self.queue.clear();
    }
}
