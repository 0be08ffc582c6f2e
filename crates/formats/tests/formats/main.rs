//! Tests of the readers and writers, and the helpers that they share.

mod accounting;
mod bad_files;
mod cases;
mod columns;
mod jobs_csv;
mod limits;
mod market;
mod other_traces;
mod rates;
mod real_logs;
mod round_trip;
mod scenario;
mod swf;
mod tables;
mod workflows;

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use gridloom_formats::{ReadError, ReadOptions, Source, Trace, TraceReader, read_trace};

fn read(bytes: impl Into<Vec<u8>>) -> Result<Trace, ReadError> {
    read_trace("log", Cursor::new(bytes.into()))
}

fn read_with(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Trace, ReadError> {
    TraceReader::new(Source::open("log", Cursor::new(bytes.into()))?, options)?.read_all()
}

/// The processor-seconds of all the jobs.
fn work(trace: &Trace) -> f64 {
    trace.workload.jobs.iter().map(|job| job.run.secs() * f64::from(job.width)).sum()
}

/// The recorded wait of each job that has one, in seconds.
fn waits(trace: &Trace) -> Vec<f64> {
    trace.workload.records().filter_map(|record| Some(record.recorded_wait?.secs())).collect()
}

/// All that the reader says of its skips, its repairs and its doubts.
fn remarks(trace: &Trace) -> String {
    let mut remarks = trace.ledger.doubts.clone();
    remarks.extend(trace.ledger.skipped.iter().map(|tally| tally.describe("record")));
    remarks.extend(trace.ledger.repairs.iter().map(|tally| tally.describe("line")));
    remarks.join("\n")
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
