//! Moving through a chart's items with the keys.

use crate::{Chart, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// How a chart's items line up. Steps along the lines pass every item, and steps across them skip to the next line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
}

impl Lines {
    /// The line that an area is in, and how far along that line it begins.
    fn place(self, area: Rect) -> (f64, f64) {
        match self {
            Self::Rows => (area.top, area.left),
            // The items of a column differ in size, so only their centres line up.
            Self::Columns => (area.centre().0.round(), area.top),
        }
    }
}

/// Where the keys have come to. It holds a place and not an item, so that it outlives a redrawing of the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    area: Rect,
    /// Steps across the lines keep as near to this as they can, as a caret keeps its column in a text.
    along: f64,
}

impl<T: PartialEq> Chart<T> {
    /// One spot for each item, line by line. An item that has a chain of spots, such as a curve, gets its middle one.
    fn stops(&self, lines: Lines) -> Vec<&(Rect, T)> {
        let chains = self.spots.chunk_by(|(_, one), (_, other)| one == other);
        let mut stops: Vec<_> = chains.map(|chain| &chain[chain.len() / 2]).collect();
        stops.sort_by(|(one, _), (other, _)| {
            let (line, along) = lines.place(*one);
            let (other_line, other_along) = lines.place(*other);
            line.total_cmp(&other_line).then(along.total_cmp(&other_along))
        });
        stops
    }

    /// The item at a cursor, with its area.
    pub fn under(&self, cursor: Cursor) -> Option<&(Rect, T)> {
        let index =
            index_of_least(self.spots.iter().map(|(area, _)| difference(*area, cursor.area)))?;
        self.spots.get(index)
    }

    /// Moves a cursor. Without one, any step leads to the first item. A chart without items has no cursor.
    pub fn step(&self, from: Option<Cursor>, direction: Direction, lines: Lines) -> Option<Cursor> {
        let areas: Vec<Rect> = self.stops(lines).into_iter().map(|(area, _)| *area).collect();
        let at = |area: Rect| Cursor { area, along: lines.place(area).1 };
        let Some(cursor) = from else { return areas.first().copied().map(at) };
        let index = index_of_least(areas.iter().map(|&area| difference(area, cursor.area)))?;

        let is_forward = matches!(direction, Direction::Right | Direction::Down);
        let beyond: Vec<Rect> = if is_forward {
            areas[index + 1..].to_vec()
        } else {
            areas[..index].iter().rev().copied().collect()
        };
        let is_sideways = matches!(direction, Direction::Left | Direction::Right);
        if is_sideways == (lines == Lines::Rows) {
            return Some(beyond.first().copied().map_or(cursor, at));
        }

        let line_of = |area: Rect| lines.place(area).0;
        let Some(line) =
            beyond.into_iter().map(line_of).find(|&line| line != line_of(areas[index]))
        else {
            return Some(cursor);
        };
        let in_line: Vec<Rect> = areas.into_iter().filter(|&area| line_of(area) == line).collect();
        let nearest =
            index_of_least(in_line.iter().map(|&area| (at(area).along - cursor.along).abs()))?;
        Some(Cursor { area: in_line[nearest], ..cursor })
    }
}

/// How far the edges of two areas lie apart, in all.
fn difference(one: Rect, other: Rect) -> f64 {
    let gaps = [
        one.left - other.left,
        one.top - other.top,
        one.right - other.right,
        one.bottom - other.bottom,
    ];
    gaps.into_iter().map(f64::abs).sum()
}

/// The index of the first of the least values.
fn index_of_least(values: impl Iterator<Item = f64>) -> Option<usize> {
    let (index, _) = values.enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(index)
}
