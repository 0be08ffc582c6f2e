//! The lanes, their names and the time axis.

use gridloom_base::text;

use super::Layout;
use crate::axis::time_axis;
use crate::{Anchor, Ink, Label, Rect, Shape};

const LINE_HEIGHT: f64 = 14.0;

pub(super) fn draw(layout: &Layout) -> Vec<Shape<'static>> {
    let mut shapes =
        vec![Shape::Fill(layout.utilization, Ink::Idle), Shape::Fill(layout.queue, Ink::Idle)];
    let x = layout.plot.left - 8.0;
    for lane in &layout.lanes {
        let Some(area) = lane.visible else { continue };
        shapes.push(Shape::Fill(area, Ink::Idle));
        let middle = area.centre().1;
        let name =
            |y| Label::new(Label::shortened(&lane.label, x - 4.0), (x, y), Anchor::End).heading();
        if area.height() >= 1.9 * LINE_HEIGHT {
            let size = match layout.camera.stack.is_whole() {
                true => format!("{} proc.", text::count(lane.processors)),
                false => {
                    let (first, end) =
                        (lane.processor_at(area.top), lane.processor_at(area.bottom));
                    format!("{}–{}", (first + 1e-6).floor(), (end - 1e-6).floor())
                }
            };
            shapes.push(name(middle - LINE_HEIGHT / 2.0).into());
            shapes.push(Label::new(size, (x, middle + LINE_HEIGHT / 2.0), Anchor::End).into());
        } else if area.height() >= 0.8 * LINE_HEIGHT {
            shapes.push(name(middle).into());
        }
    }
    shapes
        .extend(time_axis(layout.camera.time, Rect { bottom: layout.queue.bottom, ..layout.plot }));
    shapes
}
