//! One line of 18 fields, or of GWF's 29.

use gridloom_batch::Labels;
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::words::first_words;
use crate::number::{Fault, decimal};
use crate::trace::collector::{Entry, time, width};

const FIELD_COUNT: usize = 18;

pub(super) struct Fields<'a>([&'a str; FIELD_COUNT]);

/// Fields are parted by white space, or by what a spreadsheet put in its place.
pub(super) fn separator(line: &str) -> Option<char> {
    memchr::memchr2(b';', b',', line.as_bytes())?;
    [';', '\t', ',']
        .into_iter()
        .find(|&separator| line.matches(separator).count() >= FIELD_COUNT - 1)
}

impl<'a> Fields<'a> {
    #[inline]
    pub fn split(line: &'a str) -> Result<Self, SkipReason> {
        match separator(line) {
            Some(separator) => {
                Self::take(line.split(separator).map(|piece| piece.trim_ascii().trim_matches('"')))
            }
            None if line.starts_with('"') => {
                Self::take(line.split_ascii_whitespace().map(|piece| piece.trim_matches('"')))
            }
            None => first_words(line).map(Self).ok_or(SkipReason::TooFewFields),
        }
    }

    #[inline]
    fn take(mut pieces: impl Iterator<Item = &'a str>) -> Result<Self, SkipReason> {
        let mut fields = [""; FIELD_COUNT];
        for field in &mut fields {
            *field = pieces.next().ok_or(SkipReason::TooFewFields)?;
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

    #[inline]
    pub fn labels(&self, status: i32, is_gwf: bool) -> Labels<&'a str> {
        let known = |number: usize| Some(self.field(number)).filter(|&text| text != "-1");
        Labels {
            user: known(12).unwrap_or_default(),
            partition: known(16).or(known(15)).unwrap_or_default(),
            origin: known(17).filter(|_| is_gwf).unwrap_or_default(),
            status: match status {
                0 => Status::Failed,
                1 => Status::Completed,
                5 => Status::Cancelled,
                _ => Status::Unknown,
            },
            ..Labels::default()
        }
    }

    /// With its status.
    #[inline]
    pub fn entry(&self) -> Result<(Entry, i32), Fault> {
        let value = |field| number(self.field(field));
        let (allocated, requested) = (value(5)?, value(8)?);
        let entry = Entry {
            submit: time(value(2)?)?,
            wait: time(value(3)?)?,
            run: time(value(4)?)?,
            estimate: time(value(9)?)?,
            width: width(if requested > 0.0 { requested } else { allocated })?,
            priority: 0,
        };
        Ok((entry, value(11)? as i32))
    }
}

/// An empty cell is unknown.
#[inline]
fn number(field: &str) -> Result<f64, Fault> {
    match field {
        "-1" | "" => Ok(-1.0),
        _ => field.parse::<u32>().map_or_else(|_| decimal(field), |whole| Ok(whole.into())),
    }
}
