//! One line of 18 fields.

use gridloom_base::Time;
use gridloom_schema::limits::{MAX_PROCESSORS, MAX_SECONDS};
use gridloom_schema::report::SkipReason;

use crate::number::{Fault, decimal};

const FIELD_COUNT: usize = 18;

/// `None` is a value that the log does not know.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub submit: Option<Time>,
    pub wait: Option<Time>,
    pub run: Option<Time>,
    pub width: Option<u32>,
    pub estimate: Option<Time>,
    pub status: i32,
}

pub(super) struct Fields<'a>([&'a str; FIELD_COUNT]);

impl<'a> Fields<'a> {
    /// Fields are parted by white space, or by what a spreadsheet put in its place.
    pub fn split(line: &'a str) -> Result<Self, SkipReason> {
        let parts_fields = |&separator: &char| line.matches(separator).count() >= FIELD_COUNT - 1;
        let has_punctuation = memchr::memchr2(b';', b',', line.as_bytes()).is_some();
        match [';', '\t', ','].into_iter().filter(|_| has_punctuation).find(parts_fields) {
            Some(separator) => Self::take(line.split(separator).map(str::trim_ascii)),
            None => Self::take(line.split_ascii_whitespace()),
        }
    }

    fn take(mut pieces: impl Iterator<Item = &'a str>) -> Result<Self, SkipReason> {
        let mut fields = [""; FIELD_COUNT];
        for field in &mut fields {
            let piece = pieces.next().ok_or(SkipReason::TooFewFields)?;
            *field =
                piece.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(piece);
        }
        Ok(Self(fields))
    }

    /// Fields are numbered from 1, as in the format's definition.
    fn field(&self, number: usize) -> &'a str {
        self.0[number - 1]
    }

    pub fn id(&self) -> &'a str {
        self.field(1)
    }

    pub fn user(&self) -> &'a str {
        Some(self.field(12)).filter(|&user| user != "-1").unwrap_or_default()
    }

    pub fn entry(&self) -> Result<Entry, Fault> {
        let time = |field| -> Result<Option<Time>, Fault> {
            match number(self.field(field))? {
                seconds if seconds > MAX_SECONDS => Err(SkipReason::OutOfRange.into()),
                seconds => Ok((seconds >= 0.0).then(|| Time::from_secs_f64(seconds))),
            }
        };
        let (allocated, requested) = (number(self.field(5))?, number(self.field(8))?);
        let width = if requested > 0.0 { requested } else { allocated };
        let entry = Entry {
            submit: time(2)?,
            wait: time(3)?,
            run: time(4)?,
            width: (width > 0.0).then_some(width as u32),
            estimate: time(9)?.filter(|&estimate| estimate > Time::ZERO),
            status: number(self.field(11))? as i32,
        };
        match entry.width {
            Some(whole) if whole > MAX_PROCESSORS || f64::from(whole) != width => {
                Err(SkipReason::OutOfRange.into())
            }
            _ => Ok(entry),
        }
    }
}

/// An empty cell is unknown.
fn number(field: &str) -> Result<f64, Fault> {
    const EXACT_DIGITS: usize = 15;
    if matches!(field, "-1" | "") {
        Ok(-1.0)
    } else if field.len() <= EXACT_DIGITS && field.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok(field.bytes().fold(0, |value, digit| value * 10 + i64::from(digit - b'0')) as f64)
    } else {
        decimal(field)
    }
}
