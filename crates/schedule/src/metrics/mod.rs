//! Figures over the jobs that ran. Sums are exact integers wherever the definition allows.

mod totals;
mod unequal_speeds;
mod users;

use std::ops::Range;

use gridloom_base::{SiteId, Time};
use gridloom_jobs::{Job, Workload};
use gridloom_schema::{Metric, Metrics, USUAL_SLOWDOWN_BOUND};
pub use totals::bounded_slowdown;
use totals::{Totals, divide};
use users::UserSlowdowns;

use crate::{Attempt, Ending, Resource, Schedule};

/// From the first submit to the last finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first_submit: Time,
    pub last_finish: Time,
}

pub struct Measured {
    /// The period of all jobs, measured or not. There is none if no job ran.
    pub period: Option<Period>,
    pub grid: Metrics,
    /// Each site is measured over the grid's period.
    pub sites: Vec<GroupMetrics>,
}

#[derive(Clone)]
pub struct GroupMetrics {
    /// The number of the group's jobs that ran.
    pub jobs: u32,
    pub metrics: Metrics,
}

/// Measures all the jobs of a schedule, with use counted in processors.
pub fn measure(schedule: &Schedule) -> Measured {
    Scope::new(schedule, 0..schedule.jobs.len()).measure()
}

/// The first and last submits of the `measured` jobs. There is no such span if they are all the jobs.
pub fn measured_span(jobs: &[Job], measured: &Range<usize>) -> Option<Range<Time>> {
    if measured.len() == jobs.len() {
        return None;
    }
    Some(jobs[measured.start].submit..jobs[measured.end - 1].submit)
}

/// What metrics cover: some jobs of a schedule, and their use of one resource.
pub struct Scope<'a> {
    schedule: &'a Schedule,
    measured: Range<usize>,
    resource: Resource,
    slowdown_bound: Time,
    /// It says whose each job is. Without it, the metrics of fairness are undefined.
    records: Option<&'a Workload>,
    /// The period of the measured jobs.
    period: Option<Period>,
}

impl<'a> Scope<'a> {
    pub fn new(schedule: &'a Schedule, measured: Range<usize>) -> Self {
        let period = period(schedule, &measured);
        Self {
            schedule,
            measured,
            resource: Resource::Processors,
            slowdown_bound: USUAL_SLOWDOWN_BOUND.into(),
            records: None,
            period,
        }
    }

    /// Counts a job that ran for less than `bound` as that long, in its bounded slowdown.
    pub fn bounding_slowdown(self, bound: Time) -> Self {
        Self { slowdown_bound: bound, ..self }
    }

    /// Measures fairness too. The `records` are those of the schedule's jobs, in the same order.
    pub fn between_users_of(self, records: &'a Workload) -> Self {
        Self { records: Some(records), ..self }
    }

    /// Counts utilization and all other figures of work in `resource`, in place of processors.
    pub fn counting(self, resource: Resource) -> Self {
        Self { resource, ..self }
    }

    pub fn measure(&self) -> Measured {
        let Schedule { jobs, sizes, .. } = self.schedule;
        let whole = self.groups(1, |_| 0);
        let grid = whole[0].metrics.clone();
        let sites = if sizes.len() == 1 { whole } else { self.sites() };
        let measures_all = self.measured.len() == jobs.len();
        let period =
            if measures_all { self.period } else { period(self.schedule, &(0..jobs.len())) };
        Measured { period, grid, sites }
    }

    /// Measures `count` groups of attempts, each against the whole grid.
    pub fn groups(&self, count: usize, group_of: impl Fn(&Attempt) -> usize) -> Vec<GroupMetrics> {
        let capacities = vec![self.schedule.capacity(self.resource); count];
        let mut groups = self.measure_groups(&capacities, &group_of);
        self.bound_by_speeds(&mut groups, group_of);
        groups
    }

    /// The time over which use is measured: the measured span, or else from the first submit to the last finish.
    pub fn span(&self) -> Option<Range<Time>> {
        let whole = self.period.map(|period| period.first_submit..period.last_finish);
        measured_span(&self.schedule.jobs, &self.measured).or(whole)
    }

    fn sites(&self) -> Vec<GroupMetrics> {
        let capacity = |site| self.schedule.capacity_of(self.resource, SiteId::new(site));
        let capacities: Vec<u64> = (0..self.schedule.sizes.len()).map(capacity).collect();
        self.measure_groups(&capacities, |attempt| attempt.site.index())
    }

