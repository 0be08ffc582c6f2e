//! A grid of coloured cells, each with its figure.

use crate::legend::{Entry, legend};
use crate::{Anchor, Ink, Label, Rect, Scene, Shape};

const ROW_HEIGHT: f64 = 28.0;

pub(crate) struct Heat {
    pub title: String,
    pub entries: Vec<Entry>,
    /// Each axis's title and labels.
    pub across: (String, Vec<String>),
    pub down: (String, Vec<String>),
    /// Row by row.
    pub cells: Vec<(Ink, String)>,
}

impl Heat {
    /// With where each cell is.
    pub fn draw(self) -> (Scene<'static>, Vec<Rect>) {
        let Self { title, entries, across, down, cells } = self;
        let widest = |labels: &mut dyn Iterator<Item = &String>| {
            labels.map(|label| Label::width_of(label)).fold(0.0, f64::max)
        };
        let left = 14.0 + widest(&mut down.1.iter().chain([&down.0]));
        let columns = across.1.len();
        let step = (10.0 + widest(&mut across.1.iter().chain(cells.iter().map(|cell| &cell.1))))
            .max((510.0 - left) / columns as f64);
        let width = left + step * columns as f64 + 10.0;
        let (mut shapes, top) =
            legend(&[vec![(None, title.clone())], entries].concat(), 6.0, width, 2.0);
        let (top, bottom) = (top + 22.0, top + 22.0 + ROW_HEIGHT * down.1.len() as f64);
        let area = |cell: usize| {
            let (x, y) =
                (left + step * (cell % columns) as f64, top + ROW_HEIGHT * (cell / columns) as f64);
            Rect { left: x, top: y, right: x + step - 2.0, bottom: y + ROW_HEIGHT - 2.0 }
        };
        let areas: Vec<Rect> = (0..cells.len()).map(area).collect();
        for ((ink, text), &area) in cells.into_iter().zip(&areas) {
            shapes.extend([
                Shape::Fill(area, ink),
                Label { ink: ink.contrast(), ..Label::new(text, area.centre(), Anchor::Middle) }
                    .into(),
            ]);
        }
        shapes.extend(across.1.iter().enumerate().map(|(column, label)| {
            Label::new(label, (area(column).centre().0, bottom + 10.0), Anchor::Middle).into()
        }));
        shapes.extend(down.1.iter().enumerate().map(|(row, label)| {
            Label::new(label, (left - 8.0, area(row * columns).centre().1), Anchor::End).into()
        }));
        shapes.push(Label::new(down.0, (left - 8.0, top - 9.0), Anchor::End).heading().into());
        shapes.push(
            Label::new(across.0, (left.midpoint(width), bottom + 28.0), Anchor::Middle)
                .heading()
                .into(),
        );
        (Scene { width, height: bottom + 40.0, title, shapes }, areas)
    }
}
