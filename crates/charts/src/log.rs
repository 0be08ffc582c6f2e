//! A log's schedule as it ran: what was in use, when jobs waited, and how much of their limits they used.

use gridloom_base::calendar::{HOURS_IN_A_WEEK, WEEKDAYS};
use gridloom_base::text;
use gridloom_schema::report::{Breakdown, LimitUse, LogAnalysis, Report, Timeline, Usage};

use crate::dates::day_name;
use crate::heat::{Heat, HeatAxis, Tile};
use crate::histogram::histogram;
use crate::legend::Entry;
pub use crate::log_report::log_report_html;
use crate::plot::{Axis, Plot, Scale};
use crate::{Chart, Ink, Rect, Scene};

/// The axis reaches at least this value, so that a series of zeros has one.
const LEAST_TOP: f64 = 1.0;

/// One quantity over the log's period.
struct Series<'a> {
    title: &'static str,
    usage: &'a Usage,
    line: Ink,
    fill: Ink,
    /// What the machine has, where that is known.
    capacity: Option<f64>,
}

/// The use over time of processors, of GPUs and memory if the log has them, and then the queue.
pub fn usage_charts(report: &Report, analysis: &LogAnalysis) -> Vec<Scene<'static>> {
    let timeline = &analysis.timeline;
    let in_use = |title, usage| Series {
        title,
        usage,
        line: Ink::Busy,
        fill: Ink::BusyFill,
        capacity: None,
    };
    let processors = report.sites.iter().map(|site| f64::from(site.processors)).sum();
    let mut all = vec![Series {
        capacity: Some(processors),
        ..in_use("Processors in use", &timeline.processors)
    }];
    all.extend(timeline.gpus.as_ref().map(|usage| in_use("GPUs in use", usage)));
    all.extend(timeline.memory_gib.as_ref().map(|usage| in_use("Memory in use (GiB)", usage)));
    all.push(Series {
        line: Ink::Queue,
        fill: Ink::QueueFill,
        ..in_use("Jobs waiting", &timeline.queue)
    });
    all.iter().map(|series| usage_chart(report, timeline, series)).collect()
}

fn usage_chart(report: &Report, timeline: &Timeline, series: &Series<'_>) -> Scene<'static> {
    let length = (timeline.to - timeline.from).max(1.0);
    // Dates stand at the log's own times, and durations count from its start.
    let origin = if report.calendar.is_some() { timeline.from } else { 0.0 };
    let end = origin + length;
    let x = match &report.calendar {
        Some(calendar) => {
            let mut title = format!("From {}", day_name(calendar, origin));
            if !calendar.zone.is_empty() {
                title += &format!(" ({})", calendar.zone);
            }
            Axis::new(&title, Scale::Dates(calendar.clone()), [origin, end])
        }
        None => Axis::new("Time since the first submit", Scale::Duration, [origin, end]),
    };
    let bins = &series.usage.bins;
    let heights = bins.iter().copied().chain([0.0, LEAST_TOP]).chain(series.capacity);
    let y = Axis::new(series.title, Scale::Number, heights);
    let machine = series.capacity.map(|_| Entry::swatch(Ink::FaintText, "the machine"));
    let mut plot = Plot::new(x, y, machine.as_slice(), 0.0);

    let edge = |bin: usize| origin + length * bin as f64 / bins.len() as f64;
    let mut steps = Vec::new();
    for (bin, &mean) in bins.iter().enumerate() {
        steps.extend([(edge(bin), mean), (edge(bin + 1), mean)]);
    }
    plot.polygon(steps.iter().copied().chain([(end, 0.0), (origin, 0.0)]), series.fill);
    plot.line(steps, series.line, 1.0);
    if let Some(capacity) = series.capacity {
        plot.line([(origin, capacity), (end, capacity)], Ink::FaintText, 1.0);
    }
    plot.finish(series.title)
}

/// The mean wait by the hour of arrival, from the breakdown by hour. Each spot is an index into its groups.
pub fn waits_by_hour(breakdown: &Breakdown) -> Chart<usize> {
    let longest = breakdown.groups.iter().map(|group| group.mean_wait).fold(0.0, f64::max);
    let ink_of =
        |wait: f64| Ink::Gradient(if longest > 0.0 { (255.0 * wait / longest) as u8 } else { 0 });
    let mut tiles = vec![Tile { ink: Ink::Idle, text: String::new() }; HOURS_IN_A_WEEK];
    let mut hours_and_groups = Vec::new();
    for (index, group) in breakdown.groups.iter().enumerate() {
        if let Ok(hour @ ..HOURS_IN_A_WEEK) = group.key.parse::<usize>() {
            tiles[hour].ink = ink_of(group.mean_wait);
            hours_and_groups.push((hour, index));
        }
    }
    let mut shown_waits = vec![0.0, longest / 2.0, longest];
    shown_waits.dedup();
    let mut entries = vec![Entry::swatch(Ink::Idle, "no jobs")];
    entries.extend(
        shown_waits.into_iter().map(|wait| Entry::swatch(ink_of(wait), text::duration(wait))),
    );
    let hours = (0..24).map(|hour| hour.to_string()).collect();
    let heat = Heat {
        title: "Mean wait".into(),
        entries,
        across: HeatAxis { title: "Hour of arrival".into(), labels: hours },
        down: HeatAxis { title: "Day".into(), labels: WEEKDAYS.map(String::from).to_vec() },
        tiles,
    };
    let (scene, areas) = heat.draw();
    let last = areas[HOURS_IN_A_WEEK - 1];
    let plot = Rect { right: last.right, bottom: last.bottom, ..areas[0] };
    let spots = hours_and_groups.into_iter().map(|(hour, index)| (areas[hour], index)).collect();
    Chart { scene, plot, spots }
}

/// How many jobs used each share of their time limit.
pub fn limit_use(limit_use: &LimitUse) -> Scene<'static> {
    histogram(&limit_use.histogram)
}
