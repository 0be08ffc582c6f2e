//! Round values for ticks.

use gridloom_base::calendar::Calendar;
use gridloom_base::text;

use crate::dates::{date_ticks, day_name};
use crate::gantt::Extent;
use crate::{Anchor, Label, Rect, Shape};

const DAY: f64 = 86_400.0;
const STEPS_BELOW_A_DAY: [f64; 24] = [
    0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0,
    600.0, 900.0, 1_800.0, 3_600.0, 7_200.0, 10_800.0, 21_600.0, 43_200.0,
];
/// The labels of a time axis are at least this many pixels apart.
const LABEL_GAP: f64 = 28.0;
/// An axis of a small plot is divided into at most this many steps.
const MOST_STEPS: f64 = 5.0;

pub(crate) struct Tick {
    pub value: f64,
    pub label: String,
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_numbers() -> impl Iterator<Item = f64> {
    let decades = std::iter::successors(Some(1.0), |decade| Some(decade * 10.0)).take(30);
    decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade])
}

/// The least round number, from 1 up, that is at least `value`.
pub(crate) fn round_up(value: f64) -> f64 {
    round_numbers().find(|&round| round >= value).unwrap_or(value)
}

/// Round durations in seconds, from the shortest up.
fn duration_steps() -> impl Iterator<Item = f64> {
    STEPS_BELOW_A_DAY.into_iter().chain(round_numbers().map(|days| days * DAY))
}

fn multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    let first = (from / step).ceil() as i64;
    let last = (to / step).floor() as i64;
    (first..=last).map(move |count| count as f64 * step)
}

fn duration_multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = Tick> {
    multiples(step, from, to).map(|value| Tick { value, label: text::exact_duration(value) })
}

/// As many ticks from `from` to `to` seconds as there is room to label in `pixels`.
fn fitting_duration_ticks(from: f64, to: f64, pixels: f64) -> Vec<Tick> {
    for step in duration_steps() {
        let ticks = || duration_multiples(step, from.max(0.0), to);
        let room = pixels * step / (to - from) - LABEL_GAP;
        if room > 0.0 && ticks().all(|tick| Label::width_of(&tick.label) <= room) {
            return ticks().collect();
        }
    }
    Vec::new()
}

/// Draws rules across `area`, labelled above and below it. Times count from the extent's origin.
pub(crate) fn time_axis(time: Extent, area: Rect) -> Vec<Shape<'static>> {
    let origin = time.origin();
    let mut ticks = fitting_duration_ticks(time.from - origin, time.to - origin, area.width());
    for tick in &mut ticks {
        tick.value += origin;
    }
    ruled_axis("Time", 24.0, ticks, time, area)
}

/// Draws the same axis with dates. Its title is the day on which the view begins.
pub(crate) fn date_axis(calendar: &Calendar, time: Extent, area: Rect) -> Vec<Shape<'static>> {
    let ticks = date_ticks(calendar, time.from, time.to, area.width());
    ruled_axis(&day_name(calendar, time.from), 8.0, ticks, time, area)
}

/// The title ends `title_gap` pixels to the left of `area`.
fn ruled_axis(
    title: &str,
    title_gap: f64,
    ticks: Vec<Tick>,
    time: Extent,
    area: Rect,
) -> Vec<Shape<'static>> {
    let above = area.top - 12.0;
    let below = area.bottom + 14.0;
    let title_end = area.left - title_gap;
    let mut shapes = vec![Label::new(title, (title_end, above), Anchor::End).into()];
    for tick in ticks {
        let x = area.left + time.share_of(tick.value) * area.width();
        shapes.push(Shape::rule((x, area.top - 4.0), (x, area.bottom + 4.0)));
        let half_width = Label::width_of(&tick.label) / 2.0;
        let has_room = x - half_width > title_end + 6.0 && x + half_width < area.right + 12.0;
        if has_room {
            for y in [above, below] {
                shapes.push(Label::new(&tick.label, (x, y), Anchor::Middle).into());
            }
        }
    }
    shapes
}

/// A handful of ticks at round durations.
pub(crate) fn duration_ticks(from: f64, to: f64) -> Vec<Tick> {
    let length = to - from;
    let step = duration_steps().find(|step| step * MOST_STEPS >= length).unwrap_or(length);
    duration_multiples(step, from, to).collect()
}

/// A handful of ticks at round numbers, with as many decimals as their step needs.
pub(crate) fn number_ticks(from: f64, to: f64) -> Vec<Tick> {
    const FINEST_STEP: f64 = 1e-9;
    let step = round_up((to - from) / MOST_STEPS / FINEST_STEP) * FINEST_STEP;
    let decimals = (-libm::log10(step) - FINEST_STEP).ceil().max(0.0) as usize;
    let tick = |value: f64| {
        let label =
            if value >= 1_000.0 { text::number(value) } else { format!("{value:.decimals$}") };
        Tick { value, label }
    };
    multiples(step, from, to).map(tick).collect()
}
