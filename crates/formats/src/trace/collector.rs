//! Where every reader hands in its records, so that all keep the same rules and the same account.

use gridloom_base::Time;
use gridloom_jobs::{Details, Job, Labels, Record, Workload, WorkloadBuilder};
use gridloom_schema::limits::{MAX_PROCESSORS, MAX_RECORDS, MAX_SECONDS, MAX_TEXT_BYTES};
use gridloom_schema::report::{ColumnUse, Machine, MachineSource, Repair, SkipReason};
use gridloom_schema::scenario::Status;

use super::accounting::Columns;
use super::{Trace, WallClock};
use crate::number::Fault;
use crate::{Cause, Ledger};

/// A record's figures. `None` is one that the log does not know.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub submit: Option<Time>,
    pub wait: Option<Time>,
    pub run: Option<Time>,
    pub width: Option<u32>,
    pub estimate: Option<Time>,
    pub priority: i32,
}

/// Logs write this for a figure that they do not know.
pub(crate) const UNKNOWN: f64 = -1.0;

/// Checks a time from a log. A negative one is unknown.
#[inline]
pub(crate) fn time(seconds: f64) -> Result<Option<Time>, SkipReason> {
    if seconds > MAX_SECONDS {
        Err(SkipReason::OutOfRange)
    } else {
        Ok((seconds >= 0.0).then(|| Time::from_secs_f64(seconds)))
    }
}

/// Checks a number of processors from a log. One that is not above 0 is unknown.
#[inline]
pub(super) fn width(count: f64) -> Result<Option<u32>, SkipReason> {
    if count <= 0.0 {
        return Ok(None);
    }
    let whole = count as u32;
    if whole > MAX_PROCESSORS || f64::from(whole) != count {
        return Err(SkipReason::OutOfRange);
    }
    Ok(Some(whole))
}

#[derive(Default)]
pub(crate) struct Collector {
    jobs: WorkloadBuilder,
    pub ledger: Ledger,
    latest_submit: Time,
    /// The machine's size, if the file states it.
    pub processors: Option<u32>,
    /// The dates of the file's times, if it states them.
    pub clock: Option<WallClock>,
    /// Whether some jobs were handed in after those of later lines.
    pub has_latecomers: bool,
    /// Whether the format never writes two jobs alike, so that a record which stands twice is one job.
    pub has_unique_records: bool,
}

impl Collector {
    /// Adds the record as a job, or counts it as skipped if it cannot be one.
    #[inline(always)]
    pub fn add(
        &mut self,
        entry: Entry,
        id: &str,
        labels: Labels<&str>,
        details: Details<'_>,
        line: u32,
    ) -> Result<(), Cause> {
        let estimate = entry.estimate.filter(|&estimate| estimate > Time::ZERO);
        let job = match usable_job(Entry { estimate, ..entry }, labels.status) {
            Ok(job) => job,
            Err(reason) => return self.refuse(reason.into(), line),
        };
        if estimate.is_none() {
            self.ledger.repair(Repair::NoEstimate, line);
        }
        let submitted = job.submit - details.held;
        if submitted < self.latest_submit && !self.has_latecomers {
            self.ledger.repair(Repair::OutOfOrder, line);
        }
        self.latest_submit = self.latest_submit.max(submitted);
        let labels = Labels { estimate_missing: estimate.is_none(), ..labels };
        self.jobs.push(Record {
            job,
            id: id.into(),
            labels,
            priority: entry.priority,
            recorded_wait: entry.wait,
            details,
            line,
        });
        if self.jobs.has_too_many_labels() {
            return Err(Cause::TooManyLabels);
        }
        self.count()
    }

    /// Counts a faulty record as skipped, or fails if its fault makes the whole file unsafe to read.
    pub fn refuse(&mut self, fault: Fault, line: u32) -> Result<(), Cause> {
        match fault {
            Fault::Refuse(why) => return Err(Cause::at_line(line as usize, why)),
            Fault::Skip(reason) => self.ledger.skip(reason, line),
            Fault::Cell(reason, cell) => self.ledger.skip_for_cell(reason, line, cell),
        }
        self.count()
    }

