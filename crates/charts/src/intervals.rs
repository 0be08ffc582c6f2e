//! A chart with one row for each of several things: its name, a dot for its value, and a bar for its interval.

use crate::axis::Tick;
use crate::legend::{Entry, legend};
use crate::{Anchor, Ink, Label, Rect, Scene, Shape};

const WIDTH: f64 = 520.0;
const ROW_HEIGHT: f64 = 22.0;
const BAR_HEIGHT: f64 = 9.0;
const DOT_RADIUS: f64 = 3.5;
const LONGEST_NAME: f64 = 130.0;
const LABEL_GAP: f64 = 8.0;

pub(crate) struct Row {
    pub name: String,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    /// A second value, which is drawn as a stroke.
    pub mark: Option<f64>,
    /// The index of the row's colour among those of series.
    pub series: usize,
}

pub(crate) struct Intervals {
    pub title: String,
    pub axis_title: String,
    pub entries: Vec<Entry>,
    pub rows: Vec<Row>,
}

impl Intervals {
    pub const MARK: Ink = Ink::Text;

    /// The axis covers every row and 0, with a margin.
    fn extent(&self) -> (f64, f64) {
        let mut low = 0.0_f64;
        let mut high = 0.0_f64;
        for row in &self.rows {
            let ends = row.interval.into_iter().flat_map(<[f64; 2]>::from);
            for value in ends.chain([row.value]).chain(row.mark) {
                low = low.min(value);
                high = high.max(value);
            }
        }
        let margin = (high - low).max(1.0) * 0.04;
        (low - margin, high + margin)
    }

    /// `ticks_between` gives the ticks of the axis from its ends.
    pub fn draw(self, ticks_between: impl Fn(f64, f64) -> Vec<Tick>) -> Scene<'static> {
        let (from, to) = self.extent();
        let legend = legend(&self.entries, 6.0, WIDTH, 2.0);
        let names: Vec<_> =
            self.rows.iter().map(|row| Label::shortened(&row.name, LONGEST_NAME)).collect();
        let top = legend.height + 8.0;
        let area = Rect {
            left: 16.0 + Label::widest(&names),
            top,
            right: WIDTH - 18.0,
            bottom: top + ROW_HEIGHT * self.rows.len() as f64,
        };
        let x = |value: f64| area.left + (value - from) / (to - from) * area.width();
        let upright = |value: f64, (top, bottom): (f64, f64), ink: Ink, width: f64| Shape::Line {
            points: vec![(x(value), top), (x(value), bottom)],
            ink,
            width,
        };

        let mut shapes = legend.shapes;
        let mut free_from = 0.0;
        for Tick { value, label } in ticks_between(from, to) {
            let ink = if value == 0.0 { Ink::FaintText } else { Ink::Rule };
            shapes.push(upright(value, (area.top, area.bottom + 4.0), ink, 1.0));
            let reach = Label::width_of(&label) / 2.0;
            if x(value) - reach >= free_from && x(value) + reach <= WIDTH {
                shapes
                    .push(Label::new(label, (x(value), area.bottom + 13.0), Anchor::Middle).into());
                free_from = x(value) + reach + LABEL_GAP;
            }
        }
        for (index, (row, name)) in self.rows.iter().zip(names).enumerate() {
            let y = area.top + ROW_HEIGHT * (index as f64 + 0.5);
            shapes.push(Label::new(name, (area.left - 8.0, y), Anchor::End).into());
            let ink = Ink::Series(row.series);
            if let Some((low, high)) = row.interval {
                let half = BAR_HEIGHT / 2.0;
                let bar = Rect { left: x(low), top: y - half, right: x(high), bottom: y + half };
                shapes.push(Shape::Fill(bar, Ink::Band(row.series)));
                shapes.push(Shape::Line {
                    points: vec![(x(low), y), (x(high), y)],
                    ink,
                    width: 1.5,
                });
            }
            shapes.push(Shape::Dot { centre: (x(row.value), y), radius: DOT_RADIUS, ink });
            if let Some(mark) = row.mark {
                shapes.push(upright(mark, (y - 7.0, y + 7.0), Self::MARK, 2.0));
            }
        }
        let (middle, _) = area.centre();
        let axis_title = Label::new(self.axis_title, (middle, area.bottom + 31.0), Anchor::Middle);
        shapes.push(axis_title.heading().into());
        Scene { width: WIDTH, height: area.bottom + 42.0, title: self.title, shapes }
    }
}
