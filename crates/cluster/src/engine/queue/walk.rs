//! Going through the queue in the scheduler's order, by merging its lines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Entry, LineIndex, Queue, Rank};

/// No job may be put into the queue, or taken out of it, during a walk.
#[derive(Default)]
pub(in crate::engine) struct Walk {
    /// How many lines it has entered.
    entered: usize,
    /// The next job of each of those, with its position.
    followers: BinaryHeap<Reverse<(Rank, LineIndex, usize)>>,
    /// The job that it gave last, unless the rest of that line is to be left out.
    last: Option<(LineIndex, usize)>,
}

impl Walk {
    pub fn next(&mut self, queue: &Queue) -> Option<(LineIndex, Entry)> {
        if let Some((index, position)) = self.last.take() {
            let line = &queue.lines[index];
            if position + 1 < line.job_count() {
                self.followers.push(Reverse((line.rank(position + 1), index, position + 1)));
            }
        }
        let follower = self.followers.peek().map(|&Reverse((rank, ..))| rank);
        let (index, position) = match queue.fronts.get(self.entered) {
            Some(&(rank, index)) if follower.is_none_or(|follower| rank < follower) => {
                self.entered += 1;
                (index, 0)
            }
            _ => {
                let Reverse((_, index, position)) = self.followers.pop()?;
                (index, position)
            }
        };
        self.last = Some((index, position));
        Some((index, queue.lines[index].entry(position)))
    }

    /// Leaves out the rest of the line of the job that it gave last.
    pub fn leave_line(&mut self) {
        self.last = None;
    }

    /// Whether the job that it gave last is the last that it will give of that line.
    pub fn is_at_end_of_line(&self, queue: &Queue) -> bool {
        self.last.is_none_or(|(index, position)| position + 1 == queue.lines[index].job_count())
    }
}
