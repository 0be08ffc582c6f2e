//! The log that the page warms up on.

use std::io::BufWriter;

use flate2::Compression;
use flate2::write::GzEncoder;
use gridloom_formats::write_trace;
use gridloom_messages::TraceFormat;
use gridloom_schema::scenario::{Generator, Lublin};
use gridloom_study::generated_trace;

/// A browser optimises a function once it has run for a while, and this many jobs are enough for that.
const JOBS: u32 = 20_000;

/// Returns the bytes of a gzipped SWF file.
pub fn made_up_log() -> Vec<u8> {
    let model = Lublin { jobs: JOBS, ..Lublin::default() };
    let trace = generated_trace(&Generator::Lublin(model), 0);
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    write_trace(&trace, TraceFormat::Swf, BufWriter::new(&mut encoder))
        .and_then(|()| encoder.finish())
        .expect("memory can be written to")
}
