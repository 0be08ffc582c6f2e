//! Dates as spreadsheets spell them. They become seconds from 1970, as if in UTC where they give no offset.

use gridloom_base::calendar::{self, SECONDS_IN_A_DAY, WEEKDAYS};
use gridloom_schema::report::SkipReason;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;
use jiff::tz::{AmbiguousOffset, TimeZone};

use crate::number::{Fault, digits};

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

/// Each is a month, and the days of it whose Sunday has a change of the clocks: in North America, Europe or Australia.
const USUAL_CHANGES: [(i64, std::ops::RangeInclusive<i64>); 6] =
    [(3, 8..=14), (3, 25..=31), (4, 1..=7), (10, 1..=7), (10, 25..=31), (11, 1..=7)];

/// How a cell gives a point in time.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// A number of seconds, or a time of day.
    Number,
    /// A date and a time, on the clock of some zone.
    Local,
    /// A date without a time.
    Day,
    WithOffset,
}

#[derive(Clone, Copy)]
pub(crate) struct Instant {
    pub seconds: f64,
    pub form: Form,
}

impl Instant {
    /// Gives the Unix time, if the zone is known. The hour before the clocks go back comes twice, and a time in it is
    /// taken to be the first, unless that is before the job's `earlier` instant.
    #[inline]
    pub fn in_zone(self, zone: Option<&TimeZone>, earlier: Option<f64>) -> f64 {
        let Some(zone) = zone.filter(|_| matches!(self.form, Form::Local | Form::Day)) else {
            return self.seconds;
        };
        let Ok(as_utc) = Timestamp::from_second(self.seconds as i64) else { return self.seconds };
        let at_offset = |offset: jiff::tz::Offset| self.seconds - f64::from(offset.seconds());
        match zone.to_ambiguous_timestamp(TimeZone::UTC.to_datetime(as_utc)).offset() {
            AmbiguousOffset::Fold { before, after } if Some(at_offset(before)) < earlier => {
                at_offset(after)
            }
            AmbiguousOffset::Fold { before: offset, .. }
            | AmbiguousOffset::Gap { before: offset, .. }
            | AmbiguousOffset::Unambiguous { offset } => at_offset(offset),
        }
    }
}

/// Whether the span between two local times touches the small hours of a Sunday on which many zones change.
pub(crate) fn spans_usual_clock_change(start: f64, end: f64) -> bool {
    const WEEK: f64 = 7.0 * SECONDS_IN_A_DAY;
    // This is 03:00 on the first Sunday of 1970. All such changes fall in the two hours before that time.
    const FIRST_SUNDAY: f64 = 3.0 * SECONDS_IN_A_DAY + 3.0 * 3_600.0;
    let first = FIRST_SUNDAY + ((start - FIRST_SUNDAY) / WEEK).ceil() * WEEK;
    let sundays = (0..53).map(|weeks| first + f64::from(weeks) * WEEK);
    sundays.take_while(|sunday| start <= end && sunday - 7_200.0 <= end).any(|sunday| {
        let date = calendar::Date::of(sunday);
        USUAL_CHANGES.iter().any(|(month, days)| *month == date.month && days.contains(&date.day))
    })
}

