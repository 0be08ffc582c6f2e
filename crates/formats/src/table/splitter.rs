//! Cuts the lines of a table into rows of cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};
use gridloom_schema::limits::MAX_LINE_BYTES;

use crate::Cause;
use crate::lines::Line;
use crate::number::{Fault, refuse_grouping};

/// This byte stands in for a separator of several bytes, as the CSV reader takes only one.
const UNIT_SEPARATOR: &str = "\x1f";

/// Cuts lines into cells. A quoted cell can span lines.
pub(crate) struct Splitter {
    separator: &'static str,
    reader: Reader,
    /// The text of the current row's cells, end to end.
    bytes: Vec<u8>,
    /// Where each of those cells ends in `bytes`.
    ends: Vec<usize>,
    /// The row that a line left open, inside a quoted cell.
    unfinished: Option<PartialRow>,
}

/// How much of the splitter's `bytes` and `ends` a row fills so far.
#[derive(Clone, Copy)]
struct PartialRow {
    bytes: usize,
    cells: usize,
    first_line: u32,
}

pub(crate) struct Row<'a> {
    text: &'a str,
    ends: &'a [usize],
    separator: &'static str,
    pub line: u32,
}

impl<'a> Row<'a> {
    /// The trimmed text of a cell. A cell past the row's end is empty.
    pub fn cell(&self, index: usize) -> &'a str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        let cell = self.text[start..end].trim();
        // Between bars the reader keeps quotes, and only a spreadsheet that quotes every cell puts them there.
        if let Some(unquoted) = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
            && self.separator.starts_with('|')
        {
            return unquoted;
        }
        cell
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.ends.len()).map(|index| self.cell(index))
    }

    /// Refuses a cell such as `1.500` between semicolons. Where those part cells, points often group thousands.
    pub fn check_points(&self, cell: &str) -> Result<(), Fault> {
        if self.separator == ";" { refuse_grouping(cell, '.') } else { Ok(()) }
    }

    /// Whether it has text past the header's columns.
    pub fn overflows(&self, columns: usize) -> bool {
        (columns..self.ends.len()).any(|index| !self.cell(index).is_empty())
    }

    /// Whether it is a spreadsheet's row of sums.
    pub fn is_total(&self) -> bool {
        let label = self.cell(0).trim_end_matches(':');
        ["total", "totals", "sum", "grand total"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(label))
    }

    pub fn is_blank(&self) -> bool {
        !self.overflows(0)
    }
}

impl Splitter {
    pub fn new(separator: &'static str) -> Self {
        let delimiter = if separator.len() > 1 { UNIT_SEPARATOR } else { separator };
        // Slurm parts its fields with bars, and never quotes them.
        let reader = ReaderBuilder::new()
            .delimiter(delimiter.as_bytes()[0])
            .quoting(!separator.starts_with('|'))
            .terminator(Terminator::Any(b'\n'))
            .build();
        Self { separator, reader, bytes: Vec::new(), ends: Vec::new(), unfinished: None }
    }

    pub fn cells_of(text: &str, separator: &'static str) -> Vec<String> {
        let mut splitter = Self::new(separator);
        match splitter.feed(&Line { text, number: 1, is_ended: true }) {
            Ok(Some(row)) => row.cells().map(Into::into).collect(),
            Ok(None) | Err(_) => Vec::new(),
        }
    }

    /// The row that this line ends, if it ends one.
    pub fn feed(&mut self, line: &Line<'_>) -> Result<Option<Row<'_>>, Cause> {
        let new_row = PartialRow { bytes: 0, cells: 0, first_line: line.number };
        let mut row = self.unfinished.take().unwrap_or(new_row);
        let respelled = match self.separator {
            " " => Some(line.text.split_whitespace().collect::<Vec<_>>().join(" ")),
            long if long.len() > 1 => Some(line.text.replace(long, UNIT_SEPARATOR)),
            _ => None,
        };
        let text = respelled.as_deref().unwrap_or(line.text);
        // Each byte of the line, and its line break, adds at most one byte or one cell. The reader needs one to spare.
        let room = text.len() + 2;
        self.bytes.resize(self.bytes.len().max(row.bytes + room), 0);
        self.ends.resize(self.ends.len().max(row.cells + room), 0);
        // The reader would take an empty piece for the end of the file.
        for piece in [text, "\n"].into_iter().filter(|piece| !piece.is_empty()) {
            let (result, _, more_bytes, more_cells) = self.reader.read_record(
                piece.as_bytes(),
                &mut self.bytes[row.bytes..],
                &mut self.ends[row.cells..],
            );
            row.bytes += more_bytes;
            row.cells += more_cells;
            if result == ReadRecordResult::Record {
                let text =
                    str::from_utf8(&self.bytes[..row.bytes]).expect("cells are cut at ASCII marks");
                let ends = &self.ends[..row.cells];
                return Ok(Some(Row {
                    text,
                    ends,
                    separator: self.separator,
                    line: row.first_line,
                }));
            }
        }
        let length = row.bytes + row.cells;
        if length > 0 {
            self.unfinished = Some(row);
        }
        if length > MAX_LINE_BYTES {
            self.check_quotes_closed()?;
        }
        Ok(None)
    }

    pub fn is_within_quotes(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn check_quotes_closed(&self) -> Result<(), Cause> {
        let Some(row) = self.unfinished else { return Ok(()) };
        Err(Cause::at_line(
            row.first_line as usize,
            "a quotation mark opens here, and never closes.",
        ))
    }
}
