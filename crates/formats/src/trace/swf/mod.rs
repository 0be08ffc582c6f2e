//! The Standard Workload Format of the Parallel Workloads Archive, and the Grid Workloads Format, which extends it.

mod entry;
mod header;
mod words;

use std::collections::BTreeMap;

use entry::Fields;
use gridloom_base::Time;
use gridloom_jobs::{Details, Labels};
use gridloom_schema::limits::MAX_CLASSES;
use gridloom_schema::report::{Repair, SkipReason};
use gridloom_schema::scenario::Status;
use header::{Header, Preemption};

use super::collector::{Collector, Entry};
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;

/// In a log with preemption, these status codes mark a record that is one part of a job.
const PART_STATUSES: std::ops::RangeInclusive<i32> = 2..=4;
const LAST_PART_COMPLETED: i32 = 3;
const LAST_PART_FAILED: i32 = 4;
const EXCERPT_CHARS: usize = 60;
/// Even a short log may have this many lines that are not records.
const FEW_STRAY_LINES: u32 = 20;
/// A preempted job's id and labels are held until the file ends, so their length has a limit.
const LONGEST_ID: usize = 100;

/// The number of a line's fields, if the line is a record.
pub(crate) fn field_count(line: &str) -> Option<usize> {
    if line.starts_with([';', '#']) || !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let fields = Fields::split(line).ok()?;
    if let Err(Fault::Skip(SkipReason::NotANumber)) = fields.entry() {
        return None;
    }
    Some(match entry::separator(line) {
        Some(separator) => line.split(separator).filter(|field| !field.is_empty()).count(),
        None => line.split_whitespace().count(),
    })
}

#[derive(Default)]
pub(super) struct SwfReader {
    is_gwf: bool,
    header: Header,
    /// The preempted jobs, by id. They are handed in once the file has ended, when all their parts are known.
    preempted: BTreeMap<String, PreemptedJob>,
    has_comment: bool,
    has_entry: bool,
    /// The number of lines that are neither comments, titles nor records.
    stray_lines: u32,
    /// The number and the start of the first line that could not be read, to quote if the file is no trace.
    first_stray_line: Option<(u32, String)>,
}

/// The parts of a job that have been read so far, joined.
struct PreemptedJob {
    entry: Entry,
    labels: Labels<String>,
    memory_mib: u32,
    first_line: u32,
}

impl PreemptedJob {
    fn add_part(&mut self, part: &Entry, status: i32) {
        self.labels.status = status_after_part(status);
        let runs = self.entry.run.zip(part.run);
        self.entry.run = runs
            .map(|(so_far, more)| Time::from_millis(so_far.millis().saturating_add(more.millis())));
        self.entry.width = self.entry.width.max(part.width);
    }
}

fn status_after_part(status: i32) -> Status {
    match status {
        LAST_PART_COMPLETED => Status::Completed,
        LAST_PART_FAILED => Status::Failed,
        _ => Status::Unknown,
    }
}

impl SwfReader {
    pub fn new(is_gwf: bool) -> Self {
        Self { is_gwf, ..Self::default() }
    }

    #[inline]
    pub fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let text = line.text.trim_ascii();
        // A spreadsheet may put quotes and empty cells before the first thing on a line.
        let is_padding = |byte: &u8| matches!(byte, b'"' | b',' | b' ' | b'\t');
        let Some(first) = text.bytes().find(|byte| !is_padding(byte)) else { return Ok(()) };
        if matches!(first, b';' | b'#') {
            self.has_comment = true;
            self.header.read(text);
            return Ok(());
        }
        let fault = match Fields::split(text) {
            Ok(fields) => match fields.entry() {
                Ok((entry, status)) => return self.take(entry, status, &fields, line.number, jobs),
                Err(fault) => fault,
            },
            Err(reason) => reason.into(),
        };
        self.take_stray(fault, line, first.is_ascii_digit(), jobs)
    }

    #[inline]
    fn take(
        &mut self,
        entry: Entry,
        status: i32,
        fields: &Fields<'_>,
        line: u32,
        jobs: &mut Collector,
    ) -> Result<(), Cause> {
        self.has_entry = true;
        let id = fields.id();
        let labels = fields.labels(status, self.is_gwf);
        let details = fields.details(entry.width);
        if self.header.preemption == Preemption::No || !PART_STATUSES.contains(&status) {
            return jobs.add(entry, id, labels, details, line);
        }
        if let Some(job) = self.preempted.get_mut(id) {
            job.add_part(&entry, status);
        } else if self.header.preemption == Preemption::Parts {
            let texts = [id, labels.user, labels.account, labels.partition, labels.origin];
            let labels =
                Labels { status: status_after_part(status), ..labels.map(|&text| text.into()) };
            let job =
                PreemptedJob { entry, labels, memory_mib: details.memory_mib, first_line: line };
            self.preempted.insert(id.into(), job);
            if self.preempted.len() > MAX_CLASSES
                || texts.iter().any(|text| text.len() > LONGEST_ID)
            {
                return Err(Cause::TooManyLabels);
            }
            // The first part is counted later, as the whole job.
            return Ok(());
        }
        jobs.refuse(SkipReason::JobPart.into(), line)
    }

    /// Accounts for a line that could not be read as a record.
    #[cold]
    fn take_stray(
        &mut self,
        fault: Fault,
        line: &Line<'_>,
        starts_with_digit: bool,
        jobs: &mut Collector,
    ) -> Result<(), Cause> {
        let Fault::Skip(reason) = fault else { return jobs.refuse(fault, line.number) };
        // A line whose only fault is a figure out of range still shows that the file is SWF.
        let is_record = reason == SkipReason::OutOfRange;
        self.has_entry |= is_record;
        if self.first_stray_line.is_none() {
            self.first_stray_line = Some((line.number, excerpt(line.text.trim_ascii())));
        }
        if jobs.ledger.read == 0 && !starts_with_digit {
            jobs.ledger.repair(Repair::Title, line.number);
            return Ok(());
        }
        if !is_record {
            self.stray_lines += 1;
        }
        let is_cut_off = reason == SkipReason::TooFewFields && !line.is_ended;
        let reason = if is_cut_off { SkipReason::CutOff } else { reason };
        jobs.refuse(reason.into(), line.number)
    }

    pub fn finish(self, jobs: &mut Collector) -> Result<(), Cause> {
        jobs.has_latecomers = !self.preempted.is_empty();
        for (id, job) in &self.preempted {
            let details = Details { memory_mib: job.memory_mib, ..Details::default() };
            jobs.add(job.entry, id, job.labels.map(String::as_str), details, job.first_line)?;
        }
        jobs.processors = self.header.machine_size();
        jobs.clock = self.header.clock();
        // A few lines of another format can pass for records by chance.
        let is_mostly_stray = self.stray_lines > FEW_STRAY_LINES.max(jobs.ledger.read / 2);
        let is_cut_off_log = self.has_comment
            && jobs.ledger.skipped.first().is_some_and(|tally| tally.reason == SkipReason::CutOff);
        let looks_like_swf = !is_mostly_stray && (self.has_entry || is_cut_off_log);
        match self.first_stray_line {
            Some((line, excerpt)) if !looks_like_swf => Err(Cause::NotATrace { line, excerpt }),
            None if jobs.ledger.read == 0 && !self.has_comment => Err(Cause::Empty),
            _ => Ok(()),
        }
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(EXCERPT_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