/// Reads `2026-01-31T09:30:00`, with a `T` or a space. Nearly all logs write this, and it is far quicker than `parse`.
#[inline]
pub(crate) fn plain_iso(text: &str) -> Option<f64> {
    let bytes: &[u8; 19] = text.as_bytes().try_into().ok()?;
    let marks = [bytes[4], bytes[7], bytes[13], bytes[16]];
    if marks != *b"--::" || !matches!(bytes[10], b'T' | b' ') {
        return None;
    }
    let pair = |at: usize, limit: i64| digits(&bytes[at..at + 2]).filter(|&value| value <= limit);
    let date =
        calendar::Date { year: digits(&bytes[..4])?, month: pair(5, 12)?, day: pair(8, 31)? };
    let since_midnight = (pair(11, 23)? * 60 + pair(14, 59)?) * 60 + pair(17, 59)?;
    let is_in_every_month = date.month > 0 && (1..=28).contains(&date.day);
    let midnight = date.midnight();
    (is_in_every_month || calendar::Date::of(midnight) == date)
        .then_some(midnight + since_midnight as f64)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DateOrder {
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
pub(crate) fn time_of_day(text: &str) -> Option<f64> {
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

/// Reads a date, with any time of day and offset. `order` is what the file's other dates have shown.
pub(crate) fn parse(text: &str, order: Option<DateOrder>) -> Result<Instant, Fault> {
    let (text, offset) = split_offset(without_weekday(text));
    if let Some(seconds) = plain_iso(text) {
        return Ok(with_offset(seconds, Form::Local, offset));
    }
    let Some(colon) = text.find(':') else {
        let seconds = match text.parse() {
            Ok(local) => seconds_as_utc(local)?,
            Err(_) => seconds_as_utc(parse_day(text, order)?.into())?,
        };
        let form = if seconds % SECONDS_IN_A_DAY == 0.0 { Form::Day } else { Form::Local };
        return Ok(Instant { seconds, form });
    };
    if let Ok(local) = text.parse() {
        return Ok(with_offset(seconds_as_utc(local)?, Form::Local, offset));
    }
    let (day, clock) =
        text.split_at(text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let day = day.trim_end_matches([' ', ',', 'T']);
    // C and the `date` command put the year after the time: `Jan  5 10:00:00 2026`.
    let (day, clock) = match clock.rsplit_once(' ') {
        Some((clock, year)) if year.len() == 4 && digits(year.as_bytes()).is_some() => {
            (format!("{} {year}", day.replace("  ", " ")), clock)
        }
        _ => (day.into(), clock),
    };
    let midnight = seconds_as_utc(parse_day(&day, order)?.into())?;
    let since_midnight = time_of_day(clock).ok_or(SkipReason::NotANumber)?;
    Ok(with_offset(midnight + since_midnight, Form::Local, offset))
}

fn with_offset(seconds: f64, form: Form, offset: Option<f64>) -> Instant {
    match offset {
        Some(offset) => Instant { seconds: seconds - offset, form: Form::WithOffset },
        None => Instant { seconds, form },
    }
}

fn without_weekday(text: &str) -> &str {
    let is_weekday = |word: &str| {
        WEEKDAYS
            .iter()
            .any(|day| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(day)))
    };
    match text.split_once(' ') {
        Some((word, rest)) if is_weekday(word) => rest.trim_start(),
        _ => text,
    }
}

/// Takes `Z`, `UTC`, `GMT` or an offset such as `+01:00` off the end of a time, and gives the offset in seconds.
fn split_offset(text: &str) -> (&str, Option<f64>) {
    let Some(colon) = text.find(':') else { return (text, None) };
    // Java adds the zone's name in brackets, which says no more than the offset before it.
    let text = text[colon..].find('[').map_or(text, |bracket| &text[..colon + bracket]);
    let (rest, offset) = match text[colon..].rfind(['+', '-']) {
        Some(sign) => (&text[..colon + sign], offset_seconds(&text[colon + sign..])),
        None => (text, None),
    };
    let rest = if offset.is_some() { rest.trim_end() } else { text };
    for name in ["Z", "UTC", "GMT"] {
        if let Some((before, end)) = rest.split_at_checked(rest.len().saturating_sub(name.len()))
            && end.eq_ignore_ascii_case(name)
        {
            return (before.trim_end(), offset.or(Some(0.0)));
        }
    }
    (rest, offset)
}

/// Reads `+01`, `+0100` or `-01:00`.
fn offset_seconds(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let (hours, minutes) = text[1..].split_at_checked(2)?;
    let minutes = match minutes.trim_start_matches(':') {
        "" => 0,
        minutes => digits(minutes.as_bytes()).filter(|&minutes| minutes < 60)?,
    };
    Some(sign * (60 * (60 * digits(hours.as_bytes())? + minutes)) as f64)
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
