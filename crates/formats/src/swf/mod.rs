//! The Standard Workload Format of the Parallel Workloads Archive.

mod entry;
mod header;

use std::collections::BTreeMap;

use entry::{Entry, Fields};
use gridloom_base::Time;
use gridloom_batch::{Job, Labels, Record, Workload, WorkloadBuilder};
use gridloom_schema::limits::MAX_RECORDS;
use gridloom_schema::report::{Repair, SkipReason};
use header::{Header, Preemption};

use crate::lines::Line;
use crate::number::Fault;
use crate::{Cause, Ledger};

const PART_STATUSES: std::ops::RangeInclusive<i32> = 2..=4;
const CANCELLED: i32 = 5;
const EXCERPT_CHARS: usize = 60;
const FEW_STRAY_LINES: u32 = 20;

#[derive(Default)]
pub(crate) struct SwfReader {
    header: Header,
    jobs: WorkloadBuilder,
    ledger: Ledger,
    latest_submit: Time,
    /// By id. They become jobs once the file has ended.
    preempted: BTreeMap<String, Preempted>,
    has_comment: bool,
    has_entry: bool,
    stray_lines: u32,
    first_stray_line: Option<(u32, String)>,
}

struct Preempted {
    entry: Entry,
    user: String,
    line: u32,
}

impl SwfReader {
    pub fn read(&mut self, line: &Line<'_>) -> Result<(), Cause> {
        let text = line.text.trim_ascii();
        match text.bytes().find(|byte| !b"\", \t".contains(byte)) {
            None => Ok(()),
            Some(b';' | b'#') => {
                self.has_comment = true;
                self.header.read(text);
                Ok(())
            }
            Some(first) => self.read_record(text, line, first.is_ascii_digit()),
        }
    }

    fn read_record(
        &mut self,
        text: &str,
        line: &Line<'_>,
        starts_with_digit: bool,
    ) -> Result<(), Cause> {
        let parsed = Fields::split(text)
            .map_err(Fault::from)
            .and_then(|fields| Ok((fields.entry()?, fields)));
        match parsed {
            Ok((entry, fields)) => {
                self.has_entry = true;
                self.take_entry(entry, fields.id(), fields.user(), line.number);
            }
            Err(Fault::Refuse(why)) => return Err(Cause::at_line(line.number as usize, why)),
            Err(Fault::Skip(reason)) => {
                self.has_entry |= reason == SkipReason::OutOfRange;
                self.first_stray_line.get_or_insert_with(|| (line.number, excerpt(text)));
                if self.ledger.read == 0 && !starts_with_digit {
                    self.ledger.repair(Repair::Title, line.number);
                    return Ok(());
                }
                self.stray_lines += u32::from(reason != SkipReason::OutOfRange);
                let is_cut = reason == SkipReason::TooFewFields && !line.is_ended;
                self.ledger.skip(if is_cut { SkipReason::CutOff } else { reason }, line.number);
            }
        }
        self.ledger.read += 1;
        if self.ledger.read > MAX_RECORDS { Err(Cause::TooManyRecords) } else { Ok(()) }
    }

    fn take_entry(&mut self, entry: Entry, id: &str, user: &str, line: u32) {
        let preemption = self.header.preemption;
        if preemption == Preemption::No || !PART_STATUSES.contains(&entry.status) {
            if let Some(submit) = self.add_job(entry, id, user, line) {
                if submit < self.latest_submit {
                    self.ledger.repair(Repair::OutOfOrder, line);
                }
                self.latest_submit = self.latest_submit.max(submit);
            }
        } else if preemption == Preemption::PartsAndSummary {
            self.ledger.skip(SkipReason::JobPart, line);
        } else if let Some(Preempted { entry: whole, .. }) = self.preempted.get_mut(id) {
            let sum = |(so_far, part): (Time, Time)| {
                Time::from_millis(so_far.millis().saturating_add(part.millis()))
            };
            whole.run = whole.run.zip(entry.run).map(sum);
            whole.width = whole.width.max(entry.width);
            self.ledger.skip(SkipReason::JobPart, line);
        } else {
            self.preempted.insert(id.into(), Preempted { entry, user: user.into(), line });
        }
    }

    /// Its submit time, if it is usable.
    fn add_job(&mut self, entry: Entry, id: &str, user: &str, line: u32) -> Option<Time> {
        let job = usable_job(entry).inspect_err(|&reason| self.ledger.skip(reason, line)).ok()?;
        let estimate_missing = entry.estimate.is_none();
        if estimate_missing {
            self.ledger.repair(Repair::NoEstimate, line);
        }
        self.jobs.push(Record {
            labels: Labels { user, estimate_missing, ..Labels::default() },
            recorded_wait: entry.wait,
            line,
            ..Record::new(id, job)
        });
        Some(job.submit)
    }

    /// The jobs, the machine size that the header states, and the account of the records.
    pub fn finish(mut self) -> Result<(Workload, Option<u32>, Ledger), Cause> {
        for (id, Preempted { entry, user, line }) in std::mem::take(&mut self.preempted) {
            self.add_job(entry, &id, &user, line);
        }
        let workload = self.jobs.finish();
        // A few lines of another format can pass for records by chance.
        let is_mostly_stray = self.stray_lines > FEW_STRAY_LINES.max(self.ledger.read / 2);
        if !workload.is_empty() && !is_mostly_stray {
            return Ok((workload, self.header.machine_size(), self.ledger));
        }
        let skipped = &self.ledger.skipped;
        let only_a_cut = self.has_comment
            && skipped.first().is_some_and(|tally| tally.reason == SkipReason::CutOff);
        Err(match self.first_stray_line {
            Some((line, excerpt)) if is_mostly_stray || !(self.has_entry || only_a_cut) => {
                Cause::NotSwf { line, excerpt }
            }
            _ if !skipped.is_empty() => {
                let reasons: Vec<String> =
                    skipped.iter().map(|tally| tally.describe("record")).collect();
                Cause::NoUsableRecord(reasons.join(" "))
            }
            _ if self.has_comment => Cause::NoRecords,
            _ => Cause::Empty,
        })
    }
}

fn usable_job(entry: Entry) -> Result<Job, SkipReason> {
    let width = entry.width.ok_or(SkipReason::NoWidth)?;
    let submit = entry.submit.ok_or(SkipReason::NoSubmitTime)?;
    let run = entry.run.ok_or(SkipReason::NoRunTime)?;
    if run.secs() > gridloom_schema::limits::MAX_SECONDS {
        return Err(SkipReason::OutOfRange);
    }
    if entry.status == CANCELLED && run == Time::ZERO {
        return Err(SkipReason::CancelledUnstarted);
    }
    Ok(Job { submit, run, estimate: entry.estimate.unwrap_or(run), width })
}

fn excerpt(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    text.chars().take(EXCERPT_CHARS).map(printable).collect()
}
