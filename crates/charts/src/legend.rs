//! The key to a chart's colours.

use crate::{Anchor, Ink, Label, Rect, Shape};

const ROW_HEIGHT: f64 = 20.0;
const SWATCH_SIZE: f64 = 11.0;
/// Bold text is this much wider than usual text.
const BOLD_WIDTH: f64 = 1.12;

#[derive(Clone)]
pub(crate) enum Entry {
    Heading(String),
    Swatch(Ink, String),
    /// The key to an outline, where a swatch is the key to a fill.
    Frame(Ink, String),
}

impl Entry {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub fn swatch(ink: Ink, text: impl Into<String>) -> Self {
        Self::Swatch(ink, text.into())
    }

    fn width(&self) -> f64 {
        match self {
            Self::Heading(text) => Label::width_of(text) * BOLD_WIDTH,
            Self::Swatch(_, text) | Self::Frame(_, text) => {
                SWATCH_SIZE + 5.0 + Label::width_of(text)
            }
        }
    }
}

pub(crate) struct Legend {
    pub shapes: Vec<Shape<'static>>,
    pub height: f64,
}

/// Sets the entries in rows that run from `left` to `right`.
pub(crate) fn legend(entries: &[Entry], left: f64, right: f64, top: f64) -> Legend {
    let mut shapes = Vec::new();
    let mut x = left;
    let mut y = top + ROW_HEIGHT / 2.0;
    for entry in entries {
        let width = entry.width();
        if x > left && x + width > right {
            x = left;
            y += ROW_HEIGHT;
        }
        match entry {
            Entry::Heading(text) => {
                shapes.push(Label::new(text, (x, y), Anchor::Start).heading().into());
                x += width + 16.0;
            }
            Entry::Swatch(ink, text) | Entry::Frame(ink, text) => {
                let half = SWATCH_SIZE / 2.0;
                let swatch =
                    Rect { left: x, top: y - half, right: x + SWATCH_SIZE, bottom: y + half };
                let is_frame = matches!(entry, Entry::Frame(..));
                shapes.push(if is_frame {
                    Shape::Outline(swatch, *ink)
                } else {
                    Shape::Fill(swatch, *ink)
                });
                shapes.push(Label::new(text, (x + (SWATCH_SIZE + 5.0), y), Anchor::Start).into());
                x += width + 10.0;
            }
        }
    }
    Legend { shapes, height: y + ROW_HEIGHT / 2.0 - top }
}
