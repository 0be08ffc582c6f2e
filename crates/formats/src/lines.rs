//! A file as numbered lines of text, unpacked as it is read.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_UNPACKED_BYTES};

use crate::Cause;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER_BYTES: usize = 1 << 18;

pub(crate) struct Line<'a> {
    pub bytes: &'a [u8],
    pub number: u32,
    /// Only the last line of a file can lack a line break.
    pub is_ended: bool,
}

pub(crate) struct Lines {
    text: BufReader<Box<dyn Read>>,
    is_gzip: bool,
    line: Vec<u8>,
    number: u32,
    after_carriage_return: bool,
    bytes_read: u64,
}

impl Lines {
    pub fn new(source: Box<dyn Read>) -> io::Result<Self> {
        let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
        let is_gzip = source.fill_buf()?.starts_with(&GZIP_MAGIC);
        let bytes: Box<dyn Read> =
            if is_gzip { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Self {
            text: BufReader::with_capacity(BUFFER_BYTES, Box::new(text)),
            is_gzip,
            line: Vec::new(),
            number: 0,
            after_carriage_return: false,
            bytes_read: 0,
        })
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, Cause> {
        self.line.clear();
        self.number += 1;
        let is_ended = loop {
            let buffer = self.text.fill_buf().map_err(|error| explain(error, self.is_gzip))?;
            let Some(&first) = buffer.first() else { break false };
            let start =
                usize::from(std::mem::take(&mut self.after_carriage_return) && first == b'\n');
            let stop = memchr::memchr3(b'\n', b'\r', 0, &buffer[start..]).map(|at| start + at);
            let stopped_by = stop.map(|at| buffer[at]);
            self.line.extend_from_slice(&buffer[start..stop.unwrap_or(buffer.len())]);
            let used = stop.map_or(buffer.len(), |at| at + 1);
            self.text.consume(used);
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

fn explain(error: io::Error, is_gzip: bool) -> Cause {
    match error.kind() {
        ErrorKind::UnexpectedEof if is_gzip => Cause::GzipCutOff,
        ErrorKind::InvalidInput | ErrorKind::InvalidData if is_gzip => Cause::GzipDamaged(error),
        _ => Cause::Io(error),
    }
}
