use std::fmt;
use std::str::FromStr;

use gridloom_base::{Time, text};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits::MAX_SECONDS;

/// A duration as users type it: `90`, `45min`, `1.5h`, `2d 6h`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Span(f64);

/// Largest first. The first spelling is the one that is written.
const UNITS: [(f64, &[&str]); 6] = [
    (365.0 * 86_400.0, &["y", "year", "years"]),
    (7.0 * 86_400.0, &["w", "week", "weeks"]),
    (86_400.0, &["d", "day", "days"]),
    (3_600.0, &["h", "hr", "hour", "hours"]),
    (60.0, &["min", "m", "minute", "minutes"]),
    (1.0, &["s", "", "sec", "second", "seconds"]),
];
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
        match UNITS[WRITTEN_UNITS].iter().find(|(size, _)| self.0 >= *size && self.0 % size == 0.0)
        {
            Some((size, names)) => write!(f, "{}{}", self.0 / size, names[0]),
            None => write!(f, "{}s", self.0),
        }
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mistake =
            || format!("\"{text}\" is not a duration. Write, say, 90s, 45min, 1.5h or 7d.");
        let lower = text.trim().to_lowercase();
        let (mut rest, mut seconds) = (lower.as_str(), 0.0);
        loop {
            let (amount, tail) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
            let (unit, tail) = split_while(tail, char::is_alphabetic);
            let (size, _) =
                UNITS.iter().find(|(_, names)| names.contains(&unit)).ok_or_else(mistake)?;
            // "1h 30" could mean minutes or seconds, and "1 000" is not a sum.
            if unit.is_empty() && amount != lower {
                return Err(mistake());
            }
            seconds += size * amount.parse::<f64>().map_err(|_| mistake())?;
            rest = tail;
            if seconds > MAX_SECONDS {
                return Err(format!("\"{text}\" is past the limit of 3,000 years."));
            } else if rest.is_empty() {
                return Ok(Self(seconds));
            }
        }
    }
}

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
            assert_eq!((span.secs(), span.to_string().as_str()), (seconds, written));
        }
    }

    #[test]
    fn refuses_what_is_unclear() {
        for typed in ["", "-5", "1h 30", "1 000", "1,5h", "soon", "5 parsecs", "9999y"] {
            assert!(typed.parse::<Span>().is_err(), "{typed}");
        }
    }
}
