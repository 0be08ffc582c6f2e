//! A grid of coloured cells, each with its figure.

use crate::legend::{Entry, legend};
use crate::{Anchor, Ink, Label, Rect, Scene, Shape};

const ROW_HEIGHT: f64 = 28.0;
/// The cells reach at least this far to the right.
const LEAST_RIGHT: f64 = 510.0;
const CELL_GAP: f64 = 2.0;

pub(crate) struct Heat {
    pub title: String,
    pub entries: Vec<Entry>,
    pub across: HeatAxis,
    pub down: HeatAxis,
    /// The tiles are listed row by row.
    pub tiles: Vec<Tile>,
}

pub(crate) struct HeatAxis {
    pub title: String,
    pub labels: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Tile {
    pub ink: Ink,
    pub text: String,
}

impl Heat {
    /// Returns the picture, and the area of each tile.
    pub fn draw(self) -> (Scene<'static>, Vec<Rect>) {
        let Self { title, mut entries, across, down, tiles } = self;
        let columns = across.labels.len();
        let left = 14.0 + Label::widest(&down.labels).max(Label::width_of(&down.title));
        let widest_text =
            Label::widest(&across.labels).max(Label::widest(tiles.iter().map(|tile| &tile.text)));
        let column_width = (10.0 + widest_text).max((LEAST_RIGHT - left) / columns as f64);
        let width = left + column_width * columns as f64 + 10.0;

        entries.insert(0, Entry::heading(&title));
        let legend = legend(&entries, 6.0, width, 2.0);
        let mut shapes = legend.shapes;
        let top = legend.height + 22.0;
        let bottom = top + ROW_HEIGHT * down.labels.len() as f64;
        let area_at = |row: usize, column: usize| {
            let x = left + column_width * column as f64;
            let y = top + ROW_HEIGHT * row as f64;
            Rect {
                left: x,
                top: y,
                right: x + column_width - CELL_GAP,
                bottom: y + ROW_HEIGHT - CELL_GAP,
            }
        };

        let mut areas = Vec::new();
        for (index, Tile { ink, text }) in tiles.into_iter().enumerate() {
            let area = area_at(index / columns, index % columns);
            shapes.push(Shape::Fill(area, ink));
            shapes.push(Label::on(ink, text, area.centre()).into());
            areas.push(area);
        }
        for (column, label) in across.labels.iter().enumerate() {
            let (x, _) = area_at(0, column).centre();
            shapes.push(Label::new(label, (x, bottom + 10.0), Anchor::Middle).into());
        }
        for (row, label) in down.labels.iter().enumerate() {
            let (_, y) = area_at(row, 0).centre();
            shapes.push(Label::new(label, (left - 8.0, y), Anchor::End).into());
        }
        let down_title = Label::new(down.title, (left - 8.0, top - 9.0), Anchor::End);
        let across_title =
            Label::new(across.title, (left.midpoint(width), bottom + 28.0), Anchor::Middle);
        shapes.push(down_title.heading().into());
        shapes.push(across_title.heading().into());
        (Scene { width, height: bottom + 40.0, title, shapes }, areas)
    }
}
