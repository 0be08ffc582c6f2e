use std::io::{self, Write};

use crate::jobs_csv::as_text;

/// Numbers stay numbers, and all else stays text.
pub fn write_table(out: impl Write, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    for row in rows {
        table.write_record(row.iter().map(|cell| {
            if cell.parse().is_ok_and(f64::is_finite) { cell.clone() } else { as_text(cell).into() }
        }))?;
    }
    table.flush()
}
