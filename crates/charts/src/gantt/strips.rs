//! Utilization, queue length, power and its carbon intensity, on the chart's time axis.

use gridloom_base::text;
use gridloom_schema::view::GanttView;

use super::Layout;
use crate::axis::round_up;
use crate::{Anchor, Ink, Label, Rect, Shape};

/// These are the strips' places among the colours of series.
const POWER_SERIES: usize = 3;
const CARBON_SERIES: usize = 2;

struct Strip {
    area: Rect,
    name: &'static str,
    /// The range that the strip spans, in words.
    scale: String,
    line: Ink,
    fill: Ink,
    /// The height of the curve in each column, from 0 to 1.
    shares: Vec<f64>,
}

pub(super) fn draw(layout: &Layout, view: &GanttView) -> Vec<Shape<'static>> {
    let longest_queue = view.queue.iter().copied().max().unwrap_or(0);
    let queue_scale = round_up(longest_queue.into());
    let utilization = Strip {
        area: layout.utilization,
        name: "Utilization",
        scale: "0–100%".into(),
        line: Ink::Busy,
        fill: Ink::BusyFill,
        shares: view.utilization.iter().map(|&share| share.into()).collect(),
    };
    let queue = Strip {
        area: layout.queue,
        name: "Queue",
        scale: format!("0–{}", text::count(queue_scale as u64)),
        line: Ink::Queue,
        fill: Ink::QueueFill,
        shares: view.queue.iter().map(|&jobs| f64::from(jobs) / queue_scale).collect(),
    };
    let mut strips = vec![utilization, queue];
    if let Some(area) = layout.power {
        strips.push(Strip::of_amounts(area, "Power", &view.power, "kW", POWER_SERIES));
    }
    if let Some(area) = layout.carbon {
        strips.push(Strip::of_amounts(area, "Carbon", &view.carbon, "g/kWh", CARBON_SERIES));
    }
    let left = layout.x(view.viewport.from);
    let right = layout.x(view.viewport.to);
    strips.into_iter().flat_map(|strip| strip.draw(left, right)).collect()
}

impl Strip {
    fn of_amounts(
        area: Rect,
        name: &'static str,
        amounts: &[f32],
        unit: &str,
        series: usize,
    ) -> Self {
        // A small machine draws less than a kilowatt, so the scale is rounded in thousandths.
        let thousandths = |amount: f32| (f64::from(amount) * 1_000.0).round();
        let top = round_up(amounts.iter().copied().map(thousandths).fold(0.0, f64::max));
        let shown_top =
            if top < 10_000.0 { (top / 1_000.0).to_string() } else { text::whole(top / 1_000.0) };
        Self {
            area,
            name,
            scale: format!("0–{shown_top} {unit}"),
            line: Ink::Series(series),
            fill: Ink::Band(series),
            shares: amounts.iter().map(|&amount| thousandths(amount) / top).collect(),
        }
    }

    /// The columns run from `left` to `right`, which may lie outside the strip's area.
    fn draw(self, left: f64, right: f64) -> [Shape<'static>; 3] {
        let Self { area, name, scale, line, fill, shares } = self;
        let x = |column: usize| left + (right - left) * column as f64 / shares.len() as f64;
        let mut points = Vec::new();
        let mut column = 0;
        for plateau in shares.chunk_by(|a, b| a == b) {
            let y = area.bottom - 0.5 - plateau[0] * (area.height() - 1.0);
            points.push((x(column), y));
            column += plateau.len();
            points.push((x(column), y));
        }
        let mut outline = points.clone();
        outline.extend([(right, area.bottom), (left, area.bottom)]);
        let curve = vec![
            Shape::Area { points: outline, ink: fill },
            Shape::Line { points, ink: line, width: 1.0 },
        ];
        let label_x = area.left - 8.0;
        let (_, middle) = area.centre();
        [
            Shape::Clipped(area, curve),
            Label::new(name, (label_x, middle - 7.0), Anchor::End).heading().into(),
            Label::new(scale, (label_x, middle + 7.0), Anchor::End).into(),
        ]
    }
}
