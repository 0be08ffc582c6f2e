//! A Slurm cluster's replay: its waits beside the recorded ones, who gains by a change, and when jobs will start.

use gridloom_base::calendar::Calendar;
use gridloom_base::text::exact_duration;
use gridloom_schema::report::{
    ClusterAnalysis, EffectBreakdown, GroupEffect, SpanWaits, StartForecast, Waits,
};
use gridloom_schema::scenario::Grouping;

use crate::axis::{Tick, duration_ticks};
use crate::dates::day_name;
use crate::intervals::{Intervals, Row};
use crate::legend::Entry;
use crate::plot::{Axis, Plot, Scale};
use crate::{Ink, Scene};

/// A chart of groups or jobs has at most this many rows. Its table has them all.
const MOST_ROWS: usize = 12;
const WAIT_TICK_MINUTES: [u32; 11] = [0, 1, 5, 15, 60, 180, 480, 1_440, 4_320, 10_080, 43_200];
/// Each of these is the index of a series' colour.
const SIMULATED: usize = 0;
const LOSES: usize = 1;
const GAINS: usize = 2;
const UNCLEAR: usize = 6;

/// The mean wait by the time of submission, as recorded and as simulated. The band spans the repeats.
pub fn waits_over_time(spans: &[SpanWaits], calendar: Option<&Calendar>) -> Scene<'static> {
    let first = spans.first().map_or(0.0, |span| span.from);
    let last = spans.last().map_or(0.0, |span| span.to).max(first + 1.0);
    // Dates stand at the dump's own times, and durations count from its start.
    let origin = if calendar.is_some() { 0.0 } else { first };
    let x = match calendar {
        Some(calendar) => {
            let title = format!("Submitted, from {}", day_name(calendar, first));
            Axis::new(&title, Scale::Dates(calendar.clone()), [first, last])
        }
        None => Axis::new("Time since the first submit", Scale::Duration, [0.0, last - first]),
    };
    let points = |value: fn(&SpanWaits) -> Option<f64>| -> Vec<(f64, f64)> {
        let point = |span: &SpanWaits| Some((span.from.midpoint(span.to) - origin, value(span)?));
        spans.iter().filter_map(point).collect()
    };
    let recorded = points(|span| span.waits.recorded);
    let simulated = points(|span| Some(span.waits.simulated.mean));
    let least = points(|span| Some(span.waits.simulated.least));
    let most = points(|span| Some(span.waits.simulated.most));

    let heights = most.iter().chain(&recorded).map(|&(_, wait)| wait);
    let y = Axis::new("Mean wait", Scale::Duration, heights.chain([0.0, 1.0]));
    let mut plot = Plot::new(x, y, &wait_entries(!recorded.is_empty(), least != most), 0.0);
    plot.polygon(least.into_iter().chain(most.into_iter().rev()), Ink::Band(SIMULATED));
    for (line, ink) in [(recorded, Intervals::MARK), (simulated, Ink::Series(SIMULATED))] {
        for &point in &line {
            plot.dot(point, 2.2, ink);
        }
        plot.line(line, ink, 1.6);
    }
    plot.finish("Mean wait over time")
}

fn wait_entries(has_record: bool, has_range: bool) -> Vec<Entry> {
    let mut entries =
        Vec::from_iter(has_record.then(|| Entry::swatch(Intervals::MARK, "recorded")));
    entries.push(Entry::swatch(Ink::Series(SIMULATED), "simulated"));
    if has_range {
        entries.push(Entry::swatch(Ink::Band(SIMULATED), "range of the repeats"));
    }
    entries
}

/// The mean waits of all the jobs and of the first groups, as recorded and as simulated.
pub fn waits_by_group(analysis: &ClusterAnalysis, by: Grouping) -> Scene<'static> {
    let overall = &analysis.trust.overall;
    let groups = analysis.waits_by(by);
    let row = |name: &str, waits: &Waits| Row {
        name: name.into(),
        value: waits.simulated.mean,
        interval: Some((waits.simulated.least, waits.simulated.most)),
        mark: waits.recorded,
        series: SIMULATED,
    };
    let mut rows = vec![row("All jobs", overall)];
    rows.extend(groups.iter().take(MOST_ROWS).map(|group| row(&group.name, &group.waits)));
    let chart = Intervals {
        title: format!("Mean wait by {by}"),
        axis_title: of_some("Mean wait", "first", groups.len()),
        entries: wait_entries(overall.recorded.is_some(), analysis.repeats > 1),
        rows,
    };
    chart.draw(duration_ticks)
}

