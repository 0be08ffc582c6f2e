//! The Standard Workload Format of the Parallel Workloads Archive, and the Grid Workloads Format, which extends it.

mod entry;
mod header;
mod words;

use std::collections::BTreeMap;

use entry::Fields;
use gridloom_base::Time;
use gridloom_jobs::Labels;
use gridloom_schema::limits::MAX_CLASSES;
use gridloom_schema::report::{Repair, SkipReason};
use header::{Header, Preemption};

use super::collector::{Collector, Entry};
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;

const PART_STATUSES: std::ops::RangeInclusive<i32> = 2..=4;
const EXCERPT_CHARS: usize = 60;
const FEW_STRAY_LINES: u32 = 20;
const LONGEST_ID: usize = 100;

/// The number of its fields, if the line is a record.
pub(crate) fn field_count(line: &str) -> Option<usize> {
    let fields = Fields::split(line)
        .ok()
        .filter(|_| !line.starts_with([';', '#']) && line.contains(|c: char| c.is_ascii_digit()))?;
    let count = entry::separator(line).map_or(line.split_whitespace().count(), |separator| {
        line.split(separator).filter(|field| !field.is_empty()).count()
    });
    (!matches!(fields.entry(), Err(Fault::Skip(SkipReason::NotANumber)))).then_some(count)
}

#[derive(Default)]
pub(super) struct SwfReader {
    is_gwf: bool,
    header: Header,
    /// By id, with its user and first line. They become jobs once the file has ended.
    preempted: BTreeMap<String, (Entry, String, u32)>,
    has_comment: bool,
    has_entry: bool,
    stray_lines: u32,
    first_stray_line: Option<(u32, String)>,
}

impl SwfReader {
    pub fn new(is_gwf: bool) -> Self {
        Self { is_gwf, ..Self::default() }
    }

    #[inline]
    pub fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let text = line.text.trim_ascii();
        match text.bytes().find(|byte| !matches!(byte, b'"' | b',' | b' ' | b'\t')) {
            None => Ok(()),
            Some(b';' | b'#') => {
                self.has_comment = true;
                self.header.read(text);
                Ok(())
            }
            Some(first) => match Fields::split(text)
                .map_err(Fault::from)
                .and_then(|fields| Ok((fields.entry()?, fields)))
            {
                Ok(((entry, status), fields)) => {
                    self.take(entry, status, &fields, line.number, jobs)
                }
                Err(fault) => self.take_stray(fault, line, first.is_ascii_digit(), jobs),
            },
        }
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
        let (id, labels) = (fields.id(), fields.labels(status, self.is_gwf));
        if self.header.preemption == Preemption::No || !PART_STATUSES.contains(&status) {
            return jobs.add(entry, id, labels, line);
        }
        if let Some((whole, ..)) = self.preempted.get_mut(id) {
            whole.run = whole.run.zip(entry.run).map(|(so_far, part)| {
                Time::from_millis(so_far.millis().saturating_add(part.millis()))
            });
            whole.width = whole.width.max(entry.width);
        } else if self.header.preemption == Preemption::Parts {
            self.preempted.insert(id.into(), (entry, labels.user.into(), line));
            let is_too_much =
                self.preempted.len() > MAX_CLASSES || id.len().max(labels.user.len()) > LONGEST_ID;
            return if is_too_much { Err(Cause::TooManyLabels) } else { Ok(()) };
        }
        jobs.refuse(SkipReason::JobPart.into(), line)
    }

    #[cold]
    fn take_stray(
        &mut self,
        fault: Fault,
        line: &Line<'_>,
        starts_with_digit: bool,
        jobs: &mut Collector,
    ) -> Result<(), Cause> {
        let Fault::Skip(reason) = fault else { return jobs.refuse(fault, line.number) };
        self.has_entry |= reason == SkipReason::OutOfRange;
        self.first_stray_line.get_or_insert_with(|| (line.number, excerpt(line.text.trim_ascii())));
        if jobs.ledger.read == 0 && !starts_with_digit {
            jobs.ledger.repair(Repair::Title, line.number);
            return Ok(());
        }
        self.stray_lines += u32::from(reason != SkipReason::OutOfRange);
        jobs.refuse(
            if reason == SkipReason::TooFewFields && !line.is_ended {
                SkipReason::CutOff
            } else {
                reason
            }
            .into(),
            line.number,
        )
    }

    pub fn finish(self, jobs: &mut Collector) -> Result<(), Cause> {
        jobs.has_latecomers = !self.preempted.is_empty();
        for (id, (entry, user, line)) in &self.preempted {
            jobs.add(*entry, id, Labels { user, ..Labels::default() }, *line)?;
        }
        jobs.processors = self.header.machine_size();
        jobs.clock = self.header.clock();
        // A few lines of another format can pass for records by chance.
        let is_mostly_stray = self.stray_lines > FEW_STRAY_LINES.max(jobs.ledger.read / 2);
        let only_a_cut = self.has_comment
            && jobs.ledger.skipped.first().is_some_and(|tally| tally.reason == SkipReason::CutOff);
        match self.first_stray_line {
            Some((line, excerpt)) if is_mostly_stray || !(self.has_entry || only_a_cut) => {
                Err(Cause::NotATrace { line, excerpt })
            }
            None if jobs.ledger.read == 0 && !self.has_comment => Err(Cause::Empty),
            _ => Ok(()),
        }
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(EXCERPT_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
