//! Why a file could not be read, in words for the user.

use std::fmt::Display;
use std::io;

use gridloom_base::text::count;
use gridloom_schema::Named;
use gridloom_schema::limits::{
    MAX_CLASSES, MAX_DOCUMENT_BYTES, MAX_LABEL_BYTES, MAX_LINE_BYTES, MAX_LINES, MAX_RECORDS,
    MAX_SHEET_BYTES, MAX_UNPACKED_BYTES,
};
use gridloom_schema::scenario::InputKind;
use gridloom_workflow::GraphError;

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
         gzipped, Parquet and .xlsx."
    )]
    Binary { line: u32 },
    #[error("this is {name}, which Gridloom does not read. {advice}")]
    Foreign { name: &'static str, advice: &'static str },
    /// The file is Parquet or a workbook, and no [`crate::Converter`] was given.
    #[error("this part of Gridloom cannot read Parquet files and workbooks.")]
    NeedsConverter,
    #[error("the file passes the limit of {} GiB for Parquet files and workbooks.", MAX_SHEET_BYTES >> 30)]
    SheetTooLarge,
    #[error(
        "\"{0}\" is not a time zone. Name one by its region and city, such as Europe/Berlin, or write UTC."
    )]
    UnknownZone(String),
    #[error("the gzip file is cut off. Download or copy it again.")]
    GzipCutOff,
    #[error("the gzip file is damaged ({0}). Download or copy it again.")]
    GzipDamaged(io::Error),
    #[error(
        "this is not an SWF trace, or any other that Gridloom reads. Line {line} begins \"{excerpt}\". {}",
        formats_of(InputKind::Trace)
    )]
    NotATrace { line: u32, excerpt: String },
    /// The user must name the table's columns. `rows` are its first rows, to name them by.
    #[error("{problem}")]
    NeedsColumns { problem: String, rows: Vec<Vec<String>> },
    #[error(
        "the file passes the limit of {} MiB of ids and labels, or of {} combinations of user and other labels.",
        MAX_LABEL_BYTES >> 20,
        count(MAX_CLASSES as u64)
    )]
    TooManyLabels,
    #[error("no record is usable. Skipped {0}")]
    NoUsableRecord(String),
    #[error("the file has more than the limit of {} lines.", count(MAX_LINES))]
    TooManyLines,
    #[error("line {line} is longer than the limit of {} MiB.", MAX_LINE_BYTES >> 20)]
    LineTooLong { line: u32 },
    #[error("the file has more than the limit of {} records.", count(MAX_RECORDS))]
    TooManyRecords,
    #[error("the file unpacks to more than the limit of {} GiB.", MAX_UNPACKED_BYTES >> 30)]
    TooLarge,
    #[error("the file unpacks to more than the limit of {} MiB for its format.", MAX_DOCUMENT_BYTES >> 20)]
    DocumentTooLarge,
    #[error("this is {found}, not {}. Open it with {way}.", wanted.summary())]
    WrongKind { found: &'static str, wanted: InputKind, way: &'static str },
    #[error("this is not {}. {}", .0.summary(), formats_of(*.0))]
    NotA(InputKind),
    /// The text says what is wrong, and where.
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    Graph(#[from] GraphError),
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl Cause {
    pub(crate) fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.into(), cause: self }
    }

    pub(crate) fn at_line(line: usize, problem: impl Display) -> Self {
        Self::Malformed(format!("line {line}: {problem}"))
    }

    /// Names the line of `text` that holds the byte at `offset`.
    pub(crate) fn at_byte(text: &str, offset: usize, problem: impl Display) -> Self {
        Self::at_line(crate::lines::line_of_byte(text, offset), problem)
    }
}

impl From<serde_json::Error> for Cause {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed(format!("the JSON cannot be read: {error}."))
    }
}

fn formats_of(kind: InputKind) -> &'static str {
    match kind {
        InputKind::Trace => {
            "Traces are SWF, GWF, the accounting logs of Slurm, PBS, Grid Engine and LSF, Batsim JSON, JSDL, \
             or tables with submit, runtime and procs."
        }
        InputKind::Cluster => {
            "Those are a dump of sacct, slurm.conf, and what scontrol, sacctmgr and sshare print."
        }
        InputKind::Tasks => {
            "That is a table with a header, whose \"length\" column holds each task's MI."
        }
        InputKind::Workflow => {
            "Gridloom reads WfFormat 1.4 and 1.5, Pegasus DAX, STG, DOT and its own JSON."
        }
    }
}
