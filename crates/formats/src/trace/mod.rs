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
    /// It is read whole, when the reading finishes.
    Document(fn(&str, &mut Collector) -> Result<(), Cause>),
}

impl TraceReader {
    /// `columns` are for a table whose header is absent or will not do.
    pub fn new(source: Source, columns: &[String]) -> Result<Self, ReadError> {
        let dialect = source.format.expect(InputKind::Trace).and_then(|()| {
            Ok(match source.format {
                Format::Batsim => Dialect::Document(batsim::read),
                Format::Jsdl => Dialect::Document(jsdl::read),
                Format::Table => Dialect::Table(TableReader::new(&source.head, columns)?.into()),
                format => Dialect::Swf(SwfReader::new(format == Format::Gwf)),
            })
        });
        Ok(Self {
            dialect: dialect.map_err(|cause| cause.of(&source.name))?,
            lines: Lines::new(source),
            jobs: Collector::default(),
        })
    }

    pub fn source(&self) -> &Source {
        &self.lines.source
    }

    /// Says whether it is time to finish.
    pub fn step(&mut self) -> Result<bool, ReadError> {
        let has_ended = match &mut self.dialect {
            Dialect::Swf(reader) => self.lines.read_some(|line| reader.read(line, &mut self.jobs)),
            Dialect::Table(reader) => {
                self.lines.read_some(|line| reader.read(line, &mut self.jobs))
            }
            Dialect::Document(_) => Ok(true),
        };
        has_ended.map_err(|cause| cause.of(&self.source().name))
    }

    pub fn finish(self) -> Result<Trace, ReadError> {
        let Self { lines: Lines { source, .. }, dialect, mut jobs } = self;
        let (name, mut format) = (source.name.clone(), source.format.key());
        let ended = match dialect {
            Dialect::Swf(reader) => reader.finish(&mut jobs),
            Dialect::Table(reader) => {
                format = reader.format();
                reader.finish(&mut jobs)
            }
            Dialect::Document(read) => Ok(source.parse_whole(|text| read(text, &mut jobs))?),
        };
        ended.and_then(|()| jobs.finish(&name, format)).map_err(|cause| cause.of(&name))
    }
}
