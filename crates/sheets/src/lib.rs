//! Turns Parquet files and workbooks into CSV, which the readers of tables then take as any other.
//!
//! The libraries behind this are large, so the page loads this crate only once it meets such a file.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod parquet;
mod xlsx;

use gridloom_base::calendar::Calendar;
use gridloom_base::text::count;
use gridloom_formats::{Cause, Container, Converted};
use gridloom_schema::limits::MAX_SHEET_COLUMNS;

/// This is a [`gridloom_formats::Converter`].
pub fn convert(container: Container, bytes: Vec<u8>) -> Result<Converted, Cause> {
    match container {
        Container::Parquet => parquet::convert(bytes),
        Container::Xlsx => xlsx::convert(&bytes),
    }
}

fn check_columns(columns: usize) -> Result<(), Cause> {
    if columns > MAX_SHEET_COLUMNS {
        let most = count(MAX_SHEET_COLUMNS as u64);
        return Err(Cause::Malformed(format!(
            "the table has more than the limit of {most} columns."
        )));
    }
    Ok(())
}

/// Writes the milliseconds from 1970 as a date and a time.
fn date_text(millis: i64) -> String {
    let unshifted = Calendar { zone: String::new(), shifts: vec![(0.0, 0.0)] };
    let to_the_second = unshifted.show(millis.div_euclid(1_000) as f64);
    match millis.rem_euclid(1_000) {
        0 => to_the_second,
        fraction => format!("{to_the_second}.{fraction:03}"),
    }
}

/// Writes a duration with its unit, so that no heading can give it another.
fn duration_text(seconds: f64) -> String {
    if seconds < 0.0 {
        String::new()
    } else {
        format!("{}s", (seconds * 1_000.0).round() / 1_000.0)
    }
}

/// Adds one row to CSV text. Rows may differ in length.
fn write_row<T: AsRef<[u8]>>(
    writer: &mut csv::Writer<Vec<u8>>,
    cells: impl IntoIterator<Item = T>,
) {
    writer.write_record(cells).expect("writing to memory cannot fail");
}

fn csv_writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().flexible(true).from_writer(Vec::new())
}

fn written(writer: csv::Writer<Vec<u8>>) -> Vec<u8> {
    writer.into_inner().expect("writing to memory cannot fail")
}
