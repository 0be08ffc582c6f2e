//! Lays tables of carbon intensities and prices on the clock of a workload.

use gridloom_base::Time;
use gridloom_base::calendar::SECONDS_IN_A_DAY;
use gridloom_formats::{ClockKind, Trace};
use gridloom_jobs::Job;
use gridloom_schedule::energy::{Meter, Shift};
use gridloom_schema::scenario::{Energy, Rate, RateClock};

/// Changes of the clocks are followed for this long after the last submit.
const HORIZON: Time = Time::from_secs(10 * 365 * SECONDS_IN_A_DAY as i64);

/// A workload's times as dates. `jobs` are those of the `trace` as the engine gets them.
pub(crate) struct Dates<'a> {
    trace: &'a Trace,
    first_submit: Time,
    last_submit: Time,
    /// How far the trace's clock is ahead of the run's. It is 0 unless the run is offline.
    lead: Time,
}

impl<'a> Dates<'a> {
    pub fn new(trace: &'a Trace, jobs: &[Job]) -> Self {
        let first_submit = jobs.first().map_or(Time::ZERO, |job| job.submit);
        let last_submit = jobs.last().map_or(Time::ZERO, |job| job.submit);
        let first_logged = trace.workload.jobs.first().map_or(Time::ZERO, |job| job.submit);
        Self { trace, first_submit, last_submit, lead: first_logged - first_submit }
    }

    pub fn meter(&self, energy: &Energy) -> Meter {
        Meter::new(energy, |rate| {
            let mut shifts = self.shifts(rate.clock());
            let moved = self.days_moved(rate);
            for shift in &mut shifts {
                shift.lead += Time::from_secs_f64(moved * SECONDS_IN_A_DAY);
            }
            shifts
        })
    }

    /// Whether a table has dates, but none on which a job is submitted.
    pub fn are_missed_by(&self, rate: &Rate) -> bool {
        self.days_moved(rate) != 0.0
    }

    /// Whether the table's times are in UTC, while the log's are of a zone that is not known.
    pub fn lack_a_zone_for(&self, rate: &Rate) -> bool {
        let is_local =
            self.trace.clock.as_ref().is_some_and(|clock| clock.kind == ClockKind::Local);
        is_local && rate.clock() == RateClock::Utc
    }

    /// A table that misses the workload's dates is moved by whole days, so that it begins on the first submit's day.
    fn days_moved(&self, rate: &Rate) -> f64 {
        if matches!(rate.clock(), RateClock::Elapsed | RateClock::Daily) {
            return 0.0;
        }
        let lead = self.shifts(rate.clock())[0].lead;
        let day_of = |seconds: f64| (seconds / SECONDS_IN_A_DAY).floor();
        let first_day = day_of((self.first_submit + lead).secs());
        let last_day = day_of((self.last_submit + lead).secs());
        let steps = rate.steps();
        let table_start = day_of(steps[0].seconds);
        let table_end = day_of(steps[steps.len() - 1].seconds);
        if table_start <= last_day && first_day <= table_end {
            0.0
        } else {
            table_start - first_day
        }
    }

    /// On a clock without dates, time 0 is a midnight.
    fn shifts(&self, of_table: RateClock) -> Vec<Shift> {
        let always = |lead| vec![Shift { from: Time::MIN, lead }];
        match (of_table, &self.trace.clock) {
            (RateClock::Elapsed, _) => always(Time::ZERO - self.first_submit),
            (_, None) => always(self.lead),
            (RateClock::Utc, Some(clock)) => always(self.lead + Time::from_secs(clock.start)),
            (RateClock::Daily | RateClock::Local, Some(clock)) => {
                let from = self.first_submit + self.lead;
                let calendar = clock.calendar(from, self.last_submit + self.lead + HORIZON);
                let shift = |&(from, lead): &(f64, f64)| Shift {
                    from: Time::from_secs_f64(from) - self.lead,
                    lead: Time::from_secs_f64(lead) + self.lead,
                };
                calendar.shifts.iter().map(shift).collect()
            }
        }
    }
}
