use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};
use gridloom_schema::limits::MAX_LINE_BYTES;

use crate::Cause;
use crate::lines::Line;
use crate::number::{Fault, refuse_grouping};

/// Stands in for a separator of several bytes.
const UNIT_SEPARATOR: &str = "\x1f";

/// Cuts lines into cells. A quoted cell can span lines.
pub(crate) struct Splitter {
    separator: &'static str,
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `bytes` and of `ends` an unfinished row fills, and its first line.
    unfinished: Option<(usize, usize, u32)>,
}

pub(crate) struct Row<'a> {
    text: &'a str,
    ends: &'a [usize],
    separator: &'static str,
    pub line: u32,
}

impl<'a> Row<'a> {
    /// One that is absent is empty.
    pub fn cell(&self, index: usize) -> &'a str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let cell = &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end];
        let cell = cell.trim();
        // Between bars, only a spreadsheet that quotes every cell puts quotes.
        cell.strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|_| self.separator.starts_with('|'))
            .unwrap_or(cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.ends.len()).map(|index| self.cell(index))
    }

    /// Semicolons part cells where commas mark decimals, and there points group thousands.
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
        // Slurm parts its fields with bars, and never quotes them.
        let reader = ReaderBuilder::new()
            .delimiter(if separator.len() > 1 { UNIT_SEPARATOR } else { separator }.as_bytes()[0])
            .quoting(!separator.starts_with('|'))
            .terminator(Terminator::Any(b'\n'))
            .build();
        Self { separator, reader, bytes: Vec::new(), ends: Vec::new(), unfinished: None }
    }

    pub fn cells_of(text: &str, separator: &'static str) -> Vec<String> {
        let mut splitter = Self::new(separator);
        let row = splitter.feed(&Line { text, number: 1, is_ended: true }).ok().flatten();
        row.iter().flat_map(Row::cells).map(Into::into).collect()
    }

    /// The row that this line ends, if it ends one.
    pub fn feed(&mut self, line: &Line<'_>) -> Result<Option<Row<'_>>, Cause> {
        let (mut filled, mut cells, first_line) =
            self.unfinished.take().unwrap_or((0, 0, line.number));
        let respelled = match self.separator {
            " " => Some(line.text.split_whitespace().collect::<Vec<_>>().join(" ")),
            long if long.len() > 1 => Some(line.text.replace(long, UNIT_SEPARATOR)),
            _ => None,
        };
        let text = respelled.as_deref().unwrap_or(line.text);
        self.bytes.resize(self.bytes.len().max(filled + text.len() + 2), 0);
        self.ends.resize(self.ends.len().max(cells + text.len() + 2), 0);
        for piece in [text, "\n"].into_iter().filter(|piece| !piece.is_empty()) {
            let (result, _, more_bytes, more_cells) = self.reader.read_record(
                piece.as_bytes(),
                &mut self.bytes[filled..],
                &mut self.ends[cells..],
            );
            (filled, cells) = (filled + more_bytes, cells + more_cells);
            if result == ReadRecordResult::Record {
                let text =
                    str::from_utf8(&self.bytes[..filled]).expect("cells are cut at ASCII marks");
                return Ok(Some(Row {
                    text,
                    ends: &self.ends[..cells],
                    separator: self.separator,
                    line: first_line,
                }));
            }
        }
        self.unfinished = (filled + cells > 0).then_some((filled, cells, first_line));
        if filled + cells > MAX_LINE_BYTES {
            self.finish()?;
        }
        Ok(None)
    }

    pub fn finish(&self) -> Result<(), Cause> {
        self.unfinished.map_or(Ok(()), |(.., line)| {
            Err(Cause::at_line(line as usize, "a quotation mark opens here, and never closes."))
        })
    }
}
