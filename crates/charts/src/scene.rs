//! The shapes that every chart is made of, which a canvas or an SVG file can show.

use crate::{Ink, Theme};

pub const FONT_FAMILY: &str = "Inter, system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";

/// A place as `(x, y)`, in pixels from the top left.
pub type Point = (f64, f64);

/// A picture. Its shapes are listed from back to front.
pub struct Scene<'a> {
    pub width: f64,
    pub height: f64,
    pub title: String,
    pub shapes: Vec<Shape<'a>>,
}

/// A scene whose parts can be pointed at.
pub struct Chart<T> {
    pub scene: Scene<'static>,
    /// The area inside the axes. A time axis spans its width.
    pub plot: Rect,
    /// What each area stands for, from back to front.
    pub spots: Vec<(Rect, T)>,
}

impl<T> Chart<T> {
    /// The foremost thing under a point.
    pub fn at(&self, point: Point) -> Option<&T> {
        self.spots.iter().rfind(|(area, _)| area.contains(point)).map(|(_, thing)| thing)
    }
}

pub enum Shape<'a> {
    Fill(Rect, Ink),
    Outline(Rect, Ink),
    Line {
        points: Vec<Point>,
        ink: Ink,
        width: f64,
    },
    Area {
        points: Vec<Point>,
        ink: Ink,
    },
    Dot {
        centre: Point,
        radius: f64,
        ink: Ink,
    },
    Text(Label),
    /// Cells of `ink`, row by row, each with an opacity from 0 to 255.
    Shading {
        area: Rect,
        columns: u32,
        cells: &'a [u8],
        ink: Ink,
    },
    /// Shapes of which only the parts inside the rectangle show.
    Clipped(Rect, Vec<Shape<'a>>),
}

impl Shape<'_> {
    /// A faint line, such as that of a grid.
    pub(crate) fn rule(from: Point, to: Point) -> Self {
        Self::Line { points: vec![from, to], ink: Ink::Rule, width: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// The square that extends `reach` to each side of a point.
    pub fn around((x, y): Point, reach: f64) -> Self {
        Self { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The rectangle less a hairline on its right and bottom, so that neighbours can be told apart. A small one
    /// gives up less, and none becomes too small to see.
    pub(crate) fn with_gap(&self) -> Self {
        let shrunk = |size: f64| (size - (size / 6.0).min(1.0)).max(0.5);
        Self {
            right: self.left + shrunk(self.width()),
            bottom: self.top + shrunk(self.height()),
            ..*self
        }
    }

    /// Whether a label with this text fits inside.
    pub(crate) fn holds(&self, text: &str) -> bool {
        self.height() >= Label::SIZE + 1.0 && self.width() >= Label::width_of(text) + 8.0
    }

    /// How far across and down it a point is, from 0 to 1.
    pub fn shares(&self, (x, y): Point) -> (f64, f64) {
        let across = (x - self.left) / self.width();
        let down = (y - self.top) / self.height();
        (across.clamp(0.0, 1.0), down.clamp(0.0, 1.0))
    }

    /// The part inside `other`. It may have no width, as a job of no length has none.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.width() >= 0.0 && common.height() > 0.0).then_some(common)
    }
}

/// The part of a label that lies at its `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Label {
    pub text: String,
    pub x: f64,
    /// The middle of the line of text, and not its baseline.
    pub y: f64,
    pub anchor: Anchor,
    ink: Ink,
    /// The ink of the shape under the label, if the label must stand out against that.
    background: Option<Ink>,
    pub bold: bool,
}

impl Label {
    pub const SIZE: f64 = 12.0;
    /// Text is not measured, so that a layout needs no browser and is the same everywhere.
    const CHARACTER_WIDTH: f64 = 6.6;

    pub(crate) fn new(text: impl Into<String>, (x, y): Point, anchor: Anchor) -> Self {
        Self { text: text.into(), x, y, anchor, ink: Ink::FaintText, background: None, bold: false }
    }

    /// A label that is centred on a shape of the given ink, and legible against it.
    pub(crate) fn on(background: Ink, text: impl Into<String>, centre: Point) -> Self {
        Self { background: Some(background), ..Self::new(text, centre, Anchor::Middle) }
    }

    pub fn ink(&self, theme: Theme) -> Ink {
        self.background.map_or(self.ink, |background| background.for_text(theme))
    }

    pub(crate) fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub(crate) fn heading(self) -> Self {
        Self { ink: Ink::Text, bold: true, ..self }
    }

    pub(crate) fn width_of(text: &str) -> f64 {
        text.chars().count() as f64 * Self::CHARACTER_WIDTH
    }

    /// The width of the widest of some texts, or 0 if there are none.
    pub(crate) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| Self::width_of(text.as_ref())).fold(0.0, f64::max)
    }

    /// Cuts a text that is wider than `width`, and ends it with an ellipsis.
    pub(crate) fn shortened(text: &str, width: f64) -> String {
        let room = (width / Self::CHARACTER_WIDTH) as usize;
        if text.chars().nth(room).is_none() {
            return text.into();
        }
        let kept: String = text.chars().take(room.saturating_sub(1)).collect();
        kept + "…"
    }

    pub fn baseline(&self) -> f64 {
        self.y + Self::SIZE * 0.35
    }
}

impl From<Label> for Shape<'_> {
    fn from(label: Label) -> Self {
        Self::Text(label)
    }
}
