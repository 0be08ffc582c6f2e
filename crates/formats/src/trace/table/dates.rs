//! Dates as spreadsheets spell them. They become seconds from 1970, as if in UTC where they give no offset.

use gridloom_schema::report::SkipReason;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;
use jiff::tz::TimeZone;

use crate::number::Fault;

/// These patterns can be read only one way. Two-digit years come first, as `%Y` would take them for the first century.
const UNAMBIGUOUS: &[&str] = &[
    "%d.%m.%y",
    "%d-%b-%y",
    "%d %b %y",
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d-%b-%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%B %d %Y",
];
const DAY_FIRST: &[&str] = &["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y"];
const MONTH_FIRST: &[&str] = &["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    /// The order of the first date in the text that can be read only one way.
    pub fn shown_by(text: &str) -> Option<Self> {
        let words = text.split(|c: char| !c.is_ascii_digit() && c != '/' && c != '-');
        // Such a date is as short as `1/2/26` or as long as `01/02/2026`, and does not begin with its year.
        let could_be_date = |word: &&str| {
            (6..=10).contains(&word.len()) && word.find(['/', '-']).is_some_and(|at| at <= 2)
        };
        words.filter(could_be_date).find_map(|word| {
            match (date(word, DAY_FIRST), date(word, MONTH_FIRST)) {
                (Some(_), None) => Some(Self::DayFirst),
                (None, Some(_)) => Some(Self::MonthFirst),
                _ => None,
            }
        })
    }
}

/// Reads a date from 1970 on, by the first of `patterns` that fits.
fn date(text: &str, patterns: &[&str]) -> Option<Date> {
    patterns.iter().find_map(|pattern| {
        let date = strtime::parse(pattern, text).ok()?.to_date().ok()?;
        (date.year() >= 1970).then_some(date)
    })
}

/// `9:30`, `09:30:15.5` or `9:30 PM`, as seconds from midnight. The hours may pass 24.
pub(super) fn time_of_day(text: &str) -> Option<f64> {
    let clock = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
    let (hours, rest) = clock.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "0"));
    let hours: u32 = hours.parse().ok()?;
    let half_of_day = text[clock.len()..].trim().to_lowercase();
    let hours = match (hours, half_of_day.as_str()) {
        (_, "") => hours,
        (1..=12, "am") => hours % 12,
        (1..=12, "pm") => hours % 12 + 12,
        _ => return None,
    };
    let below_60 = |text: &str| -> Option<f64> {
        text.replace(',', ".").parse().ok().filter(|value| (0.0..60.0).contains(value))
    };
    let minutes = below_60(minutes)?;
    let seconds = below_60(seconds)?;
    Some((f64::from(hours) * 60.0 + minutes) * 60.0 + seconds)
}

/// Reads a date, with any time of day, as seconds from 1970. `order` is what the file's other dates have shown.
pub(super) fn parse(text: &str, order: Option<DateOrder>) -> Result<f64, Fault> {
    let after_minutes = text.get("2026-01-31T09:30".len()..).unwrap_or_default();
    let has_offset = after_minutes.contains(['+', '-', 'Z', 'z']);
    if has_offset && let Ok(instant) = text.parse::<Timestamp>() {
        return Ok(unix_seconds(instant));
    }
    if let Ok(local) = text.parse() {
        return seconds_as_utc(local);
    }

    let clock_start = match text.find(':') {
        Some(colon) => text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len(),
        None => text.len(),
    };
    let (day, clock) = text.split_at(clock_start);
    let day = parse_day(day.trim_end_matches([' ', ',', 'T']), order)?;
    let since_midnight: f64 =
        if clock.is_empty() { 0.0 } else { time_of_day(clock).ok_or(SkipReason::NotANumber)? };
    Ok(seconds_as_utc(day.into())? + since_midnight)
}

fn parse_day(text: &str, order: Option<DateOrder>) -> Result<Date, Fault> {
    if let Some(day) = date(text, UNAMBIGUOUS) {
        return Ok(day);
    }
    let day_first = date(text, DAY_FIRST);
    let month_first = date(text, MONTH_FIRST);
    if day_first.is_none() && month_first.is_none() {
        return Err(SkipReason::NotANumber.into());
    }
    let day = match order {
        Some(DateOrder::DayFirst) => day_first,
        Some(DateOrder::MonthFirst) => month_first,
        None if day_first == month_first => day_first,
        None => None,
    };
    day.ok_or_else(|| {
        Fault::Refuse(format!(
            "in \"{text}\", either the day or the month could come first. Save the dates as 2026-01-31."
        ))
    })
}

fn seconds_as_utc(local: DateTime) -> Result<f64, Fault> {
    let instant = TimeZone::UTC.to_timestamp(local).map_err(|_| SkipReason::OutOfRange)?;
    Ok(unix_seconds(instant))
}

fn unix_seconds(instant: Timestamp) -> f64 {
    instant.as_millisecond() as f64 / 1000.0
}