    /// What went to the measured jobs that were then killed, in units times seconds.
    pub fn killed_work(&self) -> f64 {
        let mut work = 0;
        for attempt in &self.schedule.attempts {
            if attempt.ending == Ending::Killed && self.measured.contains(&attempt.job.index()) {
                work += self.schedule.used(self.resource, attempt.job, attempt.length());
            }
        }
        work as f64 / 1000.0
    }

    fn measure_groups(
        &self,
        capacities: &[u64],
        group_of: impl Fn(&Attempt) -> usize,
    ) -> Vec<GroupMetrics> {
        let mut totals = vec![Totals::default(); capacities.len()];
        let mut users = self.records.and_then(UserSlowdowns::of);
        for attempt in &self.schedule.attempts {
            if attempt.is_last() && self.measured.contains(&attempt.job.index()) {
                self.add_job(&mut totals, users.as_mut(), &group_of, attempt);
            }
        }
        for (group, mean) in users.iter().flat_map(UserSlowdowns::means) {
            totals[group].users.add(mean);
        }
        let can_fail = self.schedule.setbacks.is_some();
        let mut groups = Vec::new();
        for (totals, &capacity) in totals.into_iter().zip(capacities) {
            let jobs = totals.job_count();
            groups.push(GroupMetrics {
                jobs,
                metrics: totals.metrics(capacity, self.period, can_fail),
            });
        }
        if let Some(span) = measured_span(&self.schedule.jobs, &self.measured) {
            self.measure_rates_within(&span, &mut groups, capacities, group_of);
        }
        groups
    }

    /// A job counts in the group of its `last` attempt, and each attempt's work in that attempt's group.
    #[inline]
    fn add_job(
        &self,
        totals: &mut [Totals],
        users: Option<&mut UserSlowdowns<'_>>,
        group_of: impl Fn(&Attempt) -> usize,
        last: &Attempt,
    ) {
        let used = |length| self.schedule.used(self.resource, last.job, length);
        let mut time_run = Time::ZERO;
        for (attempt, saved) in self.schedule.before(last).chain([(last, last.length())]) {
            let kept = if last.ending == Ending::Failed { Time::ZERO } else { saved };
            let group = &mut totals[group_of(attempt)];
            group.work += used(attempt.length());
            group.lost_work += used(attempt.length() - kept);
            group.restarts += u32::from(!attempt.is_last());
            time_run += attempt.length();
        }
        let job = self.schedule.job(last.job);
        let group = group_of(last);
        let slowdown = bounded_slowdown(last.finish - job.submit, time_run, self.slowdown_bound);
        totals[group].add_job(job, last.finish, time_run, slowdown);
        if let Some(users) = users {
            users.add_job(last.job.index(), group, slowdown);
        }
    }

    /// Within a measured span, utilization and throughput count all that happens then, to any job.
    fn measure_rates_within(
        &self,
        span: &Range<Time>,
        groups: &mut [GroupMetrics],
        capacities: &[u64],
        group_of: impl Fn(&Attempt) -> usize,
    ) {
        let mut work = vec![0; groups.len()];
        let mut finishes = vec![0_u32; groups.len()];
        for attempt in &self.schedule.attempts {
            let group = group_of(attempt);
            work[group] +=
                self.schedule.used(self.resource, attempt.job, attempt.length_within(span));
            finishes[group] += u32::from(attempt.is_last() && span.contains(&attempt.finish));
        }
        let length = span.end - span.start;
        for (index, group) in groups.iter_mut().enumerate() {
            let offered = length.wide() * u128::from(capacities[index]);
            group.metrics.insert(Metric::Utilization, divide(work[index] as f64, offered as f64));
            group.metrics.insert(Metric::Throughput, divide(finishes[index].into(), length.secs()));
        }
    }
}

fn period(schedule: &Schedule, measured: &Range<usize>) -> Option<Period> {
    let mut first_job = usize::MAX;
    let mut last_finish = Time::MIN;
    for attempt in &schedule.attempts {
        if measured.contains(&attempt.job.index()) {
            first_job = first_job.min(attempt.job.index());
            last_finish = last_finish.max(attempt.finish);
        }
    }
    Some(Period { first_submit: schedule.jobs.get(first_job)?.submit, last_finish })
}
