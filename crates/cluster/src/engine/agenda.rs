//! The things that are known to happen later.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::{JobId, Time};

use super::RunIndex;

/// Events at one time happen in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    End(RunIndex),
    Cancel(JobId),
    /// A held job may have become eligible.
    Review(JobId),
    GivenStart(JobId),
    /// A reservation begins or ends. That does not call the main loop, so jobs wait for a timer.
    ReservationEdge,
}

#[derive(Clone, Default)]
pub(super) struct Agenda(BinaryHeap<Reverse<(Time, Event)>>);

impl Agenda {
    pub fn add(&mut self, time: Time, event: Event) {
        self.0.push(Reverse((time, event)));
    }

    pub fn next_time(&self) -> Option<Time> {
        self.0.peek().map(|&Reverse((time, _))| time)
    }

    pub fn take_due(&mut self, now: Time) -> Option<Event> {
        if self.next_time()? > now {
            return None;
        }
        self.0.pop().map(|Reverse((_, event))| event)
    }
}
