//! A small chart with two axes.

use gridloom_base::calendar::Calendar;
use gridloom_base::{Unit, text};

use crate::axis::{Tick, duration_ticks, number_ticks};
use crate::dates::date_ticks;
use crate::legend::{Entry, legend};
use crate::{Anchor, Ink, Label, Point, Rect, Scene, Shape};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 290.0;
const LINE_HEIGHT: f64 = 13.0;
const LABEL_GAP: f64 = 8.0;

pub(crate) enum Scale {
    Duration,
    /// The values are times of a log, and the axis has no margin.
    Dates(Calendar),
    Number,
    /// The axis runs from 0 to 1, whatever the values.
    Share,
    /// The axis is logarithmic, from 1 up.
    Logarithmic,
    /// The names stand at 0, 1, 2 and so on.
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
            | Unit::KilowattHours
            | Unit::Kilograms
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
    /// An axis that covers `values`, with a margin that does not pass below 0.
    pub fn new(title: &str, scale: Scale, values: impl IntoIterator<Item = f64>) -> Self {
        let mut low = f64::MAX;
        let mut high = 0.0_f64;
        for value in values {
            low = low.min(value);
            high = high.max(value);
        }
        // Without any values, both ends are 0.
        let low = low.min(high);
        let margin = if high > low { (high - low) * 0.07 } else { high.max(1.0) * 0.05 };
        let (from, to) = match &scale {
            Scale::Logarithmic => (1.0, high.max(10.0)),
            Scale::Share => (0.0, 1.0),
            Scale::Dates(_) => (low, high),
            Scale::Names(names) => (-0.6, names.len() as f64 - 0.4),
            Scale::Duration | Scale::Number => ((low - margin).max(low.min(0.0)), high + margin),
        };
        Self { title: title.into(), scale, from, to }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share_of(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Logarithmic => libm::log(value.max(1.0)) / libm::log(self.to),
            _ => (value - self.from) / (self.to - self.from),
        }
    }

    fn ticks(&self) -> Vec<Tick> {
        match &self.scale {
            Scale::Duration => duration_ticks(self.from, self.to),
            Scale::Dates(calendar) => date_ticks(calendar, self.from, self.to, WIDTH - 70.0),
            Scale::Number | Scale::Share => number_ticks(self.from, self.to),
            Scale::Logarithmic => decade_ticks(self.to),
            Scale::Names(names) => name_ticks(names),
        }
    }
}

fn decade_ticks(to: f64) -> Vec<Tick> {
    let mut ticks = Vec::new();
    let mut decade = 1_u64;
    while decade as f64 <= to {
        ticks.push(Tick { value: decade as f64, label: text::count(decade) });
        decade *= 10;
    }
    ticks
}

/// Where the names would collide, only every second or third one gets a tick, and so on.
fn name_ticks(names: &[String]) -> Vec<Tick> {
    let room = (WIDTH - 70.0) / names.len() as f64;
    let needed = names.iter().map(|name| Label::width_of(name) + 2.0).fold(1.0, f64::max);
    let step = (needed / room).ceil() as usize;
    let shown = names.iter().enumerate().step_by(step);
    shown.map(|(index, name)| Tick { value: index as f64, label: name.clone() }).collect()
}

/// A horizontal line that marks a value to compare with, such as a bound.
pub(crate) struct ReferenceLine {
    pub value: f64,
    pub name: String,
    pub ink: Ink,
}

/// Its methods take values on the axes, and not pixels.
pub(crate) struct Plot {
    x: Axis,
    y: Axis,
    area: Rect,
    shapes: Vec<Shape<'static>>,
}

impl Plot {
    /// Draws the legend and the axes. `gutter` is room on the right for the names of reference lines.
    pub fn new(x: Axis, y: Axis, entries: &[Entry], gutter: f64) -> Self {
        let heading = [Entry::heading(&y.title)];
        let legend = legend(&[&heading, entries].concat(), 6.0, WIDTH, 2.0);
        let y_ticks = y.ticks();
        let area = Rect {
            left: 14.0 + Label::widest(y_ticks.iter().map(|tick| &tick.label)),
            top: legend.height + 12.0,
            right: WIDTH - 18.0 - gutter,
            bottom: HEIGHT - 40.0,
        };
        let mut plot = Self { x, y, area, shapes: legend.shapes };
        plot.draw_y_axis(y_ticks);
        plot.draw_x_axis();
        plot
    }

