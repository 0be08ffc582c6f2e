//! Tests of the readers and writers, and the helpers that they share.

mod bad_files;
mod jobs_csv;
mod limits;
mod market;
mod other_traces;
mod round_trip;
mod scenario;
mod swf;
mod tables;
mod workflows;

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use gridloom_formats::{ReadError, Trace, read_trace};

fn read(bytes: impl Into<Vec<u8>>) -> Result<Trace, ReadError> {
    read_trace("log", Cursor::new(bytes.into()))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// The text as Windows saves "Unicode": UTF-16, after a byte order mark.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// An SWF line from its first twelve fields.
fn record(fields: &str) -> String {
    format!("{fields} -1 -1 -1 -1 -1 -1\n")
}
