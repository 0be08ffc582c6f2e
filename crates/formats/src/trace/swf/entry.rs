//! One line of 18 fields, or of GWF's 29.

use gridloom_jobs::Labels;
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::words::{first_words, whole_number};
use crate::number::{Fault, decimal};
use crate::trace::collector::{Entry, time, width};

const FIELD_COUNT: usize = 18;

pub(super) struct Fields<'a> {
    line: &'a str,
    edges: [[u32; 2]; FIELD_COUNT],
}

/// Fields are parted by white space, or by what a spreadsheet put in its place.
pub(super) fn separator(line: &str) -> Option<char> {
    memchr::memchr2(b';', b',', line.as_bytes())?;
    [';', '\t', ',']
        .into_iter()
        .find(|&separator| line.matches(separator).count() >= FIELD_COUNT - 1)
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn split(line: &'a str) -> Result<Self, SkipReason> {
        let edges = match separator(line) {
            Some(separator) => edges_of(line, line.split(separator)),
            None if line.starts_with('"') => edges_of(line, line.split_ascii_whitespace()),
            None => first_words(line),
        };
        edges.map(|edges| Self { line, edges }).ok_or(SkipReason::TooFewFields)
    }

    /// Fields are numbered from 1, as in the format's definition.
    #[inline]
    fn field(&self, number: usize) -> &'a str {
        let [start, end] = self.edges[number - 1];
        &self.line[start as usize..end as usize]
    }

    /// An empty cell is unknown.
    #[inline(always)]
    fn number(&self, number: usize) -> Result<f64, Fault> {
        let [start, end] = self.edges[number - 1].map(|edge| edge as usize);
        match whole_number(&self.line.as_bytes()[start..], end - start) {
            Some(whole) => Ok(whole.into()),
            None => match self.field(number) {
                "-1" | "" => Ok(-1.0),
                other => decimal(other),
            },
        }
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
    #[inline(always)]
    pub fn entry(&self) -> Result<(Entry, i32), Fault> {
        let value = |field| self.number(field);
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

#[cold]
fn edges_of<'a>(
    line: &'a str,
    mut pieces: impl Iterator<Item = &'a str>,
) -> Option<[[u32; 2]; FIELD_COUNT]> {
    let mut edges = [[0; 2]; FIELD_COUNT];
    for edge in &mut edges {
        let field = pieces.next()?.trim_ascii().trim_matches('"');
        let start = field.as_ptr().addr() - line.as_ptr().addr();
        *edge = [start as u32, (start + field.len()) as u32];
    }
    Some(edges)
}
