//! A workbook of Excel, LibreOffice or Google Sheets.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, Xlsx};
use gridloom_base::calendar::{Date, SECONDS_IN_A_DAY};
use gridloom_formats::{Cause, Converted, has_known_headings};
use gridloom_schema::limits::MAX_UNPACKED_BYTES;

use crate::{check_columns, csv_writer, date_text, duration_text, write_row, written};

/// A sheet's headings are looked for in this many rows.
const ROWS_SAMPLED: u32 = 200;
/// No program saves a sheet with more rows than this.
const MOST_ROWS: u32 = 1 << 20;
/// A spreadsheet shows a duration as a date in its first year, unless the cell's format says otherwise.
const DAYS_OF_FIRST_YEAR: f64 = 366.0;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(error: impl Display) -> Cause {
    Cause::Malformed(format!("the workbook cannot be read ({error}). Save it again, or as CSV."))
}

/// Reads the first sheet that has known headings, or else the first that has any cell.
pub(crate) fn convert(bytes: &[u8]) -> Result<Converted, Cause> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(Cause::TooLarge);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut filled = Vec::new();
    let mut known = Vec::new();
    for name in workbook.sheet_names() {
        // A sheet that is only a chart has no cells to read.
        let Ok(head) = sheet_text(&mut workbook, &name, ROWS_SAMPLED) else {
            filled.push(name);
            continue;
        };
        if has_known_headings(&String::from_utf8_lossy(&head)) {
            known.push(name);
        } else if !head.is_empty() {
            filled.push(name);
        }
    }
    let chosen = known.first().or(filled.first()).ok_or(Cause::Empty)?;
    let doubt = (known.len() > 1).then(|| {
        format!(
            "Only the sheet {chosen:.40} was read, and not {:.200}. To read another, save it as a file of its own.",
            known[1..].join(", ")
        )
    });
    let text = sheet_text(&mut workbook, chosen, MOST_ROWS)?;
    Ok(Converted { text: Box::new(Cursor::new(text)), doubt })
}

/// Each row becomes the line of its own number, so that a message points at the right row.
fn sheet_text(workbook: &mut Workbook<'_>, name: &str, rows: u32) -> Result<Vec<u8>, Cause> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut writer = csv_writer();
    let mut cells: Vec<String> = Vec::new();
    let mut present_row = 0;
    let mut bytes = 0;
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let text = cell_text(cell.get_value());
        if row >= rows {
            break;
        }
        if text.is_empty() {
            continue;
        }
        check_columns(column as usize + 1)?;
        while present_row < row {
            write_row(&mut writer, cells.drain(..));
            present_row += 1;
        }
        let added_cells = (column as usize + 1).saturating_sub(cells.len());
        bytes += (added_cells + text.len()) as u64;
        if bytes > MAX_UNPACKED_BYTES {
            return Err(Cause::TooLarge);
        }
        cells.resize(cells.len() + added_cells, String::new());
        cells[column as usize] = text;
    }
    if !cells.is_empty() {
        write_row(&mut writer, cells);
    }
    Ok(written(writer))
}

fn cell_text(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.replace(['\n', '\r'], " ")
        }
        DataRef::SharedString(text) => text.replace(['\n', '\r'], " "),
        DataRef::DateTime(time) => time_text(time),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn time_text(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    if time.is_duration() || days < DAYS_OF_FIRST_YEAR {
        return duration_text(days * SECONDS_IN_A_DAY);
    }
    // Only the library knows from which year the workbook counts. Its time of day may be rounded up to midnight.
    let (year, month, day, hour, ..) = time.to_ymd_hms_milli();
    let midnight = Date { year: year.into(), month: month.into(), day: day.into() }.midnight();
    let millis_of_day = (days.fract() * SECONDS_IN_A_DAY * 1_000.0).round() as i64;
    let is_rounded_up = hour == 0 && days.fract() > 0.5;
    date_text(1_000 * midnight as i64 + if is_rounded_up { 0 } else { millis_of_day })
}
