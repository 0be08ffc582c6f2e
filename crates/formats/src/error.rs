use std::io;

use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_RECORDS, MAX_UNPACKED_BYTES};
use gridloom_schema::text::count;

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ReadError {
    pub file: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("the file is empty.")]
    Empty,
    #[error("the file has a header or comments, but no job records.")]
    NoRecords,
    #[error(
        "the file holds binary data, not text (line {line}). Gridloom reads text, plain or \
         gzipped: unpack any other archive, and save a spreadsheet as text."
    )]
    Binary { line: u32 },
    #[error("the gzip file is cut off. Download or copy it again.")]
    GzipCutOff,
    #[error("the gzip file is damaged ({0}). Download or copy it again.")]
    GzipDamaged(io::Error),
    #[error(
        "this is not an SWF trace: most lines lack the 18 numbers of an SWF record. \
         Line {line} begins \"{excerpt}\"."
    )]
    NotSwf { line: u32, excerpt: String },
    #[error("no record is usable. Skipped {0}")]
    NoUsableRecord(String),
    #[error(
        "line {line}: the comma in \"{value}\" could mark decimals or thousands. \
         Save the file with decimal points and no thousands separators."
    )]
    AmbiguousComma { line: u32, value: String },
    #[error("line {line} is longer than the limit of {} MiB.", MAX_LINE_BYTES >> 20)]
    LineTooLong { line: u32 },
    #[error("the file has more than the limit of {} records.", count(MAX_RECORDS))]
    TooManyRecords,
    #[error("the file unpacks to more than the limit of {} GiB.", MAX_UNPACKED_BYTES >> 30)]
    TooLarge,
    #[error("{0}")]
    Io(#[from] io::Error),
}
