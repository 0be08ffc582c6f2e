//! Reads a trace in steps, so that its driver can show progress and stop.

use std::io::Read;

use gridloom_batch::Workload;
use gridloom_schema::report::{Machine, MachineSource};
use gridloom_schema::scenario::InputKind;

use crate::lines::Lines;
use crate::swf::SwfReader;
use crate::{Ledger, ReadError, Source};

/// At least one job, and where the jobs came from.
#[derive(Debug)]
pub struct Trace {
    pub name: String,
    pub format: &'static str,
    pub workload: Workload,
    pub machine: Machine,
    pub ledger: Ledger,
}

pub fn read_trace(name: &str, file: impl Read + 'static) -> Result<Trace, ReadError> {
    let mut reader = TraceReader::new(Source::open(name, file)?)?;
    while !reader.step()? {}
    reader.finish()
}

pub struct TraceReader {
    lines: Lines,
    swf: SwfReader,
}

impl TraceReader {
    pub fn new(source: Source) -> Result<Self, ReadError> {
        source.format.expect(InputKind::Trace).map_err(|cause| cause.of(&source.name))?;
        Ok(Self { lines: Lines::new(source), swf: SwfReader::default() })
    }

    pub fn source(&self) -> &Source {
        &self.lines.source
    }

    /// Says whether the file has ended.
    pub fn step(&mut self) -> Result<bool, ReadError> {
        self.lines
            .read_some(|line| self.swf.read(line))
            .map_err(|cause| cause.of(&self.source().name))
    }

    pub fn finish(self) -> Result<Trace, ReadError> {
        let (name, swf) = (self.lines.source.name, self.swf);
        match swf.finish() {
            Ok((workload, size, ledger)) => {
                let stated =
                    size.map(|processors| Machine { processors, source: MachineSource::Header });
                let machine = stated.unwrap_or_else(|| guess_machine(&workload));
                Ok(Trace { name, format: "swf", workload, machine, ledger })
            }
            Err(cause) => Err(ReadError { file: name, cause }),
        }
    }
}

fn guess_machine(workload: &Workload) -> Machine {
    let widest = workload.records().map(|record| record.job.width).max().unwrap_or(1);
    match recorded_peak(workload) {
        peak if peak >= widest => Machine { processors: peak, source: MachineSource::RecordedPeak },
        _ => Machine { processors: widest, source: MachineSource::WidestJob },
    }
}

/// The most processors in use at once, among jobs whose start is known.
fn recorded_peak(workload: &Workload) -> u32 {
    let stays = workload.records().filter_map(|record| {
        let (start, width) =
            (record.job.submit + record.recorded_wait?, i64::from(record.job.width));
        Some([(start, width), (start + record.job.run, -width)])
    });
    let mut changes: Vec<_> = stays.flatten().collect();
    changes.sort_unstable();
    let in_use = changes.iter().scan(0, |busy, &(_, change)| {
        *busy += change;
        Some(*busy)
    });
    in_use.max().unwrap_or(0).clamp(0, gridloom_schema::limits::MAX_PROCESSORS.into()) as u32
}
