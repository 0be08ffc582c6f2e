//! The kinds of value that a key can have, and their checks.

use gridloom_base::text::{count, did_you_mean};
use gridloom_formats::slurm::{DumpClock, memory_mib, time_limit};

use super::limits::{self, MOST_VALUE_BYTES};
use super::settings::{find_word, is_among, items, quoted};
use super::{options, tres};

/// A limit that is cleared has this value, in the way that slurm.conf says it.
pub(crate) const UNLIMITED: &str = "UNLIMITED";
const NO_LIMIT: &str = "UNLIMITED INFINITE NONE -1";
const TIME_FORMS: &str = "Write minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS.";

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// A whole number from the first to the second.
    Whole(u32, u32),
    /// A whole number, or no limit.
    Limit,
    /// A whole number, or the word `parent`.
    Shares,
    /// A number that is not negative, and may have a fraction.
    Amount,
    /// It is kept in MiB.
    Memory,
    /// A length of time, in which a bare number is minutes.
    Time,
    /// The same, or no limit.
    TimeLimit,
    /// A length of time, which is kept in seconds, and in which a bare number is seconds.
    Seconds,
    Date,
    Version,
    YesOrNo,
    Choice(Words),
    Flags(Words),
    TresLimit,
    TresWeights,
    Gres,
    SchedulerOptions,
    /// A host list, which is checked when it is expanded.
    Hosts,
    Text,
}

/// The words that Slurm knows for a key, parted by spaces.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// These are modelled, or have no effect on the schedule.
    pub accepted: &'static str,
    pub left_out: &'static str,
}

impl Words {
    fn check(self, word: &str) -> Result<(), String> {
        let name = name_of(word);
        if is_among(name, self.accepted) || is_among(name, self.left_out) {
            return Ok(());
        }
        let known = self.accepted.split_whitespace().chain(self.left_out.split_whitespace());
        let mut hint = did_you_mean(name, known);
        if hint.is_empty() {
            let choices: Vec<&str> = self.accepted.split_whitespace().collect();
            hint = format!(" Choose from {}.", choices.join(", "));
        }
        Err(format!("{} is not known.{hint}", quoted(word)))
    }
}

/// The name in a word such as `FORCE:4` or `PURGE_COMP=5`.
fn name_of(word: &str) -> &str {
    word.split([':', '=']).next().unwrap_or_default()
}

impl Kind {
    /// Checks a value, and gives it in the form in which it is kept. An empty one unsets its key.
    pub fn read(self, value: &str) -> Result<String, String> {
        if !matches!(self, Self::Hosts) {
            limits::check(value.len(), MOST_VALUE_BYTES, "characters in a value")?;
        }
        let is_not = |what: &str| format!("{} is not {what}", quoted(value));
        let is_unlimited = is_among(value, NO_LIMIT);
        match self {
            _ if value.is_empty() => {}
            Self::Limit | Self::TimeLimit if is_unlimited => return Ok(UNLIMITED.into()),
            Self::Memory if is_unlimited => return Ok("0".into()),
            Self::TresLimit | Self::Gres if is_unlimited => return Ok(String::new()),
            Self::Whole(least, most) => check_whole(value, least, most)?,
            Self::Shares if value.eq_ignore_ascii_case("parent") => return Ok("parent".into()),
            Self::Limit | Self::Shares => check_whole(value, 0, u32::MAX)?,
            Self::Amount => {
                let amount =
                    value.parse::<f64>().ok().filter(|amount| (0.0..=1e30).contains(amount));
                amount
                    .ok_or_else(|| is_not("a number of 0 or more, with a point for decimals."))?;
            }
            Self::Memory => {
                let mib = memory_mib(value).ok_or_else(|| is_not("a size such as 4096 or 4G."))?;
                return Ok(mib.to_string());
            }
            Self::Time | Self::TimeLimit => {
                time_limit(value)
                    .ok_or_else(|| is_not(&format!("a length of time. {TIME_FORMS}")))?;
            }
            Self::Seconds => {
                let seconds = seconds(value).ok_or_else(|| is_not("a number of seconds."))?;
                return Ok(seconds.to_string());
            }
            Self::Date => {
                let time = DumpClock::default().time_of(value);
                time.ok_or_else(|| is_not("a date such as 2026-01-05T01:00."))?;
            }
            Self::Version => {
                version(value).ok_or_else(|| is_not("a version such as 24.05."))?;
            }
            Self::YesOrNo => return yes_or_no(value).ok_or_else(|| is_not("YES or NO.")),
            Self::Choice(words) => {
                words.check(value)?;
                return Ok(find_word(value, words.accepted).unwrap_or(value).into());
            }
            Self::Flags(words) => items(value).try_for_each(|word| words.check(word))?,
            Self::TresLimit => tres::check_limit(value)?,
            Self::TresWeights => tres::check_weights(value)?,
            Self::Gres => {
                let gres = tres::without_sockets(value);
                tres::gpus(&gres)?;
                return Ok(gres);
            }
            Self::SchedulerOptions => options::check_numbers(value)?,
            Self::Hosts | Self::Text => {}
        }
        Ok(value.into())
    }

    /// The parts of a value that would change the schedule, and that the model leaves out.
    pub fn left_out(self, value: &str) -> Vec<&str> {
        match self {
            Self::Choice(words) | Self::Flags(words) => {
                items(value).filter(|word| !is_among(name_of(word), words.accepted)).collect()
            }
            Self::TresLimit | Self::TresWeights => tres::left_out(value),
            Self::Gres => tres::other_gres(value),
            Self::SchedulerOptions => options::left_out(value),
            _ => Vec::new(),
        }
    }
}

fn check_whole(value: &str, least: u32, most: u32) -> Result<(), String> {
    match value.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(()),
        _ => {
            let range = format!("from {least} to {}", count(most));
            Err(format!("{} is not a whole number {range}.", quoted(value)))
        }
    }
}

fn seconds(value: &str) -> Option<u32> {
    match value.parse() {
        Ok(seconds) => Some(seconds),
        Err(_) if value.contains(':') => time_limit(value)?.whole_secs().try_into().ok(),
        Err(_) => None,
    }
}

pub(crate) fn yes_or_no(value: &str) -> Option<String> {
    if is_among(value, "YES TRUE 1") {
        Some("YES".into())
    } else {
        is_among(value, "NO FALSE 0").then(|| "NO".into())
    }
}

/// The year and the month of a version such as `22.05.8`.
pub(crate) fn version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split(['.', '-']);
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
