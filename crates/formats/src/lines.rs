//! A file as numbered lines.

use std::io::BufRead;

use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_UNPACKED_BYTES};

use crate::{Cause, Source};

pub(crate) struct Line<'a> {
    pub bytes: &'a [u8],
    pub number: u32,
    /// Only the last line of a file can lack a line break.
    pub is_ended: bool,
}

pub(crate) struct Lines {
    pub source: Source,
    line: Vec<u8>,
    number: u32,
    after_carriage_return: bool,
    bytes_read: u64,
}

impl Lines {
    pub fn new(source: Source) -> Self {
        Self { source, line: Vec::new(), number: 0, after_carriage_return: false, bytes_read: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, Cause> {
        self.line.clear();
        self.number += 1;
        let is_ended = loop {
            let buffer = self.source.buffer()?;
            let Some(&first) = buffer.first() else { break false };
            let start =
                usize::from(std::mem::take(&mut self.after_carriage_return) && first == b'\n');
            let stop = memchr::memchr3(b'\n', b'\r', 0, &buffer[start..]).map(|at| start + at);
            let stopped_by = stop.map(|at| buffer[at]);
            self.line.extend_from_slice(&buffer[start..stop.unwrap_or(buffer.len())]);
            let used = stop.map_or(buffer.len(), |at| at + 1);
            self.source.text.consume(used);
            self.bytes_read += used as u64;
            match stopped_by {
                Some(0) => return Err(Cause::Binary { line: self.number }),
                _ if self.line.len() > MAX_LINE_BYTES => {
                    return Err(Cause::LineTooLong { line: self.number });
                }
                _ if self.bytes_read > MAX_UNPACKED_BYTES => return Err(Cause::TooLarge),
                Some(byte) => {
                    self.after_carriage_return = byte == b'\r';
                    break true;
                }
                None => {}
            }
        };
        let line = Line { bytes: &self.line, number: self.number, is_ended };
        Ok((is_ended || !self.line.is_empty()).then_some(line))
    }
}
