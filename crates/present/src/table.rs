//! A table of text, which each front end lays out in its own way.

use gridloom_base::text;
use gridloom_schema::report::Column;

/// A label and its value, as one line of a list.
pub type Fact = (&'static str, String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The first heading stands over the rows' names, and the others over their cells.
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub name: String,
    pub cells: Vec<String>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// A table with a row for each item. `heading` stands over the items' names.
    pub fn of_columns<R>(
        heading: &str,
        columns: &[Column<R>],
        items: &[R],
        name: impl Fn(&R) -> String,
    ) -> Self {
        let mut table = Self::new([heading]);
        table.headings.extend(columns.iter().map(|column| column.label.to_owned()));
        for item in items {
            table.push(name(item), columns.iter().map(|column| column.text(item)));
        }
        table
    }

    pub fn push(&mut self, name: impl Into<String>, cells: impl IntoIterator<Item = String>) {
        self.rows.push(Row { name: name.into(), cells: cells.into_iter().collect() });
    }
}

/// The text of a cell, which is a dash if its figure is undefined.
pub(crate) fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "–".into())
}

/// The cell for a distance from the best value, which reports give in percent.
pub(crate) fn from_best(percent: Option<f64>) -> String {
    or_dash(percent.map(|percent| text::percent(percent / 100.0)))
}
