//! Figures over the jobs that ran. Sums are exact integers wherever the definition allows.

use std::ops::Range;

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
    Scope::new(jobs, schedule, 0..jobs.len()).measure(sizes)
}

/// The jobs of a schedule that metrics cover.
pub struct Scope<'a> {
    jobs: &'a [Job],
    schedule: &'a Schedule,
    counted: Range<usize>,
    /// Their first submit and last finish, if any ran.
    period: Option<(Time, Time)>,
}

impl<'a> Scope<'a> {
    pub fn new(jobs: &'a [Job], schedule: &'a Schedule, counted: Range<usize>) -> Self {
        Self { period: period(jobs, schedule, &counted), jobs, schedule, counted }
    }

    fn window(&self) -> Option<Range<Time>> {
        measured_span(self.jobs, &self.counted)
    }

    pub fn measure(&self, sizes: &[u32]) -> Measured {
        let whole = self.groups(&[sizes.iter().sum()], |_| 0);
        Measured {
            period: if self.window().is_some() {
                period(self.jobs, self.schedule, &(0..self.jobs.len()))
            } else {
                self.period
            },
            grid: whole[0].1.clone(),
            sites: if sizes.len() == 1 {
                whole
            } else {
                self.groups(sizes, |attempt| attempt.site.index())
            },
        }
    }

    /// Each group's number of jobs and its metrics. `sizes` has the processors that each is measured against.
    pub fn groups(
        &self,
        sizes: &[u32],
        group_of: impl Fn(&Attempt) -> usize,
    ) -> Vec<(u32, Metrics)> {
        let (mut groups, attempts) =
            (vec![Totals::default(); sizes.len()], &self.schedule.attempts);
        for last in attempts
            .iter()
            .filter(|attempt| attempt.is_last() && self.counted.contains(&attempt.job.index()))
        {
            add(&mut groups, &group_of, &self.jobs[last.job.index()], last, self.schedule);
        }
        let mut measured: Vec<_> = groups
            .into_iter()
            .zip(sizes)
            .map(|(totals, &size)| {
                (totals.waits.len() as u32, totals.metrics(size, self.period, self.schedule))
            })
            .collect();
        // Within a window, rates count all that happens then, to any job.
        if let Some(window) = self.window() {
            let mut done = vec![(0, 0_u32); sizes.len()];
            for attempt in attempts {
                let (work, finishes) = &mut done[group_of(attempt)];
                *work += attempt.length_within(&window).on(self.jobs[attempt.job.index()].width);
                *finishes += u32::from(attempt.is_last() && window.contains(&attempt.finish));
            }
            let length = window.end - window.start;
            for ((_, metrics), ((work, finishes), &size)) in
                measured.iter_mut().zip(done.into_iter().zip(sizes))
            {
                metrics.extend([
                    (Metric::Utilization, divide(work as f64, length.on(size) as f64)),
                    (Metric::Throughput, divide(finishes.into(), length.secs())),
                ]);
            }
        }
        measured
    }
}

/// The first and last submits of the `counted` jobs, unless they are all the jobs.
pub(crate) fn measured_span(jobs: &[Job], counted: &Range<usize>) -> Option<Range<Time>> {
    (counted.len() < jobs.len()).then(|| jobs[counted.start].submit..jobs[counted.end - 1].submit)
}

fn period(jobs: &[Job], schedule: &Schedule, counted: &Range<usize>) -> Option<(Time, Time)> {
    let runs = schedule.attempts.iter().filter(|attempt| counted.contains(&attempt.job.index()));
    let (first, last) = runs
        .map(|attempt| (attempt.job, attempt.finish))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some((jobs[first.index()].submit, last))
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
        self.slowdowns += bounded_slowdown(turnaround, length);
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

/// Of one job, which ran for `length`.
pub fn bounded_slowdown(turnaround: Time, length: Time) -> f64 {
    (turnaround.millis() as f64 / length.max(SLOWDOWN_FLOOR).millis() as f64).max(1.0)
}

fn divide(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}
