//! Durations in settings, and how they are typed and written.

use std::fmt;
use std::str::FromStr;

use gridloom_base::{Time, text};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits::MAX_SECONDS;

/// A duration as users type it: `90`, `45min`, `1.5h`, `2d 6h`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Span(f64);

struct Unit {
    seconds: f64,
    /// The first spelling is the one that is written.
    spellings: &'static [&'static str],
}

/// The units that can be typed, largest first.
const UNITS: [Unit; 6] = [
    Unit { seconds: 365.0 * 86_400.0, spellings: &["y", "year", "years"] },
    Unit { seconds: 7.0 * 86_400.0, spellings: &["w", "week", "weeks"] },
    Unit { seconds: 86_400.0, spellings: &["d", "day", "days"] },
    Unit { seconds: 3_600.0, spellings: &["h", "hr", "hour", "hours"] },
    Unit { seconds: 60.0, spellings: &["min", "m", "minute", "minutes"] },
    Unit { seconds: 1.0, spellings: &["s", "", "sec", "second", "seconds"] },
];
/// Years and weeks are read, but never written.
const WRITTEN_UNITS: std::ops::RangeFrom<usize> = 2..;

impl Span {
    pub const fn from_secs(seconds: f64) -> Self {
        Self(seconds)
    }

    pub const fn secs(self) -> f64 {
        self.0
    }
}

impl From<Span> for Time {
    fn from(span: Span) -> Self {
        Self::from_secs_f64(span.secs())
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.secs();
        let divides_evenly =
            |unit: &&Unit| seconds >= unit.seconds && seconds % unit.seconds == 0.0;
        match UNITS[WRITTEN_UNITS].iter().find(divides_evenly) {
            Some(unit) => write!(f, "{}{}", seconds / unit.seconds, unit.spellings[0]),
            None => write!(f, "{seconds}s"),
        }
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mistake =
            || format!("\"{text}\" is not a duration. Write, say, 90s, 45min, 1.5h or 7d.");
        let lower = text.trim().to_lowercase();
        let mut rest = lower.as_str();
        let mut seconds = 0.0;
        loop {
            let (amount, after_amount) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
            let (spelling, after_unit) = split_while(after_amount, char::is_alphabetic);
            let unit =
                UNITS.iter().find(|unit| unit.spellings.contains(&spelling)).ok_or_else(mistake)?;
            // "1h 30" could mean minutes or seconds, and "1 000" is not a sum.
            if spelling.is_empty() && amount != lower {
                return Err(mistake());
            }
            seconds += unit.seconds * amount.parse::<f64>().map_err(|_| mistake())?;
            if seconds > MAX_SECONDS {
                return Err(format!("\"{text}\" is past the limit of 3,000 years."));
            }
            rest = after_unit;
            if rest.is_empty() {
                return Ok(Self(seconds));
            }
        }
    }
}

/// Splits off the leading characters that belong, and drops any white space after them.
fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    let (head, tail) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
    (head, tail.trim_start())
}

described_as!(Span, { "type": ["number", "string"] });

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::from_number_or_text(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_durations() {
        for (typed, seconds, written) in [
            ("90", 90.0, "90s"),
            ("0", 0.0, "0s"),
            ("1.5H", 5_400.0, "90min"),
            ("1 h 54 min", 6_840.0, "114min"),
            ("2 weeks", 1_209_600.0, "14d"),
        ] {
            let span: Span = typed.parse().unwrap();
            assert_eq!(span.secs(), seconds);
            assert_eq!(span.to_string(), written);
        }
    }

    #[test]
    fn refuses_what_is_unclear() {
        for typed in ["", "-5", "1h 30", "1 000", "1,5h", "soon", "5 parsecs", "9999y"] {
            assert!(typed.parse::<Span>().is_err(), "{typed}");
        }
    }
}