/// The change in each group's mean wait. Of many groups, it shows those that gain most and those that lose most.
pub fn effects(breakdown: &EffectBreakdown) -> Scene<'static> {
    let row = |GroupEffect { name, mean_wait, .. }: &GroupEffect| {
        let series = match mean_wait.difference() {
            _ if !mean_wait.is_clear() => UNCLEAR,
            ..0.0 => GAINS,
            _ => LOSES,
        };
        let name = name.clone();
        Row {
            name,
            value: mean_wait.difference(),
            interval: mean_wait.interval,
            mark: None,
            series,
        }
    };
    let mut rows: Vec<Row> = breakdown.groups.iter().map(row).collect();
    if rows.len() > MOST_ROWS {
        rows.drain(MOST_ROWS / 2..rows.len() - MOST_ROWS / 2);
    }
    let chart = Intervals {
        title: format!("Change in mean wait by {}", breakdown.by),
        axis_title: of_some("Change in mean wait", "outer", breakdown.groups.len()),
        entries: vec![
            Entry::swatch(Ink::Series(GAINS), "gains"),
            Entry::swatch(Ink::Series(LOSES), "loses"),
            Entry::swatch(Ink::Series(UNCLEAR), "not clear"),
            Entry::swatch(Ink::Band(UNCLEAR), "95% interval"),
        ],
        rows,
    };
    chart.draw(signed_duration_ticks)
}

/// When the first jobs will start, counted from `now`. A job that may never start has no row.
pub fn starts(jobs: &[StartForecast], now: f64) -> Scene<'static> {
    let place = |start: f64| place_of_wait(start - now);
    let row = |job: &StartForecast| {
        Some(Row {
            name: format!("{} · {}", job.job_id, job.user),
            value: place(job.p50?),
            interval: Some((place(job.p10?), place(job.p90?))),
            mark: job.recorded_start.map(place),
            series: SIMULATED,
        })
    };
    let rows: Vec<Row> = jobs.iter().filter_map(row).take(MOST_ROWS).collect();
    let mut entries = vec![
        Entry::swatch(Ink::Series(SIMULATED), "median"),
        Entry::swatch(Ink::Band(SIMULATED), "80% interval"),
    ];
    if rows.iter().any(|row| row.mark.is_some()) {
        entries.push(Entry::swatch(Intervals::MARK, "recorded start"));
    }
    let chart = Intervals {
        title: "Forecast of starts".into(),
        axis_title: of_some("Wait still to come, on a log scale", "first", jobs.len()),
        entries,
        rows,
    };
    chart.draw(wait_ticks)
}

/// The scale is logarithmic past a minute, as one job may wait for days beside others that wait for minutes.
fn place_of_wait(seconds: f64) -> f64 {
    libm::log1p(seconds.max(0.0) / 60.0)
}

fn wait_ticks(_: f64, to: f64) -> Vec<Tick> {
    let tick = |minutes: u32| {
        let seconds = f64::from(minutes) * 60.0;
        Tick { value: place_of_wait(seconds), label: exact_duration(seconds) }
    };
    WAIT_TICK_MINUTES.into_iter().map(tick).take_while(|tick| tick.value <= to).collect()
}

/// Says in an axis's title that the chart leaves rows out, if it does.
fn of_some(title: &str, which: &str, all: usize) -> String {
    if all > MOST_ROWS {
        format!("{title} (the {which} {MOST_ROWS} of {all})")
    } else {
        title.into()
    }
}

fn signed_duration_ticks(from: f64, to: f64) -> Vec<Tick> {
    let signed = |Tick { value, .. }| {
        let length = exact_duration(f64::abs(value));
        let label = match value {
            0.0 => "0".into(),
            ..0.0 => format!("−{length}"),
            _ => format!("+{length}"),
        };
        Tick { value, label }
    };
    duration_ticks(from, to).into_iter().map(signed).collect()
}
