//! A workload's distributions.

use gridloom_base::Time;
use gridloom_batch::Schedule;
use gridloom_schema::report::Histogram;

use super::Ground;
use super::groups::{width_class, width_class_name};

/// Each bin's longest time in seconds.
const TIMES: [(i64, &str); 9] = [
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
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

fn time_bin(time: Time) -> usize {
    TIMES.partition_point(|&(longest, _)| longest.saturating_mul(1000) < time.millis())
}

/// A series with no jobs is left out.
fn histogram(
    key: &str,
    title: &str,
    bins: Vec<String>,
    series: Vec<(&str, &mut dyn Iterator<Item = usize>)>,
) -> Histogram {
    let counted = series.into_iter().filter_map(|(name, values)| {
        let mut counts = vec![0; bins.len()];
        values.for_each(|bin| counts[bin] += 1);
        counts.iter().any(|&count| count > 0).then(|| (name.into(), counts))
    });
    Histogram { key: key.into(), title: title.into(), series: counted.collect(), bins }
}

pub(super) fn histograms(ground: &Ground, schedule: &Schedule) -> Vec<Histogram> {
    let (trace, times) = (&ground.selection.trace, || TIMES.map(|(_, name)| name.into()).into());
    let (workload, jobs) = (&trace.workload, || trace.workload.jobs.iter());
    let widths = (0..=jobs().map(|job| width_class(job.width)).max().unwrap_or(0))
        .map(width_class_name)
        .collect();
    let estimated = workload
        .records()
        .filter(|record| !record.labels.estimate_missing && record.job.estimate > Time::ZERO);
    let mut tenths = estimated.map(|record| {
        ((record.job.run.millis() - 1).max(0) * 10 / record.job.estimate.millis()).min(10) as usize
    });
    let shares = (1..=10).map(|tenth| format!("{}%", 10 * tenth)).chain(["more".into()]).collect();
    let arrivals: Vec<(u8, u8)> = jobs()
        .map_while(|job| trace.clock.as_ref()?.weekday_and_hour(job.submit))
        .map(|(day, hour)| (day as u8, hour as u8))
        .collect();
    let measured = &ground.selection.measured;
    let mut recorded = measured.clone().filter_map(|job| workload.recorded_wait(job)).map(time_bin);
    let mut simulated = schedule
        .attempts
        .iter()
        .filter(|attempt| attempt.is_last() && measured.contains(&attempt.job.index()))
        .map(|attempt| time_bin(schedule.wait(&ground.jobs[attempt.job.index()], attempt)));
    let all = [
        histogram(
            "wait",
            "Wait, up to",
            times(),
            vec![("Simulated", &mut simulated), ("Recorded", &mut recorded)],
        ),
        histogram(
            "width",
            "Processors",
            widths,
            vec![("Jobs", &mut jobs().map(|job| width_class(job.width)))],
        ),
        histogram(
            "run_time",
            "Run time, up to",
            times(),
            vec![("Jobs", &mut jobs().map(|job| time_bin(job.run)))],
        ),
        histogram(
            "accuracy",
            "Share of the estimate used, up to",
            shares,
            vec![("Jobs", &mut tenths)],
        ),
        histogram(
            "hour",
            "Local hour of submit",
            (0..24).map(|hour| hour.to_string()).collect(),
            vec![("Jobs", &mut arrivals.iter().map(|&(_, hour)| hour.into()))],
        ),
        histogram(
            "weekday",
            "Day of submit",
            WEEKDAYS.map(Into::into).into(),
            vec![("Jobs", &mut arrivals.iter().map(|&(day, _)| day.into()))],
        ),
    ];
    all.into_iter().filter(|histogram| !histogram.series.is_empty()).collect()
}
