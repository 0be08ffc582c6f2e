//! Makes jobs from the whole rows of a table.

use gridloom_jobs::{Labels, Numbers};
use gridloom_schema::report::{Repair, SkipReason};
use gridloom_schema::scenario::Status;
use jiff::tz::TimeZone;

use super::dates::{self, DateOrder, Form};
use super::details;
use super::evidence::Evidence;
use super::fields::Field;
use super::layout::{Layout, Writer};
use super::slurm::{self, hand_in_slurm_job};
use super::values::Cells;
use crate::Cause;
use crate::number::{Fault, decimal};
use crate::table::{Column, Row, Separator};
use crate::trace::accounted::Accounted;
use crate::trace::collector::Collector;

const CUT_ID: &str = "the job ids are cut to fit their column, so steps cannot be told from jobs. \
    Run sacct again with -P, or with -X.";

pub(crate) struct RowReader {
    pub(super) layout: Layout,
    pub(super) date_order: Option<DateOrder>,
    pub(super) zone: Option<TimeZone>,
    pub(super) evidence: Evidence,
    pub(super) other_numbers: OtherNumbers,
}

/// The numeric columns that give no field, with their values in the present row.
pub(super) struct OtherNumbers {
    indices: Vec<usize>,
    headings: Vec<String>,
    values: Vec<f64>,
}

impl OtherNumbers {
    pub fn new(columns: Vec<Column>) -> Self {
        // Under its own heading, Slurm's priority would be read back from an export as a user's.
        let heading = |column: &Column| match column.name.as_str() {
            "priority" => "slurm_priority".into(),
            _ => column.heading.clone(),
        };
        Self {
            indices: columns.iter().map(|column| column.index).collect(),
            headings: columns.iter().map(heading).collect(),
            values: Vec::new(),
        }
    }

    fn read(&mut self, cells: &Cells<'_>) -> Numbers<'_> {
        self.values.clear();
        let value = |&index: &usize| decimal(cells.text(index)).unwrap_or(f64::NAN);
        self.values.extend(self.indices.iter().map(value));
        Numbers { headings: &self.headings, values: &self.values }
    }
}

impl RowReader {
    pub(super) fn take(&mut self, row: &Row<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let cells = match Cells::new(&self.layout, row, self.date_order) {
            Ok(cells) => cells,
            Err(reason) => return refuse(&self.layout, reason.into(), row.line, jobs),
        };
        let mut parser =
            RowParser { cells: &cells, zone: self.zone.as_ref(), evidence: &mut self.evidence };
        let mut job = match parser.job(jobs) {
            Ok(job) => job,
            Err(fault) => return refuse(&self.layout, fault, row.line, jobs),
        };
        job.details.numbers = self.other_numbers.read(&cells);
        let record_number;
        if job.id.is_empty() {
            record_number = (jobs.ledger.read + 1).to_string();
            job.id = &record_number;
        }
        if self.layout.is_slurm() {
            hand_in_slurm_job(job, row.line, jobs)
        } else {
            job.hand_in(row.line, jobs)
        }
    }
}

/// Above the rows of a table with no header of its own, text is a title and not a faulty record.
pub(super) fn refuse(
    layout: &Layout,
    fault: Fault,
    line: u32,
    jobs: &mut Collector,
) -> Result<(), Cause> {
    let is_title = layout.header.line == 0 && jobs.ledger.read == 0 && line < layout.first_row;
    if is_title {
        jobs.ledger.repair(Repair::Title, line);
        return Ok(());
    }
    jobs.refuse(fault, line)
}

pub(super) struct RowParser<'a, 'b> {
    pub cells: &'b Cells<'a>,
    pub zone: Option<&'b TimeZone>,
    pub evidence: &'b mut Evidence,
}

impl<'a> RowParser<'a, '_> {
    /// Reads a row, and notes its repairs. Of several faults, the one that is met first is reported.
    fn job(&mut self, jobs: &mut Collector) -> Result<Accounted<'a>, Fault> {
        let cells = self.cells;
        let layout = cells.layout;
        let line = cells.row.line;
        self.check_is_job()?;
        if layout.header.separator == Separator::Quoted(b';') {
            cells.check_points()?;
        }
        let mut job = Accounted {
            id: cells.label(Field::Id),
            labels: Labels {
                user: cells.label(Field::User),
                account: cells.label(Field::Account),
                partition: cells.label(Field::Partition),
                qos: cells.label(Field::Qos),
                origin: cells.label(Field::Site),
                log: cells.label(Field::Log),
                status: self.status()?,
                estimate_missing: false,
            },
            lists_all_starts: layout.is_slurm() && layout.has(Field::Start),
            ..Accounted::default()
        };
        self.read_times(&mut job)?;
        let allocated = cells.count(Field::Width)?;
        let width = match allocated {
            Some(_) => allocated,
            None => cells.count(Field::Requested)?,
        };
        let is_width_in_nodes = width.is_none();
        let width = if is_width_in_nodes { cells.count(Field::Nodes)? } else { width };
        job.width = width.map(f64::ceil);
        if let Some(cell) = cells.first(Field::Priority) {
            job.priority = cell.whole()?;
        }

