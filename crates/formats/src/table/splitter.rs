//! Cuts the lines of a table into rows of cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};
use gridloom_schema::limits::MAX_LINE_BYTES;

use super::Separator;
use crate::Cause;
use crate::lines::Line;
use crate::number::{Fault, refuse_grouping};

/// Cuts lines into cells. A quoted cell can span lines.
pub(crate) struct Splitter {
    separator: Separator,
    /// It is slow to make, and most lines that are tried as a header have no quotes, so it is made on first use.
    reader: Option<Reader>,
    /// The text of the current row's cells, end to end, if the row has quotes.
    bytes: Vec<u8>,
    /// Where each cell of the current row ends.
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
    /// The bytes of `text` between one cell and the next.
    gap: usize,
    separator: &'a Separator,
    pub line: u32,
}

impl<'a> Row<'a> {
    /// The trimmed text of a cell. A cell past the row's end is empty.
    #[inline]
    pub fn cell(&self, index: usize) -> &'a str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = if index == 0 { 0 } else { self.ends[index - 1] + self.gap };
        let cell = &self.text[start..end];
        // Nearly every cell is bare, and to see that is far quicker than to trim it.
        let is_bare = |byte: &u8| (b'#'..=b'~').contains(byte);
        let bytes = cell.as_bytes();
        if bytes.first().is_none_or(is_bare) && bytes.last().is_none_or(is_bare) {
            return cell;
        }
        self.unwrapped(cell)
    }

    fn unwrapped(&self, cell: &'a str) -> &'a str {
        let cell = cell.trim();
        // Between bars the quotes are still there, and only a spreadsheet that quotes every cell puts them there.
        match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(unquoted) if matches!(self.separator, Separator::Unquoted(_)) => unquoted,
            _ => cell,
        }
    }

    /// The text from the start of one cell to the end of a later one, with any separators between them.
    pub fn stretch(&self, first: usize, last: usize) -> &'a str {
        let start = if first == 0 { 0 } else { self.ends[first - 1] + self.gap };
        self.text[start..self.ends[last]].trim()
    }

    pub fn cell_count(&self) -> usize {
        self.ends.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.ends.len()).map(|index| self.cell(index))
    }

    /// Refuses a cell such as `1.500` between semicolons. Where those part cells, points often group thousands.
    pub fn check_points(&self, cell: &str) -> Result<(), Fault> {
        if *self.separator == Separator::Quoted(b';') { refuse_grouping(cell, '.') } else { Ok(()) }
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
    pub fn new(separator: &Separator) -> Self {
        let separator = separator.clone();
        Self { separator, reader: None, bytes: Vec::new(), ends: Vec::new(), unfinished: None }
    }

    pub fn cells_of(text: &str, separator: &Separator) -> Vec<String> {
        let mut splitter = Self::new(separator);
        match splitter.feed(&Line { text, number: 1, is_ended: true }) {
            Ok(Some(row)) => row.cells().map(Into::into).collect(),
            Ok(None) | Err(_) => Vec::new(),
        }
    }

    /// The row that this line ends, if it ends one.
    pub fn feed<'a>(&'a mut self, line: &Line<'a>) -> Result<Option<Row<'a>>, Cause> {
        let text = line.text;
        let has_quotes = || memchr::memchr(b'"', text.as_bytes()).is_some();
        let gap = match &self.separator {
            Separator::Spaces => {
                let respaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
                return self.feed_quoted(&respaced, line.number);
            }
            Separator::Quoted(_) if self.unfinished.is_some() || has_quotes() => {
                return self.feed_quoted(text, line.number);
            }
            Separator::Quoted(mark) => ends_at_byte(text, *mark, &mut self.ends),
            Separator::Unquoted(mark) => ends_at_text(text, mark, &mut self.ends),
            Separator::Ruler(gaps) => ends_at_ruler(text, gaps, &mut self.ends),
        };
        self.ends.push(text.len());
        Ok(Some(Row { text, ends: &self.ends, gap, separator: &self.separator, line: line.number }))
    }

    fn feed_quoted(&mut self, text: &str, line: u32) -> Result<Option<Row<'_>>, Cause> {
        let delimiter = if let Separator::Quoted(mark) = self.separator { mark } else { b' ' };
        let reader = self.reader.get_or_insert_with(|| {
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build()
        });
        let new_row = PartialRow { bytes: 0, cells: 0, first_line: line };
        let mut row = self.unfinished.take().unwrap_or(new_row);
        // Each byte of the line, and its line break, adds at most one byte or one cell. The reader needs one to spare.
        let room = text.len() + 2;
        self.bytes.resize(self.bytes.len().max(row.bytes + room), 0);
        self.ends.resize(self.ends.len().max(row.cells + room), 0);
        // The reader would take an empty piece for the end of the file.
        for piece in [text, "\n"].into_iter().filter(|piece| !piece.is_empty()) {
            let (result, _, more_bytes, more_cells) = reader.read_record(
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
                let separator = &self.separator;
                return Ok(Some(Row { text, ends, gap: 0, separator, line: row.first_line }));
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

// Each of the functions below lists where all cells but the last end, and returns the length of the gaps.

/// Looks at eight bytes at a time, as cells are too short to repay a call to `memchr` for each.
fn ends_at_byte(text: &str, mark: u8, ends: &mut Vec<usize>) -> usize {
    const ONES: u64 = u64::MAX / 255;
    const LOW_BITS: u64 = 0x7f * ONES;
    ends.clear();
    let (words, rest) = text.as_bytes().as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(word) ^ (u64::from(mark) * ONES);
        // Only a byte without any difference keeps its high bit.
        let mut marks = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
        while marks != 0 {
            ends.push(8 * index + marks.trailing_zeros() as usize / 8);
            marks &= marks - 1;
        }
    }
    for (offset, &byte) in (8 * words.len()..).zip(rest) {
        if byte == mark {
            ends.push(offset);
        }
    }
    1
}

fn ends_at_text(text: &str, mark: &str, ends: &mut Vec<usize>) -> usize {
    if let &[byte] = mark.as_bytes() {
        return ends_at_byte(text, byte, ends);
    }
    ends.clear();
    ends.extend(text.match_indices(mark).map(|(offset, _)| offset));
    mark.len()
}

/// A line that is out of step with the ruler gets too few cells, and so is never misread.
fn ends_at_ruler(text: &str, gaps: &[usize], ends: &mut Vec<usize>) -> usize {
    let is_in_step = |&gap: &usize| text.as_bytes().get(gap).is_none_or(|&byte| byte == b' ');
    ends.clear();
    // An editor may have trimmed the spaces of the last cells.
    ends.extend(gaps.iter().copied().take_while(is_in_step).map(|gap| gap.min(text.len())));
    0
}
