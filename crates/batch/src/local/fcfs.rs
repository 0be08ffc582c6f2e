//! First come, first served: a job that does not fit blocks all behind it.

use std::collections::VecDeque;

use gridloom_schedule::story::{Obstacle, Reason};

use crate::{Pass, Policy, Waiting};

#[derive(Default)]
pub(crate) struct Fcfs {
    queue: VecDeque<Waiting>,
}

impl Policy for Fcfs {
    fn push(&mut self, job: Waiting) {
        self.queue.push_back(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(head) = self.queue.pop_front_if(|head| pass.fits(head)) {
            pass.start(head, Reason::FirstInLine);
        }
    }

    fn first_in_line(&mut self, _: &mut Pass<'_>, takes_it: bool) -> Option<Waiting> {
        if takes_it { self.queue.pop_front() } else { self.queue.front().copied() }
    }

    fn obstacle(&self, _: &Waiting) -> Option<Obstacle> {
        Some(Obstacle::NoBackfilling)
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(&self.queue);
    }

    fn clear(&mut self) {
        self.queue.clear();
    }
}
