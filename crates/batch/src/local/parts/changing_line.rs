//! A line whose order can change in any way, as when users run jobs, so that each pass ranks all of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::order::{Orders, Rank};
use super::{Line, Room};
use crate::{Pass, Waiting};

/// Jobs by their ranks and their places in the queue, the first on top. A pass seldom needs more than a few of them,
/// so they are not sorted.
type Ranked = BinaryHeap<Reverse<(Rank, usize)>>;

pub(super) struct ChangingLine {
    orders: Orders,
    /// The jobs are in order of arrival. A job that is taken out leaves a gap until the pass closes.
    queue: Vec<Option<Waiting>>,
    narrowest: Option<u32>,
    /// The jobs that this pass has not come to.
    ahead: Ranked,
    /// The place of the job that it came to last.
    current: usize,
    /// Whether `ahead` has been ranked for backfilling.
    is_backfilling: bool,
}

impl ChangingLine {
    pub fn new(orders: Orders) -> Self {
        Self {
            orders,
            queue: Vec::new(),
            narrowest: None,
            ahead: Ranked::new(),
            current: 0,
            is_backfilling: false,
        }
    }

    /// A job that does not fit now will not fit later in the pass, so it is not ranked.
    fn rank_candidates(&mut self, room: Room<'_>, pass: &Pass<'_>) {
        let mut candidates = std::mem::take(&mut self.ahead).into_vec();
        candidates.retain_mut(|Reverse((rank, place))| {
            let Some(job) = self.queue[*place].filter(|job| fits(job, room)) else { return false };
            *rank = self.orders.backfill_rank(&job, *rank, pass.occasion());
            true
        });
        self.ahead = candidates.into();
        self.is_backfilling = true;
    }
}

fn fits(job: &Waiting, room: Room<'_>) -> bool {
    room(job.width).is_some_and(|longest| job.estimate <= longest)
}

impl Line for ChangingLine {
    fn push(&mut self, job: Waiting) {
        self.narrowest = Some(self.narrowest.map_or(job.width, |width| width.min(job.width)));
        self.queue.push(Some(job));
    }

    fn has_width_within(&self, free: u32) -> bool {
        self.narrowest.is_some_and(|width| width <= free)
    }

    fn open(&mut self, pass: &mut Pass<'_>) {
        pass.add_effort(self.queue.len() as u64);
        let mut ranked = std::mem::take(&mut self.ahead).into_vec();
        ranked.clear();
        for (place, job) in self.queue.iter().flatten().enumerate() {
            ranked.push(Reverse((self.orders.line_rank(job, pass.occasion()), place)));
        }
        self.ahead = ranked.into();
        self.is_backfilling = false;
    }

    fn next(&mut self) -> Option<Waiting> {
        let Reverse((_, place)) = self.ahead.pop()?;
        self.current = place;
        self.queue[place]
    }

    fn take(&mut self) {
        self.queue[self.current] = None;
    }

    fn take_candidate(&mut self, room: Room<'_>, pass: &Pass<'_>) -> Option<Waiting> {
        if !self.is_backfilling {
            self.rank_candidates(room, pass);
        }
        while !fits(&self.next()?, room) {}
        self.queue[self.current].take()
    }

    fn close(&mut self) {
        self.queue.retain(Option::is_some);
        self.narrowest = self.queue.iter().flatten().map(|job| job.width).min();
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.queue.iter().flatten());
    }

    fn clear(&mut self) {
        self.queue.clear();
        self.narrowest = None;
    }
}
