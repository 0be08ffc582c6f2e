//! The times that `--begin` takes.

use gridloom_base::Time;

use crate::DumpClock;

const DAY: Time = Time::from_secs(86_400);
const UNITS: [(&str, i64); 5] =
    [("seconds", 1), ("minutes", 60), ("hours", 3_600), ("days", 86_400), ("weeks", 604_800)];
const NAMED_TIMES: [(&str, &str); 6] = [
    ("midnight", "00:00"),
    ("tomorrow", "00:00"),
    ("elevenses", "11:00"),
    ("noon", "12:00"),
    ("fika", "15:00"),
    ("teatime", "16:00"),
];

/// Reads `now+90`, `now+2hours`, a time of day, a word such as `noon`, or a date.
pub(crate) fn begin_time(text: &str, submit: Time, clock: &DumpClock) -> Option<Time> {
    let lower = text.to_ascii_lowercase();
    if lower == "now" || lower == "today" {
        return Some(submit);
    }
    if let Some(delay) = lower.strip_prefix("now+") {
        return Some(submit + delay_of(delay)?);
    }
    let named = NAMED_TIMES.iter().find(|(name, _)| *name == lower);
    let time_of_day = named.map_or(text, |(_, time)| time);
    if time_of_day.contains(['-', '/']) {
        return clock.time_of(text);
    }
    // A time of day that has passed is the next day's.
    let on_day_of = |time: Time| {
        let date = clock.date_of(time);
        clock.time_of(&format!("{}T{time_of_day}", date.split('T').next()?))
    };
    on_day_of(submit).filter(|&time| time > submit).or_else(|| on_day_of(submit + DAY))
}

fn delay_of(text: &str) -> Option<Time> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &text[digits.len()..];
    let (_, seconds) = UNITS.iter().find(|(name, _)| name.starts_with(unit))?;
    Some(Time::from_secs(i64::from(digits.parse::<u32>().ok()?) * seconds))
}
