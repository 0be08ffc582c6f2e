//! Traces of jobs. One is read in steps, so that its driver can show progress and stop.

pub(crate) mod accounted;
mod accounting;
pub(crate) mod amounts;
mod batsim;
mod clock;
pub(crate) mod collector;
mod jsdl;
pub(crate) mod lsf;
pub(crate) mod pbs;
pub(crate) mod sacct_json;
pub(crate) mod sge;
pub(crate) mod swf;
pub(crate) mod table;
mod write;

use std::io::Read;

use accounting::AccountingFormat;
use collector::Collector;
use gridloom_base::Time;
use gridloom_base::calendar::Calendar;
use gridloom_jobs::Workload;
use gridloom_schema::report::Machine;
use gridloom_schema::scenario::{self, InputKind};
use jiff::tz::TimeZone;
use sacct_json::SacctJsonReader;
use swf::SwfReader;
use table::TableReader;

use crate::lines::Lines;
use crate::{Cause, Format, Ledger, ReadError, Source};

pub use clock::{ClockKind, WallClock};
pub use collector::guess_machine;
pub use write::{is_written_trace, write_trace};

/// To learn whether a log has starts, this many steps of it are read, which is about a megabyte.
const STEPS_TO_SAMPLE: usize = 16;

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

impl AsRef<Workload> for Trace {
    fn as_ref(&self) -> &Workload {
        &self.workload
    }
}

impl Trace {
    /// The calendar of the trace, from its first arrival until `end`.
    pub fn calendar(&self, end: Time) -> Option<Calendar> {
        Some(self.clock.as_ref()?.calendar(self.workload.jobs[0].submit, end))
    }

    /// The calendar of the trace's arrivals.
    pub fn calendar_of_arrivals(&self) -> Option<Calendar> {
        self.calendar(self.workload.jobs.last()?.submit)
    }
}

/// All the settings that change how a file is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReadOptions {
    pub columns: Vec<String>,
    pub zone: Option<String>,
}

impl ReadOptions {
    pub fn of(workload: &scenario::Workload) -> Self {
        Self { columns: workload.columns.clone(), zone: workload.zone.clone() }
    }

    pub(crate) fn zone(&self) -> Result<Option<TimeZone>, Cause> {
        let Some(name) = &self.zone else { return Ok(None) };
        TimeZone::get(name.trim()).map(Some).map_err(|_| Cause::UnknownZone(name.clone()))
    }
}

pub fn read_trace(name: &str, file: impl Read + 'static) -> Result<Trace, ReadError> {
    TraceReader::new(Source::open(name, file)?, &ReadOptions::default())?.read_all()
}

pub struct TraceReader {
    lines: Lines,
    dialect: Dialect,
    zone: Option<TimeZone>,
    jobs: Collector,
}

enum Dialect {
    Swf(SwfReader),
    Table(Box<TableReader>),
    Accounting(Box<dyn AccountingFormat>),
    SacctJson(SacctJsonReader),
    /// A document is not read by lines. This function reads it whole, when the reading finishes.
    Document(fn(&str, &mut Collector) -> Result<(), Cause>),
}

impl Dialect {
    fn of(source: &Source, columns: &[String], zone: Option<&TimeZone>) -> Result<Self, Cause> {
        source.format.expect(InputKind::Trace)?;
        Ok(match source.format {
            Format::Swf => Self::Swf(SwfReader::new(false)),
            Format::Gwf => Self::Swf(SwfReader::new(true)),
            Format::Table => Self::Table(TableReader::new(&source.head, columns, zone)?.into()),
            Format::SacctJson => Self::SacctJson(SacctJsonReader::new()),
            Format::Pbs => Self::Accounting(Box::<pbs::PbsReader>::default()),
            Format::Sge => Self::Accounting(Box::<sge::SgeReader>::default()),
            Format::Lsf => Self::Accounting(Box::<lsf::LsfReader>::default()),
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
            | Format::SlurmSettings
            | Format::Resources
            | Format::Rates => return Err(Cause::NotA(InputKind::Trace)),
        })
    }
}

impl TraceReader {
    pub fn new(source: Source, options: &ReadOptions) -> Result<Self, ReadError> {
        let in_file = |cause: Cause| cause.in_file(&source.name);
        let zone = options.zone().map_err(in_file)?;
        let dialect = Dialect::of(&source, &options.columns, zone.as_ref()).map_err(in_file)?;
        let mut jobs = Collector::default();
        jobs.ledger.doubts.extend(source.doubt.clone());
        Ok(Self { lines: Lines::new(source), dialect, zone, jobs })
    }

    pub fn source(&self) -> &Source {
        &self.lines.source
    }

    /// Reads some more of the file, and says whether it is time to call [`Self::finish`].
    pub fn step(&mut self) -> Result<bool, ReadError> {
        let jobs = &mut self.jobs;
        let has_ended = match &mut self.dialect {
            Dialect::Swf(reader) => self.lines.read_some(|line| reader.read(line, jobs)),
            Dialect::Table(reader) => self.lines.read_some(|line| reader.read(line, jobs)),
            Dialect::Accounting(reader) => self.lines.read_some(|line| {
                let text = line.text.trim_start();
                if text.is_empty() || (text.starts_with('#') && !reader.is_within_record()) {
                    Ok(())
                } else {
                    reader.read(line, jobs)
                }
            }),
            Dialect::SacctJson(reader) => reader.step(&mut self.lines.source, jobs),
            Dialect::Document(_) => Ok(true),
        };
        has_ended.map_err(|cause| cause.in_file(&self.source().name))
    }

    pub fn read_all(mut self) -> Result<Trace, ReadError> {
        while !self.step()? {}
        self.finish()
    }

    /// Says whether most of the first jobs have a recorded start.
    pub fn has_starts(mut self) -> Result<bool, ReadError> {
        for _ in 0..STEPS_TO_SAMPLE {
            if self.step()? {
                break;
            }
        }
        let workload = self.jobs.into_workload();
        let waits: Vec<Time> =
            (0..workload.len()).filter_map(|job| workload.recorded_wait(job)).collect();
        // Generators of SWF write a wait of 0 for every job.
        let is_made_up =
            matches!(self.dialect, Dialect::Swf(_)) && waits.iter().all(|&wait| wait == Time::ZERO);
        Ok(2 * waits.len() > workload.len() && !is_made_up)
    }

    pub fn finish(self) -> Result<Trace, ReadError> {
        let Self { lines, dialect, zone, mut jobs } = self;
        let source = lines.source;
        let name = source.name.clone();
        let in_file = |cause: Cause| cause.in_file(&name);
        let mut format = source.format.key();
        let container = source.container;
        match dialect {
            Dialect::Swf(reader) => reader.finish(&mut jobs).map_err(in_file)?,
            Dialect::Table(reader) => {
                format = reader.format();
                reader.finish(&mut jobs).map_err(in_file)?;
            }
            Dialect::Accounting(mut reader) => {
                reader.finish().map_err(in_file)?;
                jobs.note_accounting(reader.columns());
            }
            Dialect::SacctJson(_) => jobs.note_accounting(sacct_json::COLUMNS),
            Dialect::Document(read) => source.parse_whole(|text| read(text, &mut jobs))?,
        }
        if let (Some(clock), Some(zone)) = (&mut jobs.clock, zone) {
            *clock = clock.in_zone(zone);
        }
        jobs.finish(&name, container.map_or(format, |container| container.key())).map_err(in_file)
    }
}
