//! Dates as spreadsheets spell them. They become seconds from 1970, as if in UTC where they give no offset.

use gridloom_schema::report::SkipReason;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;
use jiff::tz::TimeZone;

use crate::number::Fault;

/// Two-digit years come first, as `%Y` would take them for the first century.
const PLAIN: &[&str] = &[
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
    /// By the first date in the text that can be read only one way.
    pub fn shown_by(text: &str) -> Option<Self> {
        let words =
            text.split(|c: char| !c.is_ascii_digit() && c != '/' && c != '-').filter(|word| {
                (6..=10).contains(&word.len()) && word.find(['/', '-']).is_some_and(|at| at <= 2)
            });
        words.map(|word| (date(word, DAY_FIRST), date(word, MONTH_FIRST))).find_map(|readings| {
            match readings {
                (Some(_), None) => Some(Self::DayFirst),
                (None, Some(_)) => Some(Self::MonthFirst),
                _ => None,
            }
        })
    }
}

fn date(text: &str, patterns: &[&str]) -> Option<Date> {
    patterns.iter().find_map(|pattern| {
        strtime::parse(pattern, text).ok()?.to_date().ok().filter(|date| date.year() >= 1970)
    })
}

/// `9:30`, `09:30:15.5` or `9:30 PM`, as seconds from midnight. The hours may pass 24.
pub(super) fn time_of_day(text: &str) -> Option<f64> {
    let clock = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
    let (hours, rest) = clock.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "0"));
    let hours =
        match (hours.parse::<u32>().ok()?, text[clock.len()..].trim().to_lowercase().as_str()) {
            (hours, "") => hours,
            (hours @ 1..=12, "am") => hours % 12,
            (hours @ 1..=12, "pm") => hours % 12 + 12,
            _ => return None,
        };
    let below_60 = |text: &str| {
        text.replace(',', ".").parse().ok().filter(|value| (0.0..60.0).contains(value))
    };
    let (minutes, seconds): (f64, f64) = (below_60(minutes)?, below_60(seconds)?);
    Some((f64::from(hours) * 60.0 + minutes) * 60.0 + seconds)
}

pub(super) fn parse(text: &str, order: Option<DateOrder>) -> Result<f64, Fault> {
    let seconds = |instant: Timestamp| instant.as_millisecond() as f64 / 1000.0;
    let as_utc = |local: DateTime| {
        TimeZone::UTC
            .to_timestamp(local)
            .map(seconds)
            .map_err(|_| Fault::Skip(SkipReason::OutOfRange))
    };
    let has_offset = text.get(16..).is_some_and(|tail| tail.contains(['+', '-', 'Z', 'z']));
    if has_offset && let Ok(instant) = text.parse::<Timestamp>() {
        return Ok(seconds(instant));
    }
    if let Ok(local) = text.parse() {
        return as_utc(local);
    }

    let clock_start = text.find(':').map_or(text.len(), |colon| {
        text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len()
    });
    let (day, clock) =
        (text[..clock_start].trim_end_matches([' ', ',', 'T']), &text[clock_start..]);
    let day = match (
        date(day, PLAIN),
        order,
        [DAY_FIRST, MONTH_FIRST].map(|patterns| date(day, patterns)),
    ) {
        (Some(day), ..)
        | (_, Some(DateOrder::DayFirst), [Some(day), _])
        | (_, Some(DateOrder::MonthFirst), [_, Some(day)]) => day,
        (_, None, [Some(one), Some(other)]) if one == other => one,
        (.., [None, None]) => return Err(SkipReason::NotANumber.into()),
        _ => {
            return Err(Fault::Refuse(format!(
                "in \"{day}\", either the day or the month could come first. Save the dates as 2026-01-31."
            )));
        }
    };
    let since_midnight: f64 =
        if clock.is_empty() { 0.0 } else { time_of_day(clock).ok_or(SkipReason::NotANumber)? };
    as_utc(day.into()).map(|midnight| midnight + since_midnight)
}
