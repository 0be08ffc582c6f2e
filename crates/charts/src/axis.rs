//! Round values for ticks.

use gridloom_base::text;

use crate::gantt::Extent;
use crate::{Anchor, Label, Rect, Shape};

const DAY: f64 = 86_400.0;
const STEPS_BELOW_A_DAY: [f64; 24] = [
    0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0,
    600.0, 900.0, 1_800.0, 3_600.0, 7_200.0, 10_800.0, 21_600.0, 43_200.0,
];
const LABEL_GAP: f64 = 28.0;

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_numbers() -> impl Iterator<Item = f64> {
    let decades = std::iter::successors(Some(1.0), |decade| Some(decade * 10.0)).take(30);
    decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade])
}

/// The least round number, from 1 up, that is at least `value`.
pub(crate) fn round_up(value: f64) -> f64 {
    round_numbers().find(|&round| round >= value).unwrap_or(value)
}

fn multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    ((from / step).ceil() as i64..=(to / step).floor() as i64).map(move |count| count as f64 * step)
}

/// As many labelled durations from `from` to `to` as fit in `pixels`.
fn duration_ticks(from: f64, to: f64, pixels: f64) -> Vec<(f64, String)> {
    let labelled =
        |step: f64| multiples(step, from.max(0.0), to).map(|at| (at, text::exact_duration(at)));
    let fits = |&step: &f64| {
        let room = pixels * step / (to - from) - LABEL_GAP;
        room > 0.0 && labelled(step).all(|(_, label)| Label::width_of(&label) <= room)
    };
    duration_steps().find(fits).map(|step| labelled(step).collect()).unwrap_or_default()
}

/// Rules across `area`, labelled above and below it. Times count from the extent's origin.
pub(crate) fn time_axis(time: Extent, area: Rect) -> Vec<Shape<'static>> {
    let rows = [area.top - 12.0, area.bottom + 14.0];
    let mut shapes = vec![Label::new("Time", (area.left - 24.0, rows[0]), Anchor::End).into()];
    for (since, text) in
        duration_ticks(time.from - time.origin(), time.to - time.origin(), area.width())
    {
        let x = area.left + time.share_of(time.origin() + since) * area.width();
        shapes.push(Shape::rule((x, area.top - 4.0), (x, area.bottom + 4.0)));
        let half = Label::width_of(&text) / 2.0;
        if x - half > area.left - 18.0 && x + half < area.right + 12.0 {
            shapes.extend(rows.map(|y| Label::new(&text, (x, y), Anchor::Middle).into()));
        }
    }
    shapes
}

fn duration_steps() -> impl Iterator<Item = f64> {
    STEPS_BELOW_A_DAY.into_iter().chain(round_numbers().map(|days| days * DAY))
}

const MOST_LEVELS: f64 = 5.0;

/// A handful of labelled durations.
pub(crate) fn duration_levels(from: f64, to: f64) -> Vec<(f64, String)> {
    let step = duration_steps().find(|step| step * MOST_LEVELS >= to - from).unwrap_or(to - from);
    multiples(step, from, to).map(|at| (at, text::exact_duration(at))).collect()
}

/// A handful of labelled numbers, with as many decimals as their step needs.
pub(crate) fn number_ticks(from: f64, to: f64) -> Vec<(f64, String)> {
    const FINEST: f64 = 1e-9;
    let step = round_up((to - from) / MOST_LEVELS / FINEST) * FINEST;
    let decimals = (-libm::log10(step) - FINEST).ceil().max(0.0) as usize;
    let label = |at: f64| if at >= 1_000.0 { text::number(at) } else { format!("{at:.decimals$}") };
    multiples(step, from, to).map(|at| (at, label(at))).collect()
}
