//! Figures over the jobs that ran. Sums are exact integers wherever the definition allows.

use gridloom_base::{Time, Work};
use gridloom_schema::{Metric, Metrics};

use crate::{Attempt, Ending, Job, Schedule};

const RESPONSE_FLOOR: Time = Time::from_secs(1);
const SLOWDOWN_FLOOR: Time = Time::from_secs(10);

pub struct Measured {
    /// The first submit and the last finish, if any job ran.
    pub period: Option<(Time, Time)>,
    pub grid: Metrics,
    /// Each site's number of jobs and its metrics, over the grid's period.
    pub sites: Vec<(u32, Metrics)>,
}

pub fn measure(jobs: &[Job], sizes: &[u32], schedule: &Schedule) -> Measured {
    let runs = || schedule.attempts.iter().map(|attempt| (&jobs[attempt.job.index()], attempt));
    let first_submit = runs().map(|(job, _)| job.submit).min();
    let period = first_submit.zip(runs().map(|(_, attempt)| attempt.finish).max());
    let by_group = |sizes: &[u32], group_of: fn(&Attempt) -> usize| {
        measure_groups(jobs, sizes, schedule, period, group_of)
    };
    let whole = by_group(&[sizes.iter().sum()], |_| 0);
    let grid = whole[0].1.clone();
    Measured {
        period,
        grid,
        sites: if sizes.len() == 1 {
            whole
        } else {
            by_group(sizes, |attempt| attempt.site.index())
        },
    }
}

/// Each group's number of jobs and its metrics. `sizes` has the processors that each is measured against.
pub fn measure_groups(
    jobs: &[Job],
    sizes: &[u32],
    schedule: &Schedule,
    period: Option<(Time, Time)>,
    group_of: impl Fn(&Attempt) -> usize,
) -> Vec<(u32, Metrics)> {
    let mut groups = vec![Totals::default(); sizes.len()];
    for last in schedule.attempts.iter().filter(|attempt| attempt.is_last()) {
        add(&mut groups, &group_of, &jobs[last.job.index()], last, schedule);
    }
    groups
        .into_iter()
        .zip(sizes)
        .map(|(totals, &size)| (totals.waits.len() as u32, totals.metrics(size, period, schedule)))
        .collect()
}

/// A job counts where it ended, and its work where that was done.
fn add(
    groups: &mut [Totals],
    group_of: impl Fn(&Attempt) -> usize,
    job: &Job,
    last: &Attempt,
    schedule: &Schedule,
) {
    let mut time_run = Time::ZERO;
    for (attempt, saved) in schedule.before(last).chain([(last, last.length())]) {
        let (totals, kept) = (
            &mut groups[group_of(attempt)],
            if last.ending == Ending::Failed { Time::ZERO } else { saved },
        );
        totals.work += attempt.length().on(job.width);
        totals.lost_work += (attempt.length() - kept).on(job.width);
        totals.restarts += u32::from(!attempt.is_last());
        time_run += attempt.length();
    }
    groups[group_of(last)].add(job, last.finish, time_run);
}

#[derive(Clone, Default)]
struct Totals {
    waits: Vec<Time>,
    turnarounds: u128,
    work: Work,
    lost_work: Work,
    restarts: u32,
    response_ratios: f64,
    slowdowns: f64,
    /// The latest finish if no job had waited.
    ideal_finish: Time,
}

impl Totals {
    fn add(&mut self, job: &Job, finish: Time, length: Time) {
        let turnaround = finish - job.submit;
        let wait = turnaround - length;
        let over = |a: Time, b: Time| a.millis() as f64 / b.millis() as f64;
        self.waits.push(wait);
        self.turnarounds += turnaround.wide();

        self.response_ratios += 1.0 + over(wait, length.max(RESPONSE_FLOOR));
        self.slowdowns += over(turnaround, length.max(SLOWDOWN_FLOOR)).max(1.0);
        self.ideal_finish = self.ideal_finish.max(job.submit + length);
    }

    fn metrics(
        mut self,
        processors: u32,
        period: Option<(Time, Time)>,
        schedule: &Schedule,
    ) -> Metrics {
        let count = self.waits.len() as f64;
        let mut value = |metric| {
            let (first_submit, last_finish) = period?;
            let makespan = last_finish - first_submit;
            match metric {
                Metric::Makespan => Some(makespan.secs()),
                Metric::Utilization => divide(self.work as f64, makespan.on(processors) as f64),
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
                    let longest = (self.ideal_finish - first_submit).millis() as f64;
                    let bound = (self.work as f64 / f64::from(processors)).max(longest);
                    divide(makespan.millis() as f64, bound)
                }
                Metric::Restarts => Some(self.restarts.into()),
                Metric::LostWork => Some(self.lost_work as f64 / 1000.0),
                Metric::Goodput => divide((self.work - self.lost_work) as f64, self.work as f64),
                Metric::Owa | Metric::LowerBound | Metric::KilledWork => None,
            }
        };
        let of_outages = Metric::OF_OUTAGES.iter().filter(|_| schedule.setbacks.is_some());
        Metric::COMMON.iter().chain(of_outages).map(|&metric| (metric, value(metric))).collect()
    }

    /// By nearest rank.
    fn wait_percentile(&mut self, percent: u64) -> Option<f64> {
        let rank = (self.waits.len() as u64 * percent).div_ceil(100) as usize;
        Some(self.waits.select_nth_unstable(rank.checked_sub(1)?).1.secs())
    }
}

fn divide(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}
