//! One line of 18 fields.

use gridloom_base::Time;
use gridloom_schema::limits::{MAX_PROCESSORS, MAX_SECONDS};
use gridloom_schema::report::SkipReason;

const FIELD_COUNT: usize = 18;

pub(super) enum Fault {
    Skip(SkipReason),
    AmbiguousComma(String),
}

impl From<SkipReason> for Fault {
    fn from(reason: SkipReason) -> Self {
        Self::Skip(reason)
    }
}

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

pub(super) struct Fields<'a>([&'a [u8]; FIELD_COUNT]);

impl<'a> Fields<'a> {
    /// Fields are parted by white space, or by what a spreadsheet put in its place.
    pub fn split(line: &'a [u8]) -> Result<Self, SkipReason> {
        let parts_fields =
            |&separator: &u8| memchr::memchr_iter(separator, line).count() >= FIELD_COUNT - 1;
        let has_punctuation = memchr::memchr2(b';', b',', line).is_some();
        match [b';', b'\t', b','].into_iter().filter(|_| has_punctuation).find(parts_fields) {
            Some(separator) => {
                Self::take(line.split(|&byte| byte == separator).map(<[u8]>::trim_ascii))
            }
            None => {
                Self::take(line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()))
            }
        }
    }

    fn take(mut pieces: impl Iterator<Item = &'a [u8]>) -> Result<Self, SkipReason> {
        let mut fields: [&[u8]; FIELD_COUNT] = [&[]; FIELD_COUNT];
        for field in &mut fields {
            *field = match pieces.next().ok_or(SkipReason::TooFewFields)? {
                [b'"', quoted @ .., b'"'] => quoted,
                plain => plain,
            };
        }
        Ok(Self(fields))
    }

    /// Fields are numbered from 1, as in the format's definition.
    fn field(&self, number: usize) -> &'a [u8] {
        self.0[number - 1]
    }

    pub fn id(&self) -> &'a [u8] {
        self.field(1)
    }

    pub fn user(&self) -> Option<&'a [u8]> {
        Some(self.field(12)).filter(|user| !matches!(*user, b"-1" | b""))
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
fn number(field: &[u8]) -> Result<f64, Fault> {
    const EXACT_DIGITS: usize = 15;
    if matches!(field, b"-1" | b"") {
        Ok(-1.0)
    } else if field.len() <= EXACT_DIGITS && field.iter().all(u8::is_ascii_digit) {
        Ok(field.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0')) as f64)
    } else {
        decimal(&String::from_utf8_lossy(field))
    }
}

fn decimal(text: &str) -> Result<f64, Fault> {
    let mut groups = text.split('.').next().unwrap_or_default().split(',');
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let could_be_thousands = text.contains(',')
        && groups.next().is_some_and(|lead| matches!(lead.parse::<u32>(), Ok(1..=999)))
        && groups.all(|group| group.len() == 3 && is_digits(group));
    if could_be_thousands {
        return Err(Fault::AmbiguousComma(text.into()));
    }
    let value = text.replacen(',', ".", 1).parse::<f64>().ok().filter(|value| value.is_finite());
    value.ok_or(SkipReason::NotANumber.into())
}
