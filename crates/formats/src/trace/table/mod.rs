//! Tables of jobs: Slurm's `sacct` output, and what people type or paste.

mod dates;
mod layout;
mod slurm;
mod values;

use dates::DateOrder;
use gridloom_base::Time;
use gridloom_jobs::Labels;
use gridloom_schema::report::{Repair, SkipReason};
use gridloom_schema::scenario::Status;
use layout::{Field, Layout};
use values::{Cell, Cells};

use super::WallClock;
use super::collector::{self, Collector, Entry};
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;
use crate::table::{Row, Splitter};
pub(crate) use layout::header;

pub(super) struct TableReader {
    splitter: Splitter,
    /// A line of `sacct` that a line break inside a field has cut short, with its number.
    broken: Option<(String, u32)>,
    rows: Rows,
}

struct Rows {
    layout: Layout,
    order: Option<DateOrder>,
    /// Whether submit times are dates, once one has been read.
    has_dates: Option<bool>,
}

impl TableReader {
    pub fn new(head: &str, columns: &[String]) -> Result<Self, Cause> {
        let layout = Layout::new(head, columns)?;
        Ok(Self {
            splitter: Splitter::new(layout.header.separator),
            broken: None,
            rows: Rows { layout, order: DateOrder::shown_by(head), has_dates: None },
        })
    }

    pub fn format(&self) -> &'static str {
        if self.rows.layout.is_slurm { "sacct" } else { "csv" }
    }

    pub fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let header = &self.rows.layout.header;
        let is_comment = line.text.starts_with('#') && self.splitter.finish().is_ok();
        if line.number <= header.line || is_comment {
            return Ok(());
        }
        if !header.separator.starts_with('|') {
            return self.feed(line, jobs);
        }
        if !line.text.contains(char::is_alphanumeric) && self.broken.is_none() {
            return Ok(());
        }
        let (columns, least, separator) =
            (header.columns.len(), header.least_cells(), header.separator);
        let cells = |text: &str| 1 + text.matches(separator).count();
        let (text, number) = match self.broken.take() {
            Some((start, number))
                if cells(&start) + cells(line.text) <= columns + 1 && start.len() < 1 << 12 =>
            {
                (format!("{start} {}", line.text), number)
            }
            Some((_, number)) => {
                return self
                    .rows
                    .refuse(SkipReason::TooFewFields.into(), number, jobs)
                    .and_then(|()| self.read(line, jobs));
            }
            None if cells(line.text) >= least => return self.feed(line, jobs),
            None => (line.text.into(), line.number),
        };
        if cells(&text) >= least {
            return self.feed(&Line { text: &text, number, ..*line }, jobs);
        }
        self.broken = Some((text, number));
        Ok(())
    }

    fn feed(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let Some(row) = self.splitter.feed(line)?.filter(|row| !row.is_blank()) else {
            return Ok(());
        };
        self.rows.take(&row, jobs)
    }

    pub fn finish(self, jobs: &mut Collector) -> Result<(), Cause> {
        jobs.clock = (self.rows.has_dates == Some(true)).then_some(WallClock::LOCAL);
        self.broken.map_or(Ok(()), |(_, line)| jobs.refuse(SkipReason::CutOff.into(), line))?;
        self.splitter.finish()
    }
}

