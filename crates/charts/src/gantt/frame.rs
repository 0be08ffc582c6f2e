//! The lanes, their names and the time axis.

use gridloom_base::text;
use gridloom_schema::view::NodeRows;

use super::layout::Lane;
use super::{Layout, nodes};
use crate::axis::{date_axis, time_axis};
use crate::{Anchor, Ink, Label, Rect, Shape};

pub(super) const LINE_HEIGHT: f64 = 14.0;

pub(super) fn draw(layout: &Layout, nodes: &[NodeRows]) -> Vec<Shape<'static>> {
    let mut shapes: Vec<_> = layout.strips().map(|area| Shape::Fill(area, Ink::Idle)).collect();
    for (site, lane) in (0..).zip(&layout.lanes) {
        if let Some(area) = lane.visible {
            shapes.push(Shape::Fill(area, Ink::Idle));
            let own_nodes: Vec<_> = nodes.iter().filter(|node| node.site == site).collect();
            if own_nodes.is_empty() {
                shapes.extend(lane_labels(layout, lane, area));
            } else {
                shapes.extend(nodes::draw(layout, lane, area, &own_nodes));
            }
        }
    }
    shapes.extend(match &layout.calendar {
        Some(calendar) => date_axis(calendar, layout.camera.time, layout.time_area()),
        None => time_axis(layout.camera.time, layout.time_area()),
    });
    shapes
}

/// A lane's name and its processors, or as much of them as its visible `area` has the height for.
fn lane_labels(layout: &Layout, lane: &Lane, area: Rect) -> Vec<Shape<'static>> {
    let x = layout.plot.left - 8.0;
    let (_, middle) = area.centre();
    let name_at = |y: f64| {
        let name = Label::shortened(&lane.label, x - 4.0);
        Label::new(name, (x, y), Anchor::End).heading().into()
    };
    if area.height() >= 1.9 * LINE_HEIGHT {
        let processors = processors_in_view(layout, lane, area);
        let below_name = Label::new(processors, (x, middle + LINE_HEIGHT / 2.0), Anchor::End);
        vec![name_at(middle - LINE_HEIGHT / 2.0), below_name.into()]
    } else if area.height() >= 0.8 * LINE_HEIGHT {
        vec![name_at(middle)]
    } else {
        Vec::new()
    }
}

/// The site's size or, once the stack of sites is zoomed, its first and last processors in view.
fn processors_in_view(layout: &Layout, lane: &Lane, area: Rect) -> String {
    const ROUNDING_ERROR: f64 = 1e-6;
    if layout.camera.stack.is_whole() {
        return format!("{} proc.", text::count(lane.processors));
    }
    let first = (lane.processor_at(area.top) + ROUNDING_ERROR).floor();
    let last = (lane.processor_at(area.bottom) - ROUNDING_ERROR).floor();
    format!("{first}–{last}")
}
