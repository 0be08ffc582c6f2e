//! What a broker reads of a site's tentative schedule.

use gridloom_base::{Time, Work};

use super::Arrival;
use super::delays::Delays;
use crate::Waiting;
use crate::site::Site;

/// The part of a plan that a broker reads. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Reads {
    NewStart,
    LastFinish,
    Sums,
    WeightedSums,
}

/// Sums over the jobs that the site holds and the new one, in milliseconds. No real log comes near
/// 2^128; saturating keeps an absurd one from wrapping round.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub last_finish: Time,
    pub new_start: Time,
    /// These two are right only from `Reads::Sums` on.
    pub waits: u128,
    pub turnarounds: u128,
    /// The weighted sums count each job by its work. They are right only under `Reads::WeightedSums`.
    pub weighted_completions: u128,
    pub weighted_waits: u128,
}

/// Adds a time to a sum, weighted by this much work.
#[inline]
pub(super) fn weigh(sum: u128, work: Work, millis: u128) -> u128 {
    sum.saturating_add(work.saturating_mul(millis))
}

impl Plan {
    /// Only the sums need a look at each job.
    pub fn of_running_jobs(arrival: &Arrival<'_>, site: &Site, reads: Reads) -> Self {
        if reads < Reads::Sums {
            let last_end = site.machine.last_planned_end();
            let last_finish = last_end.map_or(Time::ZERO, |end| end.max(arrival.now));
            return Self { last_finish, ..Self::default() };
        }
        let running = site.machine.running();
        running.fold(Self::default(), |plan, job| plan.with(arrival, job.as_waiting(), job.start))
    }

    /// Adds a job that starts at `start`.
    pub fn with(mut self, arrival: &Arrival<'_>, job: Waiting, start: Time) -> Self {
        let submit = arrival.jobs[job.job.index()].submit;
        let finish = (start + job.estimate).max(arrival.now);
        let wait = (start - submit).wide();
        self.last_finish = self.last_finish.max(finish);
        self.waits += wait;
        self.turnarounds += (finish - submit).wide();
        self.weighted_completions =
            weigh(self.weighted_completions, job.work(), (finish - arrival.now).wide());
        self.weighted_waits = weigh(self.weighted_waits, job.work(), wait);
        self
    }

    /// Turns a plan in which every queued job starts at once into the real one.
    pub fn delayed(self, delays: Delays) -> Self {
        let weighted = delays.weighted.unwrap_or(0);
        Self {
            last_finish: self.last_finish.max(delays.last_finish),
            new_start: delays.new_start,
            waits: self.waits + delays.sum,
            turnarounds: self.turnarounds + delays.sum,
            weighted_completions: self.weighted_completions.saturating_add(weighted),
            weighted_waits: self.weighted_waits.saturating_add(weighted),
        }
    }
}