        let has_both_ends = job.start.is_some() && job.end.is_some();
        if job.elapsed.is_none()
            && !has_both_ends
            && let Some(cpu_time) = cells.duration(Field::CpuTime)?
            && let Some(cpus) = width
        {
            job.elapsed = Some(cpu_time / cpus);
            if allocated.is_none() && cpu_time > 0.0 {
                jobs.ledger.repair(Repair::RunFromRequest, line);
            }
        }
        if job.width != width {
            jobs.ledger.repair(Repair::RoundedWidth, line);
        }
        if self.may_span_clock_change(&job) {
            jobs.ledger.repair(Repair::AcrossClockChange, line);
        }
        let (details, unread) = details::read(cells, job.width.unwrap_or(0.0));
        job.details = details;
        if let Some(cell) = unread
            && let Fault::Cell(_, example) = cell.blame(SkipReason::NotANumber.into())
        {
            jobs.ledger.repair_cell(Repair::UnreadDetail, line, example);
        }
        self.evidence.note_job(&job, layout);
        if is_width_in_nodes && width.is_some() && job.elapsed != Some(0.0) {
            self.evidence.widths_from_nodes += 1;
        }
        Ok(job)
    }

    #[inline]
    pub fn check_is_job(&self) -> Result<(), Fault> {
        let cells = self.cells;
        if !cells.layout.is_slurm() {
            return if cells.row.is_total() { Err(SkipReason::Total.into()) } else { Ok(()) };
        }
        if cells.all(Field::Id).any(|id| id.text.as_bytes().contains(&b'.')) {
            return Err(SkipReason::JobStep.into());
        }
        if !cells.label(Field::Id).ends_with('+')
            || cells.all(Field::Id).any(|id| !id.text.ends_with('+'))
        {
            return Ok(());
        }
        // Slurm leaves these columns empty for a step.
        let of_jobs_only =
            [Field::User, Field::Partition].into_iter().find(|&field| cells.layout.has(field));
        match of_jobs_only.map(|field| cells.label(field)) {
            Some("") => Err(SkipReason::JobStep.into()),
            Some(_) => Ok(()),
            None => Err(Fault::Refuse(CUT_ID.into())),
        }
    }

    fn status(&self) -> Result<Status, SkipReason> {
        let cells = self.cells;
        let has_no_end = || cells.layout.has(Field::End) && cells.first(Field::End).is_none();
        let Some(cell) = cells.first(Field::Status) else {
            let is_unfinished = cells.layout.is_slurm() && has_no_end();
            return if is_unfinished { Err(SkipReason::Unfinished) } else { Ok(Status::Unknown) };
        };
        match (cells.layout.writer, slurm::status(cell.text)) {
            (Writer::SlurmDatabase, _) if let Ok(code) = cell.text.parse() => {
                slurm::status_of_code(code)
            }
            // A pod that ran until it was deleted is still listed as running.
            (Writer::Kubernetes, Err(_))
                if cells.first(Field::Start).is_some() && !has_no_end() =>
            {
                Ok(Status::Unknown)
            }
            (_, status) => status,
        }
    }

    #[inline]
    pub fn read_times(&mut self, job: &mut Accounted<'a>) -> Result<(), Fault> {
        let cells = self.cells;
        let has_submit = cells.layout.has(Field::Submit);
        let submit = cells.instant(if has_submit { Field::Submit } else { Field::Eligible })?;
        if let Some(submit) = submit {
            self.evidence.note_submit(submit.form)?;
        }
        job.submit = submit.map(|submit| submit.in_zone(self.zone, None));
        let after = |field, earlier: Option<f64>| -> Result<Option<f64>, Fault> {
            Ok(cells.instant(field)?.map(|instant| instant.in_zone(self.zone, earlier)))
        };
        job.eligible = after(Field::Eligible, job.submit)?;
        job.start = after(Field::Start, job.submit)?;
        job.elapsed = cells.duration(Field::Run)?;
        job.end = match after(Field::End, job.start) {
            // With a run time, the end is only a check.
            Err(_) if job.elapsed.is_some() => None,
            end => end?,
        };
        if job.elapsed.is_none() {
            job.suspended = cells.duration(Field::Suspended)?.unwrap_or(0.0);
        }
        job.wait = cells.duration(Field::Wait)?;
        if job.wait.is_none() && job.start.is_none() {
            let turnaround = cells.duration(Field::Turnaround)?;
            job.wait =
                turnaround.zip(job.elapsed).map(|(turnaround, run)| (turnaround - run).max(0.0));
        }
        job.limit = cells.duration(Field::Estimate)?;
        Ok(())
    }

    /// Only a run time that comes from two local dates depends on the zone.
    fn may_span_clock_change(&self, job: &Accounted<'_>) -> bool {
        let (None, Some(start), Some(end)) = (job.elapsed, job.start, job.end) else {
            return false;
        };
        let is_local = self.zone.is_none() && self.evidence.latest_form == Some(Form::Local);
        is_local && job.submit <= Some(start) && dates::spans_usual_clock_change(start, end)
    }
}
