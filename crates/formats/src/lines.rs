//! A file as numbered lines.

use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_LINES, MAX_UNPACKED_BYTES};

use crate::source::BUFFER_BYTES;
use crate::{Cause, Source};

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub number: u32,
    /// Only the last line of a file can lack a line break.
    pub is_ended: bool,
}

pub(crate) struct Lines {
    pub source: Source,
    buffer: Vec<u8>,
    /// How much of `buffer` is read, but not yet handed on.
    pending: usize,
    count: u32,
    bytes_read: u64,
}

impl Lines {
    pub fn new(source: Source) -> Self {
        Self { source, buffer: Vec::new(), pending: 0, count: 0, bytes_read: 0 }
    }

    /// Hands on one buffer's worth of lines, and says whether the file has ended.
    pub fn read_some(
        &mut self,
        mut take: impl FnMut(&Line<'_>) -> Result<(), Cause>,
    ) -> Result<bool, Cause> {
        let has_ended = self.fill()?;
        let pending = &self.buffer[..self.pending];
        // A carriage return may be the first half of a line break.
        let settled = pending.strip_suffix(b"\r").unwrap_or(pending);
        let whole = if has_ended {
            pending.len()
        } else {
            memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |at| at + 1)
        };
        let (text, _) = encoding_rs::UTF_8.decode_without_bom_handling(&pending[..whole]);
        let mut rest = &*text;
        while !rest.is_empty() {
            self.count += 1;
            let (line, after) = rest
                .split_at(memchr::memchr3(b'\n', b'\r', 0, rest.as_bytes()).unwrap_or(rest.len()));
            rest = match after.as_bytes() {
                [0, ..] => return Err(Cause::Binary { line: self.count }),
                _ if line.len() > MAX_LINE_BYTES => {
                    return Err(Cause::LineTooLong { line: self.count });
                }
                [b'\r', b'\n', ..] => &after[2..],
                [_, ..] => &after[1..],
                [] => after,
            };
            take(&Line { text: line, number: self.count, is_ended: !after.is_empty() })?;
        }
        self.buffer.copy_within(whole..self.pending, 0);
        self.pending -= whole;
        match self.pending > MAX_LINE_BYTES + 1 {
            true if self.buffer[..self.pending].contains(&0) => {
                Err(Cause::Binary { line: self.count + 1 })
            }
            true => Err(Cause::LineTooLong { line: self.count + 1 }),
            false if self.count > MAX_LINES => Err(Cause::TooManyLines),
            false => Ok(has_ended),
        }
    }

    fn fill(&mut self) -> Result<bool, Cause> {
        self.buffer.resize(self.buffer.len().max(self.pending + BUFFER_BYTES), 0);
        let length = self.source.read(&mut self.buffer[self.pending..])?;
        self.pending += length;
        self.bytes_read += length as u64;
        if self.bytes_read > MAX_UNPACKED_BYTES { Err(Cause::TooLarge) } else { Ok(length == 0) }
    }
}

/// Line numbers for places in a text that are asked for in order.
pub(crate) struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn line_at(&mut self, offset: usize) -> u32 {
        self.line += memchr::memchr_iter(
            b'\n',
            self.text.as_bytes().get(self.offset..offset).unwrap_or_default(),
        )
        .count() as u32;
        self.offset = offset;
        self.line
    }
}
