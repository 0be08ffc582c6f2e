//! A dump of `sacct`, as the model of a cluster needs it.
//!
//! A trace keeps only the jobs that ran to an end. A dump keeps every row, and what each job asked for. Both are read
//! by the same code for tables and for JSON.

mod collector;
mod row;

use std::io::Read;

pub(crate) use collector::DumpCollector;
use jiff::tz::TimeZone;
pub use row::{DumpRow, JobState, RequestedMemory, Resources};

use crate::lines::Lines;
use crate::trace::sacct_json::{self, SacctJsonReader};
use crate::trace::table::TableReader;
use crate::{Cause, Format, Ledger, ReadError, ReadOptions, Source, WallClock};

const NOT_A_DUMP: &str = "this is not the output of sacct, which the model of a cluster needs. From Slurm, run: \
    sacct -a -X -D -P -S 2026-01-01 -o JobID,JobIDRaw,JobName,User,Account,Partition,QOS,Submit,Eligible,Start,End,\
    ElapsedRaw,Timelimit,State,ReqTRES,AllocTRES,NodeList,Priority,Reservation,Constraints,SubmitLine";

/// At least one row, and where the rows came from.
#[derive(Debug)]
pub struct Dump {
    pub name: String,
    pub format: &'static str,
    /// The rows are in the order of the file. One that stands for a range of an array's tasks is repeated for each.
    pub rows: Vec<DumpRow>,
    pub clock: WallClock,
    pub ledger: Ledger,
}

pub fn read_dump(name: &str, file: impl Read + 'static) -> Result<Dump, ReadError> {
    DumpReader::new(Source::open(name, file)?, &ReadOptions::default())?.read_all()
}

pub struct DumpReader {
    lines: Lines,
    dialect: Dialect,
    zone: Option<TimeZone>,
    rows: DumpCollector,
}

enum Dialect {
    Table(Box<TableReader>),
    Json(SacctJsonReader),
}

impl Dialect {
    fn of(source: &Source, columns: &[String], zone: Option<&TimeZone>) -> Result<Self, Cause> {
        if source.format == Format::SacctJson {
            return Ok(Self::Json(SacctJsonReader::new()));
        }
        if source.format == Format::Table {
            let reader = TableReader::for_dump(&source.head, columns, zone)?;
            // Whoever names the columns vouches for the table.
            if reader.is_slurm() || !columns.is_empty() {
                return Ok(Self::Table(reader.into()));
            }
        }
        Err(Cause::Malformed(NOT_A_DUMP.into()))
    }
}

impl DumpReader {
    /// Fails at once if the file is not the output of `sacct`.
    pub fn new(source: Source, options: &ReadOptions) -> Result<Self, ReadError> {
        let in_file = |cause: Cause| cause.in_file(&source.name);
        let zone = options.zone().map_err(in_file)?;
        let dialect = Dialect::of(&source, &options.columns, zone.as_ref()).map_err(in_file)?;
        let mut rows = DumpCollector::default();
        rows.account.ledger.doubts.extend(source.doubt.clone());
        Ok(Self { lines: Lines::new(source), dialect, zone, rows })
    }

    pub fn source(&self) -> &Source {
        &self.lines.source
    }

    /// Reads some more of the file, and says whether it is time to call [`Self::finish`].
    pub fn step(&mut self) -> Result<bool, ReadError> {
        let rows = &mut self.rows;
        let has_ended = match &mut self.dialect {
            Dialect::Table(reader) => self.lines.read_some(|line| reader.read(line, rows)),
            Dialect::Json(reader) => reader.step_for_dump(&mut self.lines.source, rows),
        };
        has_ended.map_err(|cause| cause.in_file(&self.source().name))
    }

    pub fn read_all(mut self) -> Result<Dump, ReadError> {
        while !self.step()? {}
        self.finish()
    }

    pub fn finish(self) -> Result<Dump, ReadError> {
        let Self { lines, dialect, zone, mut rows } = self;
        let name = lines.source.name;
        let in_file = |cause: Cause| cause.in_file(&name);
        let mut format = lines.source.format.key();
        match dialect {
            Dialect::Table(reader) => {
                format = reader.format();
                reader.finish(&mut rows.account).map_err(in_file)?;
            }
            Dialect::Json(_) => rows.account.note_accounting(sacct_json::COLUMNS),
        }
        let clock = rows.account.clock.take().unwrap_or(WallClock::GUESSED);
        let clock = zone.map_or(clock.clone(), |zone| clock.in_zone(zone));
        let (rows, ledger) = rows.finish().map_err(in_file)?;
        let format = lines.source.container.map_or(format, |container| container.key());
        Ok(Dump { name, format, rows, clock, ledger })
    }
}
