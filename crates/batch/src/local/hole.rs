//! The room that is left for backfilling beside the reservation of a blocked first in line.

use gridloom_base::Time;
use gridloom_schedule::story::Reason;

use crate::{Pass, Waiting};

/// A job fits if it is no wider than `free`, and either no longer than `length` or no wider than `extra`.
pub(crate) struct Hole {
    pub free: u32,
    /// The time from now until the shadow time.
    pub length: Time,
    /// The processors that the first in line will leave over at its shadow time.
    pub extra: u32,
}

impl Hole {
    /// Makes the reservation of `head`, and gives what is left beside it.
    #[inline]
    pub fn beside(head: &Waiting, pass: &mut Pass<'_>) -> Self {
        let reservation = pass.reserve(head);
        Self {
            free: pass.free(),
            length: reservation.shadow_time - pass.now(),
            extra: reservation.extra,
        }
    }

    /// The longest job of this width that fits, if any does.
    pub fn longest(&self, width: u32) -> Option<Time> {
        (width <= self.free).then_some(if width <= self.extra { Time::MAX } else { self.length })
    }

    pub fn admits(&self, job: &Waiting) -> bool {
        self.longest(job.width).is_some_and(|longest| job.estimate <= longest)
    }

    /// Starts a job that fits, which shrinks the hole.
    #[inline]
    pub fn fill(&mut self, job: Waiting, pass: &mut Pass<'_>) {
        self.free -= job.width;
        let reason = if job.estimate <= self.length {
            Reason::EndsBeforeShadow
        } else {
            self.extra -= job.width;
            Reason::UsesExtraProcessors
        };
        pass.start(job, reason);
    }
}