    /// Lets a reader refuse a line that stands for too many records, before it makes any of them.
    pub fn check_room(&self, records: u64) -> Result<(), Cause> {
        if u64::from(self.ledger.read) + records > MAX_RECORDS.into() {
            return Err(Cause::TooManyRecords);
        }
        Ok(())
    }

    fn count(&mut self) -> Result<(), Cause> {
        self.ledger.read += 1;
        if self.ledger.read > MAX_RECORDS { Err(Cause::TooManyRecords) } else { Ok(()) }
    }

    pub fn has_jobs(&self) -> bool {
        self.ledger.read > self.ledger.skipped_count()
    }

    pub fn check_has_jobs(&self) -> Result<(), Cause> {
        if self.has_jobs() {
            return Ok(());
        }
        let reasons: Vec<String> =
            self.ledger.skipped.iter().map(|tally| tally.describe("record")).collect();
        Err(if reasons.is_empty() {
            Cause::NoRecords
        } else {
            Cause::NoUsableRecord(reasons.join(" "))
        })
    }

    /// Notes that the file was a scheduler's own accounting, with these fields and with Unix times.
    pub fn note_accounting(&mut self, columns: Columns) {
        for &(field, heading, unit) in columns {
            let used =
                ColumnUse { field: field.into(), heading: heading.into(), unit: unit.into() };
            self.ledger.columns.push(used);
        }
        self.clock = Some(WallClock::UTC);
        self.has_unique_records = true;
    }

    pub fn into_workload(self) -> Workload {
        self.jobs.finish()
    }

    pub fn finish(mut self, name: &str, format: &'static str) -> Result<Trace, Cause> {
        self.check_has_jobs()?;
        if self.jobs.has_dropped_texts() {
            self.ledger.doubts.push(format!(
                "The submit lines or the lists of nodes pass {} MiB, so the later ones are left out.",
                MAX_TEXT_BYTES >> 20
            ));
        }
        let mut workload = self.jobs.finish();
        if self.has_unique_records {
            workload = without_repeats(workload, &mut self.ledger);
        }
        if self.has_latecomers {
            let mut order: Vec<usize> = (0..workload.len()).collect();
            order.sort_by_key(|&index| workload.record(index).line);
            workload = order.into_iter().map(|index| workload.record(index)).collect();
        }
        let machine = match self.processors {
            Some(processors) => Machine { processors, source: MachineSource::Header },
            None => guess_machine(&workload),
        };
        Ok(Trace {
            name: name.into(),
            format,
            workload,
            machine,
            ledger: self.ledger,
            clock: self.clock,
        })
    }
}

fn without_repeats(workload: Workload, ledger: &mut Ledger) -> Workload {
    let repeated = workload.repeated_records();
    if repeated.is_empty() {
        return workload;
    }
    for &index in &repeated {
        ledger.skip(SkipReason::Duplicate, workload.record(index).line);
    }
    let kept = (0..workload.len()).filter(|index| repeated.binary_search(index).is_err());
    kept.map(|index| workload.record(index)).collect()
}

#[inline]
fn usable_job(entry: Entry, status: Status) -> Result<Job, SkipReason> {
    let width = entry.width.ok_or(SkipReason::NoWidth)?;
    let submit = entry.submit.ok_or(SkipReason::NoSubmitTime)?;
    let run = entry.run.ok_or(SkipReason::NoRunTime)?;
    if run > Time::from_secs(MAX_SECONDS as i64) {
        return Err(SkipReason::OutOfRange);
    }
    if run == Time::ZERO && status == Status::Cancelled {
        return Err(SkipReason::CancelledUnstarted);
    }
    Ok(Job { submit, run, estimate: entry.estimate.unwrap_or(run), width })
}

/// The machine had at least the processors that were ever busy at once, and those of its widest job.
pub fn guess_machine(workload: &Workload) -> Machine {
    let widest = workload.jobs.iter().map(|job| job.width).max().unwrap_or(1);
    // All jobs form one group, so there is one peak.
    let peaks = workload.recorded_peaks(1, |_| 0, |job| job.width);
    let peak = peaks[0].min(MAX_PROCESSORS.into()) as u32;
    if peak >= widest {
        Machine { processors: peak, source: MachineSource::RecordedPeak }
    } else {
        Machine { processors: widest, source: MachineSource::WidestJob }
    }
}
