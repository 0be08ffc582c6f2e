//! Reads one record: a line of SWF's 18 fields, or the same 18 at the start of GWF's 29.

use gridloom_jobs::{Details, Labels};
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::words::{first_words, whole_number};
use crate::number::{Fault, decimal};
use crate::trace::amounts::stored;
use crate::trace::collector::{Entry, UNKNOWN, time, width};

const FIELD_COUNT: usize = 18;

// Fields are numbered from 1, as in the format's definition.
const JOB_NUMBER: usize = 1;
const SUBMIT_TIME: usize = 2;
const WAIT_TIME: usize = 3;
const RUN_TIME: usize = 4;
const ALLOCATED_PROCESSORS: usize = 5;
const USED_MEMORY: usize = 7;
const REQUESTED_PROCESSORS: usize = 8;
const REQUESTED_TIME: usize = 9;
const REQUESTED_MEMORY: usize = 10;
const STATUS: usize = 11;
const USER: usize = 12;
const GROUP: usize = 13;
const QUEUE: usize = 15;
const PARTITION: usize = 16;
/// Only GWF has this. SWF keeps the preceding job there.
const ORIGIN_SITE: usize = 17;

pub(super) struct Fields<'a> {
    line: &'a str,
    /// Where each field starts and ends in `line`.
    edges: [[u32; 2]; FIELD_COUNT],
}

/// The separator that a spreadsheet put between the fields, or `None` if white space parts them.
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

    #[inline]
    fn field(&self, number: usize) -> &'a str {
        let [start, end] = self.edges[number - 1];
        &self.line[start as usize..end as usize]
    }

    /// The value of a field. An empty cell is unknown.
    #[inline(always)]
    fn number(&self, number: usize) -> Result<f64, Fault> {
        let [start, end] = self.edges[number - 1].map(|edge| edge as usize);
        if let Some(whole) = whole_number(&self.line.as_bytes()[start..], end - start) {
            return Ok(whole.into());
        }
        match self.field(number) {
            "-1" | "" => Ok(UNKNOWN),
            other => decimal(other),
        }
    }

    /// The value of a field, if that is above 0. Most logs write -1 here, which is told by its first byte.
    #[inline(always)]
    fn positive(&self, number: usize) -> Option<f64> {
        let [start, _] = self.edges[number - 1];
        if self.line.as_bytes().get(start as usize) == Some(&b'-') {
            return None;
        }
        self.number(number).ok().filter(|&value| value > 0.0)
    }

    pub fn id(&self) -> &'a str {
        self.field(JOB_NUMBER)
    }

    #[inline]
    pub fn labels(&self, status: i32, is_gwf: bool) -> Labels<&'a str> {
        let known = |number: usize| Some(self.field(number)).filter(|&text| text != "-1");
        let origin = if is_gwf { known(ORIGIN_SITE) } else { None };
        Labels {
            user: known(USER).unwrap_or_default(),
            partition: known(PARTITION).or(known(QUEUE)).unwrap_or_default(),
            account: known(GROUP).unwrap_or_default(),
            origin: origin.unwrap_or_default(),
            status: match status {
                0 => Status::Failed,
                1 => Status::Completed,
                5 => Status::Cancelled,
                _ => Status::Unknown,
            },
            ..Labels::default()
        }
    }

    /// The memory that was requested, or else used. SWF gives it in KiB for each processor.
    #[inline(always)]
    pub fn details(&self, width: Option<u32>) -> Details<'a> {
        let kib = self.positive(REQUESTED_MEMORY).or_else(|| self.positive(USED_MEMORY));
        let mib = kib.zip(width).map(|(kib, width)| kib * f64::from(width) / 1_024.0);
        Details { memory_mib: mib.map_or(0, stored), ..Details::default() }
    }

    /// The record's figures, and its status code.
    #[inline(always)]
    pub fn entry(&self) -> Result<(Entry, i32), Fault> {
        let value = |field| self.number(field);
        let allocated = value(ALLOCATED_PROCESSORS)?;
        let requested = value(REQUESTED_PROCESSORS)?;
        let entry = Entry {
            submit: time(value(SUBMIT_TIME)?)?,
            wait: time(value(WAIT_TIME)?)?,
            run: time(value(RUN_TIME)?)?,
            estimate: time(value(REQUESTED_TIME)?)?,
            width: width(if requested > 0.0 { requested } else { allocated })?,
            priority: 0,
        };
        Ok((entry, value(STATUS)? as i32))
    }
}

/// Where each of the `pieces` of `line` starts and ends, without the spaces and quotes around it.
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
