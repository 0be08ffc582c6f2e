//! A small chart with two axes.

use gridloom_base::{Unit, text};

use crate::axis::{duration_levels, number_ticks};
use crate::legend::{Entry, legend};
use crate::{Anchor, Ink, Label, Rect, Scene, Shape};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 290.0;
const LINE_HEIGHT: f64 = 13.0;

pub(crate) enum Scale {
    Duration,
    Number,
    /// From 0 to 1.
    Share,
    /// Logarithmic, from 1 up.
    Count,
    /// At 0, 1, 2 and so on.
    Names(Vec<String>),
}

impl Scale {
    /// The scale that fits the values of a figure with this unit.
    pub fn of(unit: Unit) -> Self {
        match unit {
            Unit::Seconds => Self::Duration,
            Unit::ProcessorSeconds
            | Unit::PerSecond
            | Unit::Share
            | Unit::Probability
            | Unit::Count
            | Unit::RatioToBound
            | Unit::Money
            | Unit::Number => Self::Number,
        }
    }
}

pub(crate) struct Axis {
    title: String,
    scale: Scale,
    from: f64,
    to: f64,
}

impl Axis {
    /// Covers `values`, with a margin that does not pass below 0.
    pub fn new(title: &str, scale: Scale, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = values
            .into_iter()
            .fold((f64::MAX, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let low = low.min(high);
        let margin = if high > low { (high - low) * 0.07 } else { high.max(1.0) * 0.05 };
        let (from, to) = match &scale {
            Scale::Count => (1.0, high.max(10.0)),
            Scale::Share => (0.0, 1.0),
            Scale::Names(names) => (-0.6, names.len() as f64 - 0.4),
            _ => ((low - margin).max(low.min(0.0)), high + margin),
        };
        Self { title: title.into(), scale, from, to }
    }

    fn share_of(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Count => libm::log(value.max(1.0)) / libm::log(self.to),
            _ => (value - self.from) / (self.to - self.from),
        }
    }

    fn ticks(&self) -> Vec<(f64, String)> {
        match &self.scale {
            Scale::Duration => duration_levels(self.from, self.to),
            Scale::Number | Scale::Share => number_ticks(self.from, self.to),
            Scale::Count => {
                let decades = std::iter::successors(Some(1_u64), |decade| Some(decade * 10));
                decades
                    .take_while(|&decade| decade as f64 <= self.to)
                    .map(|decade| (decade as f64, text::count(decade)))
                    .collect()
            }
            Scale::Names(names) => {
                // Where they would collide, only some are shown.
                let room = (WIDTH - 70.0) / names.len() as f64;
                let step =
                    (names.iter().map(|name| Label::width_of(name) + 2.0).fold(1.0, f64::max)
                        / room)
                        .ceil() as usize;
                names
                    .iter()
                    .enumerate()
                    .step_by(step)
                    .map(|(index, name)| (index as f64, name.clone()))
                    .collect()
            }
        }
    }
}

pub(crate) struct Plot {
    x: Axis,
    y: Axis,
    area: Rect,
    pub shapes: Vec<Shape<'static>>,
}

impl Plot {
    /// `gutter` is room on the right for the names of levels.
    pub fn new(x: Axis, y: Axis, entries: &[Entry], gutter: f64) -> Self {
        let y_ticks = y.ticks();
        let left =
            14.0 + y_ticks.iter().map(|(_, label)| Label::width_of(label)).fold(0.0, f64::max);
        let heading = [(None, y.title.clone())];
        let (shapes, legend_height) = legend(&[&heading, entries].concat(), 6.0, WIDTH, 2.0);
        let area = Rect {
            left,
            top: legend_height + 12.0,
            right: WIDTH - 18.0 - gutter,
            bottom: HEIGHT - 40.0,
        };
        let mut plot = Self { x, y, area, shapes };
        for (value, label) in y_ticks {
            let y = plot.at((0.0, value)).1;
            plot.shapes.extend([
                Shape::rule((area.left, y), (area.right, y)),
                Label::new(label, (left - 6.0, y), Anchor::End).into(),
            ]);
        }
        for (value, label) in plot.x.ticks() {
            let x = plot.at((value, 0.0)).0;
            let tick = Shape::rule((x, area.bottom), (x, area.bottom + 4.0));
            plot.shapes
                .extend([tick, Label::new(label, (x, area.bottom + 13.0), Anchor::Middle).into()]);
        }
        let title =
            Label::new(&plot.x.title, (area.centre().0, HEIGHT - 10.0), Anchor::Middle).heading();
        plot.shapes.extend([
            Shape::rule((area.left, area.bottom), (area.right, area.bottom)),
            title.into(),
        ]);
        plot
    }

    pub fn at(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            self.area.left + self.x.share_of(x) * self.area.width(),
            self.area.bottom - self.y.share_of(y) * self.area.height(),
        )
    }

    pub fn line(&mut self, values: impl IntoIterator<Item = (f64, f64)>, ink: Ink, width: f64) {
        let points = values.into_iter().map(|value| self.at(value)).collect();
        self.shapes.push(Shape::Line { points, ink, width });
    }

    pub fn dot(&mut self, value: (f64, f64), radius: f64, ink: Ink) {
        self.shapes.push(Shape::Dot { centre: self.at(value), radius, ink });
    }

    /// From the bottom of the plot.
    pub fn bar(&mut self, (from, to): (f64, f64), value: f64, ink: Ink) {
        let ((left, top), right) = (self.at((from, value)), self.at((to, value)).0);
        self.shapes.push(Shape::Fill(Rect { left, top, right, bottom: self.area.bottom }, ink));
    }

    /// Horizontal lines, with their names in the gutter, pushed apart where they would collide.
    pub fn levels(&mut self, mut levels: Vec<(f64, String, Ink)>) {
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (left, right, count) = (self.area.left, self.area.right, levels.len());
        let mut below = f64::MAX;
        for (index, (value, name, ink)) in levels.into_iter().enumerate() {
            let y = self.at((0.0, value)).1;
            below = y
                .max(self.area.top + (count - 1 - index) as f64 * LINE_HEIGHT)
                .min(below - LINE_HEIGHT);
            self.shapes.push(Shape::Line {
                points: vec![(left, y), (right, y), (right + 9.0, below)],
                ink,
                width: 0.8,
            });
            self.shapes.push(
                Label { ink, ..Label::new(name, (right + 12.0, below), Anchor::Start) }.into(),
            );
        }
    }

    pub fn finish(self, title: &str) -> Scene<'static> {
        Scene { width: WIDTH, height: HEIGHT, title: title.into(), shapes: self.shapes }
    }
}
