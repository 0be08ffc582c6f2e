//! Cuts a file into numbered lines, within the limits on their length and number.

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
        let complete = self.complete_length(has_ended);
        let (text, _) = encoding_rs::UTF_8.decode_without_bom_handling(&self.buffer[..complete]);
        let mut rest = &*text;
        while !rest.is_empty() {
            self.count += 1;
            let end = memchr::memchr3(b'\n', b'\r', 0, rest.as_bytes()).unwrap_or(rest.len());
            let (line, after) = rest.split_at(end);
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
        self.buffer.copy_within(complete..self.pending, 0);
        self.pending -= complete;
        self.check_limits()?;
        Ok(has_ended)
    }

    /// The number of pending bytes that make up complete lines.
    fn complete_length(&self, has_ended: bool) -> usize {
        if has_ended {
            return self.pending;
        }
        let pending = &self.buffer[..self.pending];
        // A carriage return may be the first half of a line break.
        let settled = pending.strip_suffix(b"\r").unwrap_or(pending);
        memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |at| at + 1)
    }

    /// Checks the number of lines, and the length of the line that is still incomplete.
    fn check_limits(&self) -> Result<(), Cause> {
        if self.pending > MAX_LINE_BYTES + 1 {
            let line = self.count + 1;
            if self.buffer[..self.pending].contains(&0) {
                return Err(Cause::Binary { line });
            }
            return Err(Cause::LineTooLong { line });
        }
        if self.count > MAX_LINES {
            return Err(Cause::TooManyLines);
        }
        Ok(())
    }

    /// Reads more bytes into the buffer, and says whether the file has ended.
    fn fill(&mut self) -> Result<bool, Cause> {
        self.buffer.resize(self.buffer.len().max(self.pending + BUFFER_BYTES), 0);
        let length = self.source.read(&mut self.buffer[self.pending..])?;
        self.pending += length;
        self.bytes_read += length as u64;
        if self.bytes_read > MAX_UNPACKED_BYTES { Err(Cause::TooLarge) } else { Ok(length == 0) }
    }
}

/// The number, from 1, of the line that holds the byte at `offset`.
pub(crate) fn line_of_byte(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len())];
    1 + memchr::memchr_iter(b'\n', before).count()
}

/// Finds the lines of many bytes in one pass over a text. The offsets must come in rising order.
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
        let passed = self.text.as_bytes().get(self.offset..offset).unwrap_or_default();
        self.line += memchr::memchr_iter(b'\n', passed).count() as u32;
        self.offset = offset;
        self.line
    }
}
