//! The totals by which a broker compares the tentative schedules of sites.

use gridloom_base::Time;

use crate::Waiting;

/// How much later than now the queued jobs start, in milliseconds.
#[derive(Clone, Copy)]
pub(super) struct Delays {
    /// The latest planned end of a queued job.
    pub last_finish: Time,
    /// When the job that the broker is placing would start.
    pub new_start: Time,
    /// The sum of the delays.
    pub sum: u128,
    /// The sum of each delay times its job's work. It is costly, and so left out unless the broker reads it.
    pub weighted: Option<u128>,
}

impl Delays {
    /// The totals of an empty queue.
    pub fn none(is_weighted: bool) -> Self {
        Self {
            last_finish: Time::ZERO,
            new_start: Time::ZERO,
            sum: 0,
            weighted: is_weighted.then_some(0),
        }
    }

    /// Counts a job that is planned to start at `start`.
    #[inline]
    pub fn add(&mut self, job: &Waiting, start: Time, now: Time) {
        let delay = (start - now).wide();
        self.last_finish = self.last_finish.max(start + job.estimate);
        self.sum += delay;
        if let Some(weighted) = &mut self.weighted {
            *weighted = weighted.saturating_add(job.work().saturating_mul(delay));
        }
    }
}
