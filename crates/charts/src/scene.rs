use crate::Ink;

pub const FONT_FAMILY: &str = "Inter, system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";

/// Shapes from back to front, in pixels from the top left.
pub struct Scene<'a> {
    pub width: f64,
    pub height: f64,
    pub title: String,
    pub shapes: Vec<Shape<'a>>,
}

/// A scene whose parts can be pointed at.
pub struct Chart<T> {
    pub scene: Scene<'static>,
    /// What the time axis spans, if it has one.
    pub plot: Rect,
    /// From back to front.
    pub spots: Vec<(Rect, T)>,
}

impl<T> Chart<T> {
    pub fn at(&self, point: (f64, f64)) -> Option<&T> {
        self.spots.iter().rfind(|(area, _)| area.contains(point)).map(|(_, thing)| thing)
    }
}

pub enum Shape<'a> {
    Fill(Rect, Ink),
    Outline(Rect, Ink),
    Line {
        points: Vec<(f64, f64)>,
        ink: Ink,
        width: f64,
    },
    Area {
        points: Vec<(f64, f64)>,
        ink: Ink,
    },
    Dot {
        centre: (f64, f64),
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
    Clipped(Rect, Vec<Shape<'a>>),
}

impl Shape<'_> {
    pub(crate) fn rule(from: (f64, f64), to: (f64, f64)) -> Self {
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
    pub fn around((x, y): (f64, f64), reach: f64) -> Self {
        Self { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> (f64, f64) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn contains(&self, (x, y): (f64, f64)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Less a hairline, if it can spare one, and never too small to show.
    pub(crate) fn parted(&self) -> Self {
        let parted = |size: f64| (size - (size / 6.0).min(1.0)).max(0.5);
        Self {
            right: self.left + parted(self.width()),
            bottom: self.top + parted(self.height()),
            ..*self
        }
    }

    pub(crate) fn holds(&self, text: &str) -> bool {
        self.height() >= Label::SIZE + 1.0 && self.width() >= Label::width_of(text) + 8.0
    }

    /// How far across and down it a point is, from 0 to 1.
    pub fn shares(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            ((x - self.left) / self.width()).clamp(0.0, 1.0),
            ((y - self.top) / self.height()).clamp(0.0, 1.0),
        )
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Label {
    pub text: String,
    pub x: f64,
    /// The middle of the line.
    pub y: f64,
    pub anchor: Anchor,
    pub ink: Ink,
    pub bold: bool,
}

impl Label {
    pub const SIZE: f64 = 12.0;
    /// Text is not measured, so that a layout needs no browser and is the same everywhere.
    const CHARACTER_WIDTH: f64 = 6.6;

    pub(crate) fn new(text: impl Into<String>, (x, y): (f64, f64), anchor: Anchor) -> Self {
        Self { text: text.into(), x, y, anchor, ink: Ink::FaintText, bold: false }
    }

    pub(crate) fn heading(self) -> Self {
        Self { ink: Ink::Text, bold: true, ..self }
    }

    pub(crate) fn width_of(text: &str) -> f64 {
        text.chars().count() as f64 * Self::CHARACTER_WIDTH
    }

    pub(crate) fn shortened(text: &str, width: f64) -> String {
        let room = (width / Self::CHARACTER_WIDTH) as usize;
        match text.chars().nth(room) {
            Some(_) => text.chars().take(room.saturating_sub(1)).chain(['…']).collect(),
            None => text.into(),
        }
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
