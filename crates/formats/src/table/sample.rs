use super::Splitter;
use super::header::SEPARATORS;

const LINES_TRIED: usize = 30;
const ROWS_KEPT: usize = 4;
/// A job needs a submit time, a run time and a width.
const LEAST_COLUMNS: usize = 3;

/// The start of a table, found without the help of a header.
pub(crate) struct Sample {
    pub separator: &'static str,
    /// The line of the first of `rows`.
    pub first_row: u32,
    pub rows: Vec<Vec<String>>,
}

impl Sample {
    /// By the first separator that gives most lines the same number of cells.
    pub fn of(head: &str) -> Option<Self> {
        let has_figures = |text: &str| {
            text.contains(|c: char| c.is_ascii_digit()) && !text.starts_with(['#', ';'])
        };
        let lines: Vec<(u32, &str)> = (1..)
            .zip(head.lines())
            .filter(|(_, text)| has_figures(text))
            .take(LINES_TRIED)
            .collect();
        SEPARATORS.into_iter().find_map(|separator| {
            let present = lines.iter().filter(|(_, text)| text.contains(separator));
            let mut rows: Vec<_> =
                present.map(|&(line, text)| (line, Splitter::cells_of(text, separator))).collect();
            let usual = rows.get(rows.len() / 2)?.1.len();
            let is_number = |cell: &&String| cell.starts_with(|c: char| c.is_ascii_digit());
            rows.retain(|(_, cells)| {
                cells.len() == usual && cells.iter().filter(is_number).count() >= 2
            });
            (usual >= LEAST_COLUMNS && 2 * rows.len() >= lines.len()).then(|| Self {
                separator,
                first_row: rows[0].0,
                rows: rows.into_iter().take(ROWS_KEPT).map(|(_, cells)| cells).collect(),
            })
        })
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }
}
