//! EASY backfilling (Lifka, "The ANL/IBM SP Scheduling System"), and its SJBF variant.

use gridloom_base::Time;
use gridloom_schedule::story::{Obstacle, Reason};

use super::backfill_queue::BackfillQueue;
use super::hole::Hole;
use crate::{Pass, Policy, Waiting};

/// The order in which jobs are tried for backfilling.
#[derive(Clone, Copy)]
pub(crate) enum Candidates {
    ByArrival,
    ShortestFirst,
}

pub(super) struct Easy {
    candidates: Candidates,
    queue: BackfillQueue,
    /// A job that is queued alone is kept here, as most start at once and need no index.
    sole_job: Option<Waiting>,
}

impl Easy {
    pub fn new(candidates: Candidates) -> Self {
        Self { candidates, queue: BackfillQueue::default(), sole_job: None }
    }

    fn head(&self) -> Option<Waiting> {
        self.sole_job.or(self.queue.head())
    }

    #[inline]
    fn pop_head(&mut self) {
        if self.sole_job.take().is_none() {
            self.queue.pop_head();
        }
    }

    /// The hole only shrinks during a pass, so taking the best job that fits, again and again,
    /// equals one walk through the candidates in order.
    fn backfill(&mut self, head: Waiting, pass: &mut Pass<'_>) {
        let mut hole = Hole::beside(&head, pass);
        while let Some(job) = self.take_candidate(&hole) {
            hole.fill(job, pass);
        }
    }

    #[inline]
    fn take_candidate(&mut self, hole: &Hole) -> Option<Waiting> {
        match self.candidates {
            Candidates::ByArrival => self.queue.take_earliest(hole),
            Candidates::ShortestFirst => self.queue.take_shortest(hole),
        }
    }
}

/// Gives a blocked head's shadow time, and the extra processors that it leaves then. `running` has
/// each job's planned end and width, earliest first.
pub(crate) fn reserve(
    head_width: u32,
    now: Time,
    mut free: u32,
    running: impl Iterator<Item = (Time, u32)>,
) -> (Time, u32) {
    let mut shadow_time = now;
    for (planned_end, width) in running {
        if free >= head_width && planned_end > shadow_time {
            break;
        }
        shadow_time = shadow_time.max(planned_end);
        free += width;
    }
    (shadow_time, free - head_width)
}

impl Policy for Easy {
    fn push(&mut self, job: Waiting) {
        if self.head().is_none() {
            self.sole_job = Some(job);
            return;
        }
        if let Some(earlier) = self.sole_job.take() {
            self.queue.push(earlier);
        }
        self.queue.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(head) = self.head() {
            if !pass.fits(&head) {
                // In most passes no job is narrow enough, and then the reservation is not worth its cost.
                if self.queue.has_width_within(pass.free()) || pass.is_observed() {
                    self.backfill(head, pass);
                }
                return;
            }
            self.pop_head();
            pass.start(head, Reason::FirstInLine);
        }
    }

    fn first_in_line(&mut self, _: &mut Pass<'_>, takes_it: bool) -> Option<Waiting> {
        let head = self.head()?;
        if takes_it {
            self.pop_head();
        }
        Some(head)
    }

    fn obstacle(&self, _: &Waiting) -> Option<Obstacle> {
        Some(Obstacle::ShadowTime)
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.sole_job);
        self.queue.list(into);
    }

    fn clear(&mut self) {
        *self = Self::new(self.candidates);
    }
}
