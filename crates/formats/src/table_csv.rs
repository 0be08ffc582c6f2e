//! Writes any table as CSV that a spreadsheet can open safely.

use std::io::{self, Write};

use gridloom_base::spreadsheet::as_number_or_text;

/// Numbers stay numbers, and all else stays text.
pub fn write_table(out: impl Write, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    for row in rows {
        table.write_record(row.iter().map(|cell| as_number_or_text(cell).into_owned()))?;
    }
    table.flush()
}
