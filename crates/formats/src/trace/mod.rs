//! Traces of jobs. One is read in steps, so that its driver can show progress and stop.

mod batsim;
mod clock;
mod collector;
mod jsdl;
pub(crate) mod swf;
pub(crate) mod table;
mod write;

use std::io::Read;

use collector::Collector;
use gridloom_jobs::Workload;
use gridloom_schema::report::Machine;
use gridloom_schema::scenario::InputKind;
use swf::SwfReader;
use table::TableReader;

use crate::lines::Lines;
use crate::{Cause, Format, Ledger, ReadError, Source};

pub use clock::WallClock;
pub use write::{is_written_trace, write_trace};

/// At least one job, and where the jobs came from.
#[derive(Debug)]
pub struct Trace {
    pub name: String,
    pub format: &'static str,
    pub workload: Workload,
    pub machine: Machine,
    pub ledger: Ledger,
    pub clock: Option<WallClock>,
}

pub fn read_trace(name: &str, file: impl Read + 'static) -> Result<Trace, ReadError> {
    let mut reader = TraceReader::new(Source::open(name, file)?, &[])?;
    while !reader.step()? {}
    reader.finish()
}

pub struct TraceReader {
    lines: Lines,
    dialect: Dialect,
    jobs: Collector,
}

enum Dialect {
    Swf(SwfReader),
    Table(Box<TableReader>),
    /// A document is not read by lines. This function reads it whole, when the reading finishes.
    Document(fn(&str, &mut Collector) -> Result<(), Cause>),
}

impl Dialect {
    fn of(source: &Source, columns: &[String]) -> Result<Self, Cause> {
        source.format.expect(InputKind::Trace)?;
        Ok(match source.format {
            Format::Swf => Self::Swf(SwfReader::new(false)),
            Format::Gwf => Self::Swf(SwfReader::new(true)),
            Format::Table => Self::Table(TableReader::new(&source.head, columns)?.into()),
            Format::Batsim => Self::Document(batsim::read),
            Format::Jsdl => Self::Document(jsdl::read),
            // The other formats are listed, so that a new one does not compile until it has a reader.
            Format::Scenario
            | Format::WfFormat
            | Format::Dax
            | Format::Stg
            | Format::Dot
            | Format::WorkflowJson
            | Format::Tasks
            | Format::Resources => return Err(Cause::NotA(InputKind::Trace)),
        })
    }
}

impl TraceReader {
    /// `columns` are for a table whose header is absent or will not do.
    pub fn new(source: Source, columns: &[String]) -> Result<Self, ReadError> {
        let dialect = Dialect::of(&source, columns).map_err(|cause| cause.in_file(&source.name))?;
        Ok(Self { lines: Lines::new(source), dialect, jobs: Collector::default() })
    }

    pub fn source(&self) -> &Source {
        &self.lines.source
    }

    /// Reads some more of the file, and says whether it is time to call [`Self::finish`].
    pub fn step(&mut self) -> Result<bool, ReadError> {
        let has_ended = match &mut self.dialect {
            Dialect::Swf(reader) => self.lines.read_some(|line| reader.read(line, &mut self.jobs)),
            Dialect::Table(reader) => {
                self.lines.read_some(|line| reader.read(line, &mut self.jobs))
            }
            Dialect::Document(_) => Ok(true),
        };
        has_ended.map_err(|cause| cause.in_file(&self.source().name))
    }

    pub fn finish(self) -> Result<Trace, ReadError> {
        let Self { lines, dialect, mut jobs } = self;
        let source = lines.source;
        let name = source.name.clone();
        let in_file = |cause: Cause| cause.in_file(&name);
        let mut format = source.format.key();
        match dialect {
            Dialect::Swf(reader) => reader.finish(&mut jobs).map_err(in_file)?,
            Dialect::Table(reader) => {
                format = reader.format();
                reader.finish(&mut jobs).map_err(in_file)?;
            }
            Dialect::Document(read) => source.parse_whole(|text| read(text, &mut jobs))?,
        }
        jobs.finish(&name, format).map_err(in_file)
    }
}
