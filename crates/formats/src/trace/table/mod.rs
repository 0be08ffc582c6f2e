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
use super::collector::{self, Collector, Entry, UNKNOWN};
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;
use crate::table::{Row, Splitter};
pub(crate) use layout::header;

/// No more lines are joined to a broken row of this many bytes.
const LONGEST_BROKEN_ROW: usize = 4_096;

pub(super) struct TableReader {
    splitter: Splitter,
    broken: Option<BrokenRow>,
    rows: RowReader,
}

/// The start of a row of `sacct`, which a line break inside a field has cut short.
struct BrokenRow {
    text: String,
    first_line: u32,
}

/// Makes jobs from whole rows.
struct RowReader {
    layout: Layout,
    date_order: Option<DateOrder>,
    /// Whether submit times are dates, once one has been read.
    has_dates: Option<bool>,
}

struct ParsedRow {
    entry: Entry,
    status: Status,
    /// Whether the run time is CPU time divided by the processors requested, as those allocated are unknown.
    is_run_guessed: bool,
}

impl TableReader {
    pub fn new(head: &str, columns: &[String]) -> Result<Self, Cause> {
        let layout = Layout::new(head, columns)?;
        Ok(Self {
            splitter: Splitter::new(layout.header.separator),
            broken: None,
            rows: RowReader { layout, date_order: DateOrder::shown_by(head), has_dates: None },
        })
    }

    pub fn format(&self) -> &'static str {
        if self.rows.layout.is_slurm { "sacct" } else { "csv" }
    }

    pub fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let header = &self.rows.layout.header;
        let is_comment = line.text.starts_with('#') && !self.splitter.is_within_quotes();
        if line.number <= header.line || is_comment {
            return Ok(());
        }
        if header.separator.starts_with('|') {
            self.join_and_feed(line, jobs)
        } else {
            self.feed(line, jobs)
        }
    }

    /// Slurm quotes nothing, so a line with too few cells is joined to the next, if the two fit in one row.
    fn join_and_feed(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        if !line.text.contains(char::is_alphanumeric) && self.broken.is_none() {
            return Ok(());
        }
        let header = &self.rows.layout.header;
        let least_cells = header.least_cells();
        let cell_count = |text: &str| 1 + text.matches(header.separator).count();
        let row = match self.broken.take() {
            Some(BrokenRow { text: start, first_line }) => {
                // The cell that holds the line break is counted in both halves.
                let joined_cells = cell_count(&start) + cell_count(line.text) - 1;
                if joined_cells > header.columns.len() || start.len() >= LONGEST_BROKEN_ROW {
                    self.rows.refuse(SkipReason::TooFewFields.into(), first_line, jobs)?;
                    return self.read(line, jobs);
                }
                BrokenRow { text: format!("{start} {}", line.text), first_line }
            }
            None if cell_count(line.text) >= least_cells => return self.feed(line, jobs),
            None => BrokenRow { text: line.text.into(), first_line: line.number },
        };
        if cell_count(&row.text) >= least_cells {
            return self.feed(&Line { text: &row.text, number: row.first_line, ..*line }, jobs);
        }
        self.broken = Some(row);
        Ok(())
    }

    fn feed(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        match self.splitter.feed(line)? {
            Some(row) if !row.is_blank() => self.rows.take(&row, jobs),
            _ => Ok(()),
        }
    }

    pub fn finish(self, jobs: &mut Collector) -> Result<(), Cause> {
        if self.rows.has_dates == Some(true) {
            jobs.clock = Some(WallClock::LOCAL);
        }
        if let Some(broken) = self.broken {
            jobs.refuse(SkipReason::CutOff.into(), broken.first_line)?;
        }
        self.splitter.check_quotes_closed()
    }
}

