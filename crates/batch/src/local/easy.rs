//! EASY backfilling (Lifka, "The ANL/IBM SP Scheduling System"), and its SJBF variant.

use gridloom_base::Time;

use super::backfill_queue::{BackfillQueue, Hole};
use super::{Pass, Queue};
use crate::job::Waiting;

#[derive(Clone, Copy)]
pub(crate) enum Candidates {
    ByArrival,
    ShortestFirst,
}

pub(crate) struct Easy {
    candidates: Candidates,
    queue: BackfillQueue,
    /// The only queued job, until another comes. Most start at once, and need no index.
    newcomer: Option<Waiting>,
}

impl Easy {
    pub fn new(candidates: Candidates) -> Self {
        Self { candidates, queue: BackfillQueue::default(), newcomer: None }
    }

    pub fn head(&self) -> Option<Waiting> {
        self.newcomer.or(self.queue.head())
    }

    /// The hole only shrinks during a pass, so taking the best job that fits, again and again,
    /// equals one walk through the candidates in order.
    fn backfill(&mut self, head: Waiting, pass: &mut Pass<'_>) {
        let mut hole = Hole::beside(&head, pass);
        while let Some(job) = match self.candidates {
            Candidates::ByArrival => self.queue.take_earliest(&hole),
            Candidates::ShortestFirst => self.queue.take_shortest(&hole),
        } {
            hole.admit(&job);
            pass.start(job);
        }
    }
}

/// The blocked head's shadow time, and the extra processors that it leaves then. `running` gives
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

impl Queue for Easy {
    fn push(&mut self, job: Waiting) {
        if self.head().is_none() {
            self.newcomer = Some(job);
        } else {
            if let Some(earlier) = self.newcomer.take() {
                self.queue.push(earlier);
            }
            self.queue.push(job);
        }
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        if let Some(job) = self.newcomer.take_if(|job| pass.fits(job)) {
            pass.start(job);
        }
        while let Some(head) = self.queue.head() {
            if !pass.fits(&head) {
                if self.queue.has_width_within(pass.free()) {
                    self.backfill(head, pass);
                }
                return;
            }
            self.queue.pop_head();
            pass.start(head);
        }
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.newcomer);
        self.queue.list(into);
    }
}
