//! The names of the nodes, at the side of a schedule that has them.

use gridloom_schema::view::NodeRows;

use super::Layout;
use super::frame::LINE_HEIGHT;
use super::layout::Lane;
use crate::{Anchor, Label, Rect, Shape};

/// Thinner nodes than this have no rule between them, as the rules would fill the lane.
const LEAST_RULED_HEIGHT: f64 = 6.0;

/// Names as many of a lane's nodes as its visible `area` has the height for. They are listed from the top down.
pub(super) fn draw(
    layout: &Layout,
    lane: &Lane,
    area: Rect,
    nodes: &[&NodeRows],
) -> Vec<Shape<'static>> {
    let x = area.left - 8.0;
    let label =
        |text: &str, y: f64| Label::new(Label::shortened(text, x - 4.0), (x, y), Anchor::End);
    let mut shapes = Vec::new();
    // A name whose middle is above this would touch the one before it.
    let mut free_from = area.top;
    if layout.lanes.len() > 1 {
        shapes.push(label(&lane.label, area.top + LINE_HEIGHT / 2.0).heading().into());
        free_from += 1.5 * LINE_HEIGHT;
    }
    for node in nodes {
        let (low, high) = node.processors;
        let whole = Rect { top: lane.y(low.into()), bottom: lane.y(high.into()), ..area };
        let Some(rows) = whole.within(&area) else { continue };
        if rows.height() >= LEAST_RULED_HEIGHT {
            shapes.push(Shape::rule((area.left - 4.0, rows.top), (area.right, rows.top)));
        }
        let (_, middle) = rows.centre();
        if middle >= free_from {
            shapes.push(label(&node.name, middle).into());
            free_from = middle + LINE_HEIGHT;
        }
    }
    shapes
}
