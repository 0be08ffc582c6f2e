//! The competitive ratio on sites whose speeds differ.

use gridloom_base::{SiteId, Speed};
use gridloom_schema::Metric;

use super::totals::divide;
use super::{GroupMetrics, Scope};
use crate::Attempt;

/// The two parts of a lower bound on the makespan. Times are in milliseconds.
#[derive(Clone, Copy, Default)]
struct Bound {
    /// The work of the jobs at a speed of 1.
    work: f64,
    /// The makespan if no job had waited, and each had run on the fastest site that is wide enough.
    without_waits: f64,
}

impl Scope<'_> {
    /// A job's time at its own site bounds nothing if another site is faster, so these groups get a bound that holds.
    pub(super) fn bound_by_speeds(
        &self,
        groups: &mut [GroupMetrics],
        group_of: impl Fn(&Attempt) -> usize,
    ) {
        let schedule = self.schedule;
        let are_equal = schedule.speeds.array_windows().all(|[a, b]| a == b);
        let Some(period) = self.period.filter(|_| !are_equal) else { return };
        let mut fastest_first: Vec<(Speed, u32)> =
            schedule.speeds.iter().copied().zip(schedule.sizes.iter().copied()).collect();
        fastest_first.sort_unstable_by(|a, b| b.cmp(a));
        let logged_millis = |attempt: &Attempt| {
            attempt.length().millis() as f64 * schedule.speed(attempt.site).factor()
        };

        let mut bounds = vec![Bound::default(); groups.len()];
        for last in schedule.attempts.iter().filter(|attempt| attempt.is_last()) {
            if !self.measured.contains(&last.job.index()) {
                continue;
            }
            let job = schedule.job(last.job);
            let earlier: f64 = schedule.before(last).map(|(one, _)| logged_millis(one)).sum();
            let length = earlier + logged_millis(last);
            let fastest = fastest_first.iter().find(|&&(_, size)| size >= job.width);
            let least_length = length / fastest.map_or(1.0, |(speed, _)| speed.factor());
            let submit = (job.submit - period.first_submit).millis() as f64;
            let bound = &mut bounds[group_of(last)];
            bound.work += length * schedule.demand(self.resource, last.job) as f64;
            bound.without_waits = bound.without_waits.max(submit + least_length);
        }

        let power_of = |site: SiteId| {
            schedule.capacity_of(self.resource, site) as f64 * schedule.speed(site).factor()
        };
        let power: f64 = (0..schedule.sizes.len()).map(SiteId::new).map(power_of).sum();
        let makespan = (period.last_finish - period.first_submit).millis() as f64;
        for (group, bound) in groups.iter_mut().zip(bounds) {
            let ratio = divide(makespan, (bound.work / power).max(bound.without_waits));
            group.metrics.insert(Metric::CompetitiveRatio, ratio);
        }
    }
}
