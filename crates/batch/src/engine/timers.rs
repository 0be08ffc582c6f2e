//! The times at which policies have asked to be woken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::{SiteId, Time};

/// A policy that is woken this often on an idle grid, and starts nothing, is taken never to.
const MOST_IDLE_ROUNDS: u32 = 1_000_000;

#[derive(Default)]
pub(super) struct Timers {
    pending: BinaryHeap<Reverse<(Time, SiteId)>>,
    /// The rounds in which the grid has been idle since its last start.
    idle_rounds: u32,
    /// The number of starts that had been made when those rounds began.
    starts_then: usize,
}

impl Timers {
    pub fn set(&mut self, time: Time, site: SiteId) {
        self.pending.push(Reverse((time, site)));
    }

    /// It is `Time::MAX` if no timer is set.
    #[inline]
    pub fn next(&self) -> Time {
        self.pending.peek().map_or(Time::MAX, |&Reverse((time, _))| time)
    }

    #[inline]
    pub fn pop_due(&mut self, now: Time) -> Option<SiteId> {
        if self.next() != now {
            return None;
        }
        self.pending.pop().map(|Reverse((_, site))| site)
    }

    /// Counts a round in which nothing runs, after `starts` in all, and says whether to wait for another.
    pub fn count_idle_round(&mut self, starts: usize) -> bool {
        if starts != self.starts_then {
            self.starts_then = starts;
            self.idle_rounds = 0;
        }
        self.idle_rounds += 1;
        self.idle_rounds <= MOST_IDLE_ROUNDS
    }
}
