//! Finds the separator and the first rows of a table that has no header to go by.

use super::{Separator, Splitter};

const LINES_TRIED: usize = 30;
const ROWS_KEPT: usize = 4;
/// A job needs a submit time, a run time and a width.
const LEAST_COLUMNS: usize = 3;
/// A row has at least this many cells that begin with a digit.
const LEAST_NUMBERS: usize = 2;

/// The start of a table, found without the help of a header.
pub(crate) struct Sample {
    pub separator: Separator,
    /// The line of the first of `rows`.
    pub first_row: u32,
    pub rows: Vec<Vec<String>>,
}

impl Sample {
    /// Uses the first separator that gives most lines the same number of cells.
    pub fn of(head: &str) -> Option<Self> {
        let has_figures = |text: &str| {
            text.contains(|c: char| c.is_ascii_digit()) && !text.starts_with(['#', ';'])
        };
        let lines: Vec<(u32, &str)> = (1..)
            .zip(head.lines())
            .filter(|(_, text)| has_figures(text))
            .take(LINES_TRIED)
            .collect();
        Separator::usual().into_iter().find_map(|separator| Self::split_at(separator, &lines))
    }

    /// Splits numbered lines at `separator`, if that makes rows of at least half of them.
    fn split_at(separator: Separator, lines: &[(u32, &str)]) -> Option<Self> {
        let mut rows: Vec<(u32, Vec<String>)> = lines
            .iter()
            .filter(|(_, text)| separator.is_in(text))
            .map(|&(line, text)| (line, Splitter::cells_of(text, &separator)))
            .collect();
        let (_, middle_row) = rows.get(rows.len() / 2)?;
        let columns = middle_row.len();
        let is_number = |cell: &&String| cell.starts_with(|c: char| c.is_ascii_digit());
        rows.retain(|(_, cells)| {
            cells.len() == columns && cells.iter().filter(is_number).count() >= LEAST_NUMBERS
        });
        if columns < LEAST_COLUMNS || 2 * rows.len() < lines.len() {
            return None;
        }
        let (first_row, _) = rows[0];
        let rows = rows.into_iter().take(ROWS_KEPT).map(|(_, cells)| cells).collect();
        Some(Self { separator, first_row, rows })
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }
}
