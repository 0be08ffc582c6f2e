//! Results as rows of plain numbers and text.

use std::fmt;
use std::iter::once;

use gridloom_base::spreadsheet::needs_mark;
use gridloom_formats::write_table;
use gridloom_present::{self as present, Datum, Heading};

/// One field of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// A figure, unrounded and in the unit of the JSON: seconds for times, and 0 to 1 for shares.
    Number(f64),
    /// A name, an id or a sentence.
    Text(String),
    /// The figure is undefined here.
    Empty,
}

impl Cell {
    /// The figure, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if it is that.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Empty => f.pad(""),
        }
    }
}

pub(super) fn text(words: impl ToString) -> Cell {
    Cell::Text(words.to_string())
}

pub(super) fn number(figure: impl Into<f64>) -> Cell {
    Cell::Number(figure.into())
}

pub(super) fn maybe(figure: Option<f64>) -> Cell {
    figure.map_or(Cell::Empty, Cell::Number)
}

/// A table of a [`Report`](crate::Report). Each row has a cell for each column.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The cells, row by row.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// The cells of the column with this name, from the first row on.
    pub fn column<'a>(&'a self, name: &str) -> Option<impl Iterator<Item = &'a Cell> + use<'a>> {
        let place = self.columns.iter().position(|column| column == name)?;
        Some(self.rows.iter().map(move |row| &row[place]))
    }

    /// Text that a spreadsheet would take for a formula gets an apostrophe before it.
    pub fn to_csv(&self) -> String {
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
        let mut bytes = Vec::new();
        write_table(&mut bytes, once(self.columns.clone()).chain(rows))
            .expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("the cells are text")
    }

    pub(super) fn new<'a>(columns: impl IntoIterator<Item = &'a str>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(super) fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let row: Vec<Cell> = cells.into_iter().collect();
        debug_assert_eq!(row.len(), self.columns.len());
        self.rows.push(row);
    }

    /// The data behind a table that the page and the command line show.
    pub(super) fn of_shown(shown: &present::Table) -> Self {
        let columns: Vec<String> = shown.headings.iter().flat_map(column_names).collect();
        let mut table = Self { columns, rows: Vec::new() };
        for row in &shown.rows {
            table.push(row.all_cells().flat_map(|cell| &cell.data).map(|datum| match datum {
                Datum::Words(words) => text(words),
                Datum::Number(figure) => maybe(*figure),
            }));
        }
        table
    }

    /// Reads back a table that Gridloom wrote. A column is of numbers if all its cells are.
    pub(super) fn of_csv(bytes: &[u8]) -> Self {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(bytes);
        let lines: Vec<csv::StringRecord> =
            reader.records().collect::<Result<_, _>>().expect("Gridloom writes valid CSV");
        let (headings, lines) = lines.split_first().expect("a table has headings");
        let holds_numbers = |column: usize| {
            let mut fields = lines.iter().map(|line| &line[column]);
            fields.all(|field| field.is_empty() || field.parse().is_ok_and(f64::is_finite))
        };
        let are_numbers: Vec<bool> = (0..headings.len()).map(holds_numbers).collect();
        let mut table = Self::new(headings.iter().map(unmarked));
        for line in lines {
            table.push(line.iter().zip(&are_numbers).map(|(field, &is_number)| {
                if is_number || field.is_empty() {
                    maybe(field.parse().ok())
                } else {
                    text(unmarked(field))
                }
            }));
        }
        table
    }
}

/// Drops the apostrophe that keeps a spreadsheet from taking text for a formula.
fn unmarked(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| needs_mark(rest)).unwrap_or(field)
}

/// A figure goes by its JSON key, if it has one. Any other label is written like a key, so `Wait (s)` is `wait_s`.
fn column_names(heading: &Heading) -> Vec<String> {
    if let (Some(key), [_]) = (heading.key, heading.saved_as.as_slice()) {
        return vec![key.into()];
    }
    heading.saved_as.iter().map(|label| snake_case(label)).collect()
}

fn snake_case(label: &str) -> String {
    let label = label.to_lowercase().replace(" (0 to 1)", "").replace('%', " percent");
    let words = label.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
