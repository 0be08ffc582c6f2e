use crate::{Anchor, Ink, Label, Rect, Shape};

pub(crate) const ROW_HEIGHT: f64 = 20.0;
const SWATCH: f64 = 11.0;
const BOLD_WIDTH: f64 = 1.12;

/// An entry without an ink is a heading.
pub(crate) type Entry = (Option<Ink>, String);

/// Flows the entries from `left` to `right` in rows, and returns their shapes and their height.
pub(crate) fn legend(
    entries: &[Entry],
    left: f64,
    right: f64,
    top: f64,
) -> (Vec<Shape<'static>>, f64) {
    let (mut x, mut y) = (left, top + ROW_HEIGHT / 2.0);
    let mut shapes = Vec::new();
    for (ink, text) in entries {
        let indent = if ink.is_some() { SWATCH + 5.0 } else { 0.0 };
        let gap = if ink.is_some() { 10.0 } else { 16.0 };
        let width = indent + Label::width_of(text) * if ink.is_some() { 1.0 } else { BOLD_WIDTH };
        if x > left && x + width > right {
            (x, y) = (left, y + ROW_HEIGHT);
        }
        let label = Label::new(text, (x + indent, y), Anchor::Start);
        let swatch =
            Rect { left: x, top: y - SWATCH / 2.0, right: x + SWATCH, bottom: y + SWATCH / 2.0 };
        shapes.extend(ink.map(|ink| Shape::Fill(swatch, ink)));
        shapes.push(if ink.is_some() { label } else { label.heading() }.into());
        x += width + gap;
    }
    (shapes, y + ROW_HEIGHT / 2.0 - top)
}
