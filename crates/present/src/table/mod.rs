//! A table of results, which each front end lays out in its own way, and which can be saved as CSV, Markdown
//! or LaTeX.
//!
//! A cell has a text for people, such as `4 h 43 min`, and the data behind that text for a file.

mod cell;
mod csv;
mod format;
mod heading;
mod latex;
mod markdown;

pub use cell::{Cell, Datum};
use gridloom_schema::report::Column;
pub use heading::Heading;

/// A label and its value, as one line of a list.
pub type Fact = (&'static str, String);

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The first heading stands over the rows' names, and the others over their cells.
    pub headings: Vec<Heading>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: Cell,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn new(name: impl Into<Cell>, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { name: name.into(), cells: cells.into_iter().map(Into::into).collect() }
    }

    /// The name and then the cells, which is one for each heading.
    pub fn all_cells(&self) -> impl Iterator<Item = &Cell> {
        std::iter::once(&self.name).chain(&self.cells)
    }
}

impl Table {
    /// A table with no rows yet.
    pub fn new(headings: impl IntoIterator<Item = impl Into<Heading>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// A table with a row for each item. `heading` stands over the items' names.
    pub fn of_columns<'a, R: 'a>(
        heading: &str,
        columns: impl IntoIterator<Item = &'a Column<R>>,
        items: &[R],
        name: impl Fn(&R) -> Cell,
    ) -> Self {
        let mut table = Self::new([heading]);
        table.rows.extend(items.iter().map(|item| Row::new(name(item), Vec::<Cell>::new())));
        for column in columns {
            table.push_figures(column, items);
        }
        table
    }

    /// Adds a column on the right, with the figure of each row's item. One that is not a number shows as a dash.
    pub fn push_figures<R>(&mut self, column: &Column<R>, items: &[R]) {
        let figure = |item: &R| Some((column.value)(item)).filter(|value| !value.is_nan());
        let cells = items.iter().map(|item| Cell::figure(column.unit, figure(item)));
        self.push_column(Heading::of_column(column), cells);
    }

    pub fn push(
        &mut self,
        name: impl Into<Cell>,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) {
        self.rows.push(Row::new(name, cells));
    }

    /// Adds a column on the right, which has one cell for each row.
    pub fn push_column(&mut self, heading: Heading, cells: impl IntoIterator<Item = Cell>) {
        self.headings.push(heading);
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.cells.push(cell);
        }
    }
}

/// The text of a cell, which is a dash if its figure is undefined.
pub(crate) fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "–".into())
}
