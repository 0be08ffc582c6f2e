//! The sums over one group of jobs, and the definition of each metric in terms of them.

use gridloom_base::Time;
use gridloom_jobs::Job;
use gridloom_schema::{Metric, MetricScope, Metrics};

use super::Period;
use super::users::UserMeans;

/// A shorter job counts as this long in its response ratio, which would otherwise have no bound.
const RESPONSE_FLOOR: Time = Time::from_secs(1);

/// Times are in milliseconds, and work is in units of a resource times milliseconds.
#[derive(Clone, Default)]
pub(super) struct Totals {
    pub work: u128,
    pub lost_work: u128,
    pub restarts: u32,
    pub users: UserMeans,
    waits: Vec<Time>,
    turnarounds: u128,
    response_ratios: f64,
    slowdowns: f64,
    /// The latest finish if no job had waited.
    ideal_finish: Time,
}

impl Totals {
    /// `time_run` is the length of all the job's attempts together.
    #[inline]
    pub fn add_job(&mut self, job: &Job, finish: Time, time_run: Time, slowdown: f64) {
        let turnaround = finish - job.submit;
        let wait = turnaround - time_run;
        self.waits.push(wait);
        self.turnarounds += turnaround.wide();
        self.response_ratios += 1.0 + ratio(wait, time_run.max(RESPONSE_FLOOR));
        self.slowdowns += slowdown;
        self.ideal_finish = self.ideal_finish.max(job.submit + time_run);
    }

    pub fn job_count(&self) -> u32 {
        self.waits.len() as u32
    }

    /// Without a period no job ran, and no metric has a value.
    pub fn metrics(mut self, capacity: u64, period: Option<Period>, can_fail: bool) -> Metrics {
        let mut listed = Vec::from_iter(Metric::with_scope(MetricScope::EveryRun));
        if can_fail {
            listed.extend(Metric::with_scope(MetricScope::WithOutages));
        }
        let mut metrics = Metrics::new();
        for metric in listed {
            metrics.insert(metric, period.and_then(|period| self.value(metric, capacity, period)));
        }
        metrics
    }

    fn value(&mut self, metric: Metric, capacity: u64, period: Period) -> Option<f64> {
        let count = self.waits.len() as f64;
        let makespan = period.last_finish - period.first_submit;
        match metric {
            Metric::Makespan => Some(makespan.secs()),
            Metric::Utilization => {
                let offered = makespan.wide() * u128::from(capacity);
                divide(self.work as f64, offered as f64)
            }
            Metric::Throughput => divide(count, makespan.secs()),
            Metric::MeanWait => {
                let waits: u128 = self.waits.iter().map(|wait| wait.wide()).sum();
                divide(waits as f64, 1000.0 * count)
            }
            Metric::MedianWait => self.wait_percentile(50),
            Metric::P95Wait => self.wait_percentile(95),
            Metric::MaxWait => self.waits.iter().max().map(|wait| wait.secs()),
            Metric::MeanTurnaround => divide(self.turnarounds as f64, 1000.0 * count),
            Metric::MeanResponseRatio => divide(self.response_ratios, count),
            Metric::MeanBoundedSlowdown => divide(self.slowdowns, count),
            Metric::CompetitiveRatio => {
                let without_waits = (self.ideal_finish - period.first_submit).millis() as f64;
                let without_gaps = self.work as f64 / capacity as f64;
                divide(makespan.millis() as f64, without_gaps.max(without_waits))
            }
            Metric::Restarts => Some(self.restarts.into()),
            Metric::LostWork => Some(self.lost_work as f64 / 1000.0),
            Metric::Goodput => divide((self.work - self.lost_work) as f64, self.work as f64),
            Metric::UserFairness => self.users.fairness(),
            Metric::WorstUserSlowdown => self.users.worst(),
            // These depend on settings as well, so the model that has those settings adds them.
            Metric::Owa
            | Metric::LowerBound
            | Metric::KilledWork
            | Metric::EnergyKwh
            | Metric::CarbonKg
            | Metric::EnergyCost => None,
        }
    }

    /// Finds a percentile by the nearest-rank method.
    fn wait_percentile(&mut self, percent: u64) -> Option<f64> {
        let rank = (self.waits.len() as u64 * percent).div_ceil(100) as usize;
        let (_, wait, _) = self.waits.select_nth_unstable(rank.checked_sub(1)?);
        Some(wait.secs())
    }
}

/// A job that ran for less than `bound` counts as that long.
#[inline]
pub fn bounded_slowdown(turnaround: Time, time_run: Time, bound: Time) -> f64 {
    ratio(turnaround, time_run.max(bound)).max(1.0)
}

#[inline]
fn ratio(numerator: Time, denominator: Time) -> f64 {
    numerator.millis() as f64 / denominator.millis() as f64
}

pub(super) fn divide(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}