    fn draw_y_axis(&mut self, ticks: Vec<Tick>) {
        let Rect { left, right, .. } = self.area;
        for tick in ticks {
            let y = self.pixel_y(tick.value);
            self.shapes.push(Shape::rule((left, y), (right, y)));
            self.shapes.push(Label::new(tick.label, (left - 6.0, y), Anchor::End).into());
        }
    }

    fn draw_x_axis(&mut self) {
        let Rect { left, right, bottom, .. } = self.area;
        // Names are spaced already. Of other labels, one that would touch the last or leave the picture is left out.
        let are_spaced = matches!(self.x.scale, Scale::Names(_));
        let mut free_from = 0.0;
        for tick in self.x.ticks() {
            let x = self.pixel_x(tick.value);
            self.shapes.push(Shape::rule((x, bottom), (x, bottom + 4.0)));
            let reach = Label::width_of(&tick.label) / 2.0;
            if are_spaced || (x - reach >= free_from && x + reach <= WIDTH) {
                self.shapes.push(Label::new(tick.label, (x, bottom + 13.0), Anchor::Middle).into());
                free_from = x + reach + LABEL_GAP;
            }
        }
        self.shapes.push(Shape::rule((left, bottom), (right, bottom)));
        let title =
            Label::new(&self.x.title, (left.midpoint(right), HEIGHT - 10.0), Anchor::Middle);
        self.shapes.push(title.heading().into());
    }

    fn pixel_x(&self, value: f64) -> f64 {
        self.area.left + self.x.share_of(value) * self.area.width()
    }

    fn pixel_y(&self, value: f64) -> f64 {
        self.area.bottom - self.y.share_of(value) * self.area.height()
    }

    /// Where a pair of values is drawn.
    pub fn at(&self, (x, y): (f64, f64)) -> Point {
        (self.pixel_x(x), self.pixel_y(y))
    }

    pub fn line(&mut self, values: impl IntoIterator<Item = (f64, f64)>, ink: Ink, width: f64) {
        let points = values.into_iter().map(|value| self.at(value)).collect();
        self.shapes.push(Shape::Line { points, ink, width });
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = (f64, f64)>, ink: Ink) {
        let points = corners.into_iter().map(|corner| self.at(corner)).collect();
        self.shapes.push(Shape::Area { points, ink });
    }

    pub fn dot(&mut self, value: (f64, f64), radius: f64, ink: Ink) {
        self.shapes.push(Shape::Dot { centre: self.at(value), radius, ink });
    }

    /// Draws a bar that rises from the bottom of the plot to `value`.
    pub fn bar(&mut self, (from, to): (f64, f64), value: f64, ink: Ink) {
        let bar = Rect {
            left: self.pixel_x(from),
            top: self.pixel_y(value),
            right: self.pixel_x(to),
            bottom: self.area.bottom,
        };
        self.shapes.push(Shape::Fill(bar, ink));
    }

    /// Draws the lines with their names in the gutter. Names that would collide are pushed apart.
    pub fn reference_lines(&mut self, mut lines: Vec<ReferenceLine>) {
        lines.sort_by(|a, b| a.value.total_cmp(&b.value));
        let Rect { left, top, right, .. } = self.area;
        let mut names_above = lines.len();
        let mut name_y = f64::MAX;
        for ReferenceLine { value, name, ink } in lines {
            names_above -= 1;
            let y = self.pixel_y(value);
            let highest = top + names_above as f64 * LINE_HEIGHT;
            let lowest = name_y - LINE_HEIGHT;
            name_y = y.max(highest).min(lowest);

            let points = vec![(left, y), (right, y), (right + 9.0, name_y)];
            self.shapes.push(Shape::Line { points, ink, width: 0.8 });
            let label = Label::new(name, (right + 12.0, name_y), Anchor::Start);
            self.shapes.push(label.inked(ink).into());
        }
    }

    pub fn finish(self, title: &str) -> Scene<'static> {
        Scene { width: WIDTH, height: HEIGHT, title: title.into(), shapes: self.shapes }
    }
}
