//! Figures of a set of jobs, in each repeat.

use gridloom_formats::Trace;
use gridloom_schema::Metric;
use gridloom_schema::report::Spread;
use gridloom_schema::scenario::Grouping;

use super::repeats::{JobFigures, Repeat};
use super::variant::Variant;
use crate::models::grid::JobGroups;
use crate::statistics::mean;

/// What the waits are split by.
pub const GROUPINGS: [Grouping; 5] =
    [Grouping::Partition, Grouping::Account, Grouping::User, Grouping::Qos, Grouping::Width];

/// The jobs whose starts the replay decides, and that started in every one of the `repeats`.
pub(super) fn always_started(variant: &Variant, repeats: &[Repeat]) -> Vec<usize> {
    let always_starts = |job: usize| repeats.iter().all(|repeat| repeat.jobs[job].is_some());
    (0..variant.jobs.len()).filter(|&job| variant.decides(job) && always_starts(job)).collect()
}

fn values(repeat: &Repeat, jobs: &[usize], value: fn(JobFigures) -> f32) -> Vec<f64> {
    jobs.iter().filter_map(|&job| repeat.jobs[job]).map(|figures| value(figures).into()).collect()
}

/// The mean wait of the `jobs` in each repeat. There is at least one job.
pub(super) fn mean_waits(repeats: &[Repeat], jobs: &[usize]) -> Vec<f64> {
    repeats.iter().map(|repeat| mean(&values(repeat, jobs, |job| job.wait))).collect()
}

/// The main metrics, each with its value in each repeat. Utilization is that of all jobs.
pub(super) fn main_metrics(repeats: &[Repeat], jobs: &[usize]) -> Vec<(Metric, Vec<f64>)> {
    if jobs.is_empty() {
        return Vec::new();
    }
    let mut metrics: Vec<(Metric, Vec<f64>)> = Vec::new();
    for repeat in repeats {
        for (place, (metric, value)) in metrics_of(repeat, jobs).into_iter().enumerate() {
            match metrics.get_mut(place) {
                Some((_, values)) => values.push(value),
                None => metrics.push((metric, vec![value])),
            }
        }
    }
    metrics
}

fn metrics_of(repeat: &Repeat, jobs: &[usize]) -> [(Metric, f64); 6] {
    let mut waits = values(repeat, jobs, |job| job.wait);
    waits.sort_unstable_by(f64::total_cmp);
    let nearest_rank = |percent: usize| waits[(waits.len() * percent).div_ceil(100) - 1];
    [
        (Metric::MeanWait, mean(&waits)),
        (Metric::MedianWait, nearest_rank(50)),
        (Metric::P95Wait, nearest_rank(95)),
        (Metric::MaxWait, nearest_rank(100)),
        (Metric::MeanBoundedSlowdown, mean(&values(repeat, jobs, |job| job.slowdown))),
        (Metric::Utilization, repeat.utilization.unwrap_or(0.0)),
    ]
}

pub(super) fn spread(values: &[f64]) -> Spread {
    Spread {
        mean: mean(values),
        least: values.iter().copied().fold(f64::INFINITY, f64::min),
        most: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
    }
}

/// Sorts the `jobs` into named groups, none of them empty. Widths are in their order, and others go by size.
pub(super) fn grouped(by: Grouping, trace: &Trace, jobs: &[usize]) -> Vec<(String, Vec<usize>)> {
    let JobGroups { groups, group_of, are_ordered } = JobGroups::new(by, trace);
    let mut members: Vec<(String, Vec<usize>)> =
        groups.into_iter().map(|group| (group.name, Vec::new())).collect();
    for &job in jobs {
        members[group_of(job)].1.push(job);
    }
    members.retain(|(_, jobs)| !jobs.is_empty());
    if !are_ordered {
        members.sort_by_key(|(_, jobs)| std::cmp::Reverse(jobs.len()));
    }
    members
}