impl RowReader {
    fn take(&mut self, row: &Row<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let cells = match Cells::new(&self.layout, row, self.date_order) {
            Ok(cells) => cells,
            Err(reason) => return self.refuse(reason.into(), row.line, jobs),
        };
        let ParsedRow { entry, status, is_run_guessed } =
            match parse_row(&cells, &mut self.has_dates) {
                Ok(parsed) => parsed,
                Err(fault) => return self.refuse(fault, row.line, jobs),
            };
        let record_number = (jobs.ledger.read + 1).to_string();
        let id = cells.first(Field::Id).map_or(record_number.as_str(), Cell::label);
        let label = |field| cells.first(field).map_or("", Cell::label);
        let labels = Labels {
            user: label(Field::User),
            partition: label(Field::Partition),
            origin: label(Field::Site),
            log: label(Field::Log),
            status,
            estimate_missing: false,
        };
        if is_run_guessed {
            jobs.ledger.repair(Repair::RunFromRequest, row.line);
        }
        if self.layout.is_slurm
            && let Some(array) = slurm::JobArray::parse(id)
        {
            jobs.check_room(array.task_count())?;
            jobs.ledger.repair(Repair::ArrayRange, row.line);
            for task_id in array.task_ids() {
                jobs.add(entry, &task_id, labels, row.line)?;
            }
            return Ok(());
        }
        jobs.add(entry, id, labels, row.line)
    }

    /// Above the rows of a table with no header of its own, text is a title and not a faulty record.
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

/// Reads a row's figures. Of several faults, the one that is met first is reported.
fn parse_row(cells: &Cells<'_>, has_dates: &mut Option<bool>) -> Result<ParsedRow, Fault> {
    let is_slurm = cells.layout.is_slurm;
    if is_slurm && cells.all(Field::Id).any(|id| id.text.contains('.')) {
        return Err(SkipReason::JobStep.into());
    }
    if !is_slurm && cells.is_total() {
        return Err(SkipReason::Total.into());
    }
    cells.check_points()?;
    let status = match cells.first(Field::Status) {
        Some(cell) => slurm::status(cell.text)?,
        None => Status::Unknown,
    };
    let submit = submit_time(cells, has_dates)?;
    let start = cells.instant(Field::Start)?.map(|start| start.seconds);
    let allocated = cells.count(Field::Width)?;
    let width = if allocated.is_some() { allocated } else { cells.count(Field::Requested)? };

    // The run time is stated, or it follows from the start and the end, or else from the CPU time.
    let mut run = cells.duration(Field::Run)?;
    let mut is_run_guessed = false;
    if run.is_none() {
        run = cells.instant(Field::End)?.zip(start).map(|(end, start)| end.seconds - start);
    }
    if run.is_none()
        && let Some(cpu_time) = cells.duration(Field::CpuTime)?
        && let Some(cpus) = width
    {
        run = Some(cpu_time / cpus);
        is_run_guessed = allocated.is_none() && cpu_time > 0.0;
    }

    let priority = match cells.first(Field::Priority) {
        Some(cell) if !is_slurm => cell.whole()?,
        _ => 0,
    };
    let time = |seconds: Option<f64>| collector::time(seconds.unwrap_or(UNKNOWN));
    let until_start = start.zip(submit).map(|(start, submit)| start - submit);
    let never_started = is_slurm && cells.layout.has(Field::Start) && start.is_none();
    let entry = Entry {
        submit: time(submit)?,
        wait: time(cells.duration(Field::Wait)?.or(until_start))?,
        run: if never_started {
            (status == Status::Cancelled).then_some(Time::ZERO)
        } else {
            time(run)?
        },
        width: collector::width(width.unwrap_or(UNKNOWN))?,
        estimate: time(cells.duration(Field::Estimate)?)?,
        priority,
    };
    Ok(ParsedRow { entry, status, is_run_guessed })
}

/// Reads the submit time in seconds. The first one decides whether all must be dates.
fn submit_time(cells: &Cells<'_>, has_dates: &mut Option<bool>) -> Result<Option<f64>, Fault> {
    let Some(submit) = cells.instant(Field::Submit)? else { return Ok(None) };
    let must_be_date = *has_dates.get_or_insert(submit.is_date);
    if submit.is_date != must_be_date {
        let why = "some submit times are dates and some are not. Write them all one way.";
        return Err(Fault::Refuse(why.into()));
    }
    Ok(Some(submit.seconds))
}
