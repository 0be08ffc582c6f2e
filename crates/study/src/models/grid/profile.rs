//! A workload's distributions.

use gridloom_base::Time;
use gridloom_base::calendar::WEEKDAYS;
use gridloom_jobs::{Job, Record};
use gridloom_schedule::Schedule;
use gridloom_schema::report::Histogram;

use super::PreparedWorkload;
use super::grouping::{width_class, width_class_name};

/// Each bin of times has its longest time in seconds, and a name.
const TIME_BINS: [(i64, &str); 9] = [
    (0, "0"),
    (10, "10 s"),
    (60, "1 min"),
    (600, "10 min"),
    (3_600, "1 h"),
    (21_600, "6 h"),
    (86_400, "1 d"),
    (604_800, "7 d"),
    (i64::MAX, "more"),
];

/// A histogram that would count no job is left out.
pub(super) fn histograms(workload: &PreparedWorkload, schedule: &Schedule) -> Vec<Histogram> {
    let records = workload.records();
    let mut all = vec![waits(workload, schedule), widths(&records.jobs), run_times(&records.jobs)];
    all.push(accuracy(records.records()));
    all.extend(arrivals(workload));
    all.retain(|histogram| !histogram.series.is_empty());
    all
}

fn empty(key: &str, title: &str, bins: Vec<String>) -> Histogram {
    Histogram { key: key.into(), title: title.into(), bins, series: Vec::new() }
}

/// Adds a series from each job's bin, unless it has no jobs.
fn with_series(
    mut histogram: Histogram,
    name: &str,
    bins: impl Iterator<Item = usize>,
) -> Histogram {
    let mut counts = vec![0; histogram.bins.len()];
    for bin in bins {
        counts[bin] += 1;
    }
    if counts.iter().any(|&count| count > 0) {
        histogram.series.push((name.into(), counts));
    }
    histogram
}

fn time_bin(time: Time) -> usize {
    TIME_BINS.partition_point(|&(longest, _)| longest.saturating_mul(1000) < time.millis())
}

fn time_bin_names() -> Vec<String> {
    TIME_BINS.map(|(_, name)| name.into()).into()
}

fn waits(workload: &PreparedWorkload, schedule: &Schedule) -> Histogram {
    let measured = &workload.selection.measured;
    let last_attempts = schedule.attempts.iter().filter(|attempt| attempt.is_last());
    let simulated = last_attempts
        .filter(|attempt| measured.contains(&attempt.job.index()))
        .map(|attempt| schedule.wait(attempt));
    let recorded = measured.clone().filter_map(|job| workload.records().recorded_wait(job));
    let histogram = empty("wait", "Wait, up to", time_bin_names());
    let histogram = with_series(histogram, "Simulated", simulated.map(time_bin));
    with_series(histogram, "Recorded", recorded.map(time_bin))
}

fn widths(jobs: &[Job]) -> Histogram {
    let classes = jobs.iter().map(|job| width_class(job.width));
    let names = (0..=classes.clone().max().unwrap_or(0)).map(width_class_name).collect();
    with_series(empty("width", "Processors", names), "Jobs", classes)
}

fn run_times(jobs: &[Job]) -> Histogram {
    let histogram = empty("run_time", "Run time, up to", time_bin_names());
    with_series(histogram, "Jobs", jobs.iter().map(|job| time_bin(job.run)))
}

/// Counts jobs by the tenths of their estimates that they used. The last bin has those that ran longer.
pub(crate) fn accuracy<'a>(records: impl Iterator<Item = Record<'a>>) -> Histogram {
    let estimated = records.filter(|record| !record.labels.estimate_missing);
    let jobs = estimated.map(|record| record.job).filter(|job| job.estimate > Time::ZERO);
    let tenth =
        |job: Job| ((job.run.millis() - 1).max(0) * 10 / job.estimate.millis()).min(10) as usize;
    let mut names: Vec<String> = (1..=10).map(|tenth| format!("{}%", 10 * tenth)).collect();
    names.push("more".into());
    with_series(
        empty("accuracy", "Share of the estimate used, up to", names),
        "Jobs",
        jobs.map(tenth),
    )
}

/// Only a log with dates has these.
fn arrivals(workload: &PreparedWorkload) -> Vec<Histogram> {
    let Some(calendar) = workload.selection.trace.calendar_of_arrivals() else { return Vec::new() };
    let mut days = Vec::new();
    let mut hours = Vec::new();
    for job in workload.records().jobs.iter() {
        let hour_of_week = calendar.hour_of_week(job.submit.secs());
        days.push((hour_of_week / 24) as u8);
        hours.push((hour_of_week % 24) as u8);
    }
    let title =
        if calendar.zone == "UTC" { "Hour of submit, in UTC" } else { "Local hour of submit" };
    let by_hour = empty("hour", title, (0..24).map(|hour| hour.to_string()).collect());
    let by_day = empty("weekday", "Day of submit", WEEKDAYS.map(Into::into).into());
    vec![
        with_series(by_hour, "Jobs", hours.into_iter().map(usize::from)),
        with_series(by_day, "Jobs", days.into_iter().map(usize::from)),
    ]
}
