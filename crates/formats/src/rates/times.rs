//! The times in a table of rates.

use std::ops::Range;

use gridloom_base::calendar::SECONDS_IN_A_DAY;
use gridloom_schema::Span;
use gridloom_schema::scenario::RateClock;

use super::columns::Columns;
use crate::number::{Fault, decimal};
use crate::table::Row;
use crate::trace::table::dates::{self, DateOrder, Form};

/// From this many seconds on, which is 1990, a plain number is a Unix time.
const FIRST_UNIX_TIME: f64 = 631_152_000.0;
/// A spreadsheet numbers the days from 1970 to 2100 so.
const SPREADSHEET_DAYS: Range<f64> = 25_569.0..73_051.0;

/// Refuses a first time that could be a spreadsheet's date as well as seconds.
pub(super) fn check_first(row: &Row<'_>, Columns { time, .. }: &Columns) -> Result<(), String> {
    let cell = row.cell(time.index);
    if time.unit.is_empty() && decimal(cell).is_ok_and(|number| SPREADSHEET_DAYS.contains(&number))
    {
        return Err(format!(
            "{cell} could be seconds, or a spreadsheet's date. Save the column as dates, or head it \"time (s)\"."
        ));
    }
    Ok(())
}

/// Gives a row's time, and the clock that its form shows.
pub(super) fn time_of(
    row: &Row<'_>,
    columns: &Columns,
    order: Option<DateOrder>,
) -> Result<(RateClock, f64), String> {
    let cell = row.cell(columns.time.index);
    let says_utc = columns.time.heading.to_lowercase().contains("utc");
    let unreadable =
        || format!("\"{cell:.60}\" is not a time. Write 6h, 06:00 or 2026-01-31 06:00.");
    let dated = |text: &str| match dates::parse(text, order) {
        Ok(instant) if says_utc || instant.form == Form::WithOffset => {
            Ok((RateClock::Utc, instant.seconds))
        }
        Ok(instant) => Ok((RateClock::Local, instant.seconds)),
        Err(Fault::Refuse(why)) => Err(why),
        Err(Fault::Skip(_) | Fault::Cell(..)) => {
            Err(format!("\"{text:.60}\" is not a time. Write 6h, 06:00 or 2026-01-31 06:00."))
        }
    };
    let undated = match decimal(cell) {
        Ok(number) => Some(of_number(number, columns).ok_or_else(unreadable)?),
        Err(_) => dates::time_of_day(cell)
            .map(|seconds| (RateClock::Daily, seconds))
            .or_else(|| Some((RateClock::Elapsed, cell.parse::<Span>().ok()?.secs()))),
    };
    match (&columns.date, undated) {
        (Some(date), Some((_, since_midnight))) => {
            let (clock, midnight) = dated(row.cell(date.index))?;
            Ok((clock, midnight + since_midnight))
        }
        (None, Some(time)) => Ok(time),
        (_, None) => dated(cell),
    }
}

/// A plain number is in the unit that its heading gives, or else in seconds.
fn of_number(number: f64, Columns { time, .. }: &Columns) -> Option<(RateClock, f64)> {
    let unit = match time.name.as_str() {
        "hour" | "hourofday" => "h",
        "day" => "d",
        _ if time.unit == "utc" => "",
        _ => &time.unit,
    };
    let seconds = format!("{number}{unit}").parse::<Span>().ok()?.secs();
    let clock = if seconds >= FIRST_UNIX_TIME { RateClock::Utc } else { RateClock::Elapsed };
    Some((clock, seconds))
}

/// Numbers under the heading `hour` are hours of the day if they all can be. Times of day past 24:00 do not repeat.
pub(super) fn settled_clock(clock: RateClock, columns: &Columns, latest: f64) -> RateClock {
    let counts_hours = columns.time.name.starts_with("hour");
    match clock {
        RateClock::Elapsed if counts_hours && latest < SECONDS_IN_A_DAY => RateClock::Daily,
        RateClock::Daily if latest > SECONDS_IN_A_DAY => RateClock::Elapsed,
        other => other,
    }
}
