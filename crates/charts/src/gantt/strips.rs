//! Utilization and queue length, on the chart's time axis.

use gridloom_base::text;
use gridloom_schema::view::GanttView;

use super::Layout;
use crate::axis::round_up;
use crate::{Anchor, Ink, Label, Rect, Shape};

struct Strip {
    area: Rect,
    name: &'static str,
    scale: String,
    inks: (Ink, Ink),
    /// By column, from 0 to 1.
    shares: Vec<f64>,
}

pub(super) fn draw(layout: &Layout, view: &GanttView) -> Vec<Shape<'static>> {
    let longest = round_up(view.queue.iter().copied().max().unwrap_or(0).into());
    let utilization = Strip {
        area: layout.utilization,
        name: "Utilization",
        scale: "0–100%".into(),
        inks: (Ink::Busy, Ink::BusyFill),
        shares: view.utilization.iter().map(|&share| share.into()).collect(),
    };
    let queue = Strip {
        area: layout.queue,
        name: "Queue",
        scale: format!("0–{}", text::count(longest as u64)),
        inks: (Ink::Queue, Ink::QueueFill),
        shares: view.queue.iter().map(|&jobs| f64::from(jobs) / longest).collect(),
    };
    let span = (layout.x(view.viewport.from), layout.x(view.viewport.to));
    [utilization, queue].into_iter().flat_map(|strip| strip.draw(span)).collect()
}

impl Strip {
    fn draw(self, (left, right): (f64, f64)) -> [Shape<'static>; 3] {
        let Self { area, name, scale, inks: (line, fill), shares } = self;
        let x = |column: usize| left + (right - left) * column as f64 / shares.len() as f64;
        let (mut points, mut column) = (Vec::new(), 0);
        for level in shares.chunk_by(|a, b| a == b) {
            let y = area.bottom - 0.5 - level[0] * (area.height() - 1.0);
            points.extend([(x(column), y), (x(column + level.len()), y)]);
            column += level.len();
        }
        let outline =
            points.iter().copied().chain([(right, area.bottom), (left, area.bottom)]).collect();
        let curve = vec![
            Shape::Area { points: outline, ink: fill },
            Shape::Line { points, ink: line, width: 1.0 },
        ];
        let (label_x, middle) = (area.left - 8.0, area.centre().1);
        [
            Shape::Clipped(area, curve),
            Label::new(name, (label_x, middle - 7.0), Anchor::End).heading().into(),
            Label::new(scale, (label_x, middle + 7.0), Anchor::End).into(),
        ]
    }
}