impl Rows {
    fn take(&mut self, row: &Row<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let cells = match Cells::new(&self.layout, row, self.order) {
            Ok(cells) => cells,
            Err(reason) => return self.refuse(reason.into(), row.line, jobs),
        };
        let (entry, status, is_guess) = match entry(&cells, &mut self.has_dates) {
            Ok(parsed) => parsed,
            Err(fault) => return self.refuse(fault, row.line, jobs),
        };
        let numbered = (jobs.ledger.read + 1).to_string();
        let id = cells.first(Field::Id).map_or(numbered.as_str(), Cell::label);
        let label = |field| cells.first(field).map_or("", Cell::label);
        let labels = Labels {
            user: label(Field::User),
            partition: label(Field::Partition),
            origin: label(Field::Site),
            log: label(Field::Log),
            status,
            estimate_missing: false,
        };
        if is_guess {
            jobs.ledger.repair(Repair::RunFromRequest, row.line);
        }
        let Some((count, mut tasks)) = slurm::array_tasks(id).filter(|_| self.layout.is_slurm)
        else {
            return jobs.add(entry, id, labels, row.line);
        };
        jobs.check_room(count)?;
        jobs.ledger.repair(Repair::ArrayRange, row.line);
        tasks.try_for_each(|id| jobs.add(entry, &id, labels, row.line))
    }

    /// Above the rows of a table with no header of its own, text is a title.
    fn refuse(&self, fault: Fault, line: u32, jobs: &mut Collector) -> Result<(), Cause> {
        let is_title =
            self.layout.header.line == 0 && jobs.ledger.read == 0 && line < self.layout.first_row;
        if is_title {
            jobs.ledger.repair(Repair::Title, line);
            return Ok(());
        }
        jobs.refuse(fault, line)
    }
}

/// With its status, and whether its run time is a guess.
fn entry(cells: &Cells<'_>, has_dates: &mut Option<bool>) -> Result<(Entry, Status, bool), Fault> {
    if cells.layout.is_slurm && cells.all(Field::Id).any(|id| id.text.contains('.')) {
        return Err(SkipReason::JobStep.into());
    }
    if !cells.layout.is_slurm && cells.is_total() {
        return Err(SkipReason::Total.into());
    }
    cells.check_points()?;
    let status =
        cells.first(Field::Status).map_or(Ok(Status::Unknown), |cell| slurm::status(cell.text))?;
    let submit = cells.first(Field::Submit).map(|cell| cells.instant(cell)).transpose()?;
    if let Some((_, is_date)) = submit
        && *has_dates.get_or_insert(is_date) != is_date
    {
        return Err(Fault::Refuse(
            "some submit times are dates and some are not. Write them all one way.".into(),
        ));
    }
    let instant = |field| -> Result<Option<f64>, Fault> {
        cells.first(field).map(|cell| Ok(cells.instant(cell)?.0)).transpose()
    };
    let (submit, start) = (submit.map(|(seconds, _)| seconds), instant(Field::Start)?);
    let allocated = cells.count(Field::Width)?;
    let width = if allocated.is_some() { allocated } else { cells.count(Field::Requested)? };
    let (mut run, mut is_guess) = (cells.duration(Field::Run)?, false);
    if run.is_none() {
        run = instant(Field::End)?.zip(start).map(|(end, start)| end - start);
    }
    if run.is_none()
        && let Some((cpu_time, cpus)) = cells.duration(Field::CpuTime)?.zip(width)
    {
        (run, is_guess) = (Some(cpu_time / cpus), allocated.is_none() && cpu_time > 0.0);
    }
    let time = |seconds: Option<f64>| collector::time(seconds.unwrap_or(-1.0));
    let has_no_start = cells.layout.is_slurm && cells.layout.has(Field::Start) && start.is_none();
    let priority = cells
        .first(Field::Priority)
        .filter(|_| !cells.layout.is_slurm)
        .map(Cell::whole)
        .transpose()?;
    let entry = Entry {
        submit: time(submit)?,
        wait: time(
            cells
                .duration(Field::Wait)?
                .or(start.zip(submit).map(|(start, submit)| start - submit)),
        )?,
        run: if has_no_start {
            (status == Status::Cancelled).then_some(Time::ZERO)
        } else {
            time(run)?
        },
        width: collector::width(width.unwrap_or(0.0))?,
        estimate: time(cells.duration(Field::Estimate)?)?,
        priority: priority.unwrap_or(0),
    };
    Ok((entry, status, is_guess))
}
