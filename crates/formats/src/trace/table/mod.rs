//! Tables of jobs: Slurm's `sacct` output, what centres publish, and what people type or paste.

pub(crate) mod dates;
mod destination;
mod details;
mod dump_rows;
mod evidence;
mod fields;
mod layout;
mod overrides;
mod rows;
mod shift;
mod slurm;
mod survey;
mod units;
mod values;

use dates::DateOrder;
use destination::Destination;
use evidence::Evidence;
use fields::Field;
use gridloom_schema::report::{ColumnUse, SkipReason};
use jiff::tz::TimeZone;
use layout::{Layout, Writer};
use rows::{OtherNumbers, RowReader};
use survey::Survey;

use super::WallClock;
use super::accounted::EARLIEST_UNIX_TIME;
use super::collector::Collector;
use crate::Cause;
use crate::lines::Line;
use crate::table::{Separator, Splitter};
pub(crate) use layout::header;
pub(crate) use slurm::JobArray;
pub(super) use slurm::{clock_duration, hand_in_slurm_job, job_state, status as slurm_status};
pub(super) use units::seconds_per_unix_unit;

/// No more lines are joined to a broken row of this many bytes.
const LONGEST_BROKEN_ROW: usize = 4_096;

pub(crate) struct TableReader {
    splitter: Splitter,
    /// Dumps that are joined end to end repeat this line.
    header_text: Option<String>,
    /// The cells that a row needs, to reach every column that has a name.
    least_cells: usize,
    broken: Option<BrokenRow>,
    rows: RowReader,
    columns: Vec<ColumnUse>,
    doubts: Vec<String>,
    has_unix_times: bool,
}

/// The start of a row of `sacct`, which a line break inside a field has cut short.
struct BrokenRow {
    text: String,
    first_line: u32,
}

impl TableReader {
    pub fn new(head: &str, columns: &[String], zone: Option<&TimeZone>) -> Result<Self, Cause> {
        let mut layout = Layout::new(head, columns)?;
        let survey = Survey::of(head, &layout);
        let doubts = survey.settle(&mut layout);
        let header = &layout.header;
        let header_index = (header.line as usize).checked_sub(1);
        Ok(Self {
            splitter: Splitter::new(&header.separator),
            header_text: header_index.and_then(|index| head.lines().nth(index)).map(Into::into),
            least_cells: header.least_cells(),
            broken: None,
            columns: survey.column_uses(&layout),
            doubts,
            has_unix_times: survey.latest_numeric_submit(&layout) > Some(EARLIEST_UNIX_TIME),
            rows: RowReader {
                date_order: DateOrder::shown_by(head),
                zone: zone.cloned(),
                evidence: Evidence::default(),
                other_numbers: OtherNumbers::new(survey.other_numbers(&layout)),
                layout,
            },
        })
    }

    /// Reads for a [`crate::slurm::Dump`], whose starts and allocations may have been blanked.
    pub fn for_dump(
        head: &str,
        columns: &[String],
        zone: Option<&TimeZone>,
    ) -> Result<Self, Cause> {
        let mut reader = Self::new(head, columns, zone)?;
        reader.rows.layout.may_have_blanked_columns = true;
        Ok(reader)
    }

    pub fn is_slurm(&self) -> bool {
        self.rows.layout.is_slurm()
    }

    pub fn format(&self) -> &'static str {
        match self.rows.layout.writer {
            Writer::Sacct => "sacct",
            Writer::Nextflow => "nextflow",
            Writer::SlurmDatabase | Writer::Batsim | Writer::Kubernetes | Writer::Other => "csv",
        }
    }

    pub fn read(&mut self, line: &Line<'_>, jobs: &mut impl Destination) -> Result<(), Cause> {
        let header = &self.rows.layout.header;
        let is_no_row =
            line.text.starts_with('#') || self.header_text.as_deref() == Some(line.text);
        if line.number <= header.line || (is_no_row && !self.splitter.is_within_quotes()) {
            return Ok(());
        }
        if !header.separator.is_slurms() {
            return match self.splitter.feed(line)? {
                Some(row) if !row.is_blank() => jobs.take(&mut self.rows, &row),
                _ => Ok(()),
            };
        }
        match self.broken.take() {
            Some(start) => self.join(start, line, jobs),
            None if line.text.contains(char::is_alphanumeric) => {
                self.take_unless_broken(line, jobs)
            }
            None => Ok(()),
        }
    }

    /// Slurm quotes nothing, so a line with too few cells may go on in the next.
    fn take_unless_broken(
        &mut self,
        line: &Line<'_>,
        jobs: &mut impl Destination,
    ) -> Result<(), Cause> {
        let Some(row) = self.splitter.feed(line)? else { return Ok(()) };
        let is_short = row.cell_count() < self.least_cells;
        match &self.rows.layout.header.separator {
            Separator::Ruler(gaps) if !line.is_ended && Some(&line.text.len()) < gaps.last() => {
                jobs.account().refuse(SkipReason::CutOff.into(), line.number)
            }
            Separator::Ruler(_) if is_short => {
                jobs.account().refuse(SkipReason::TooFewFields.into(), line.number)
            }
            _ if is_short && jobs.continues_record(&self.rows, &row, line.text) => Ok(()),
            _ if is_short => {
                self.broken = Some(BrokenRow { text: line.text.into(), first_line: line.number });
                Ok(())
            }
            _ => jobs.take(&mut self.rows, &row),
        }
    }

    /// Joins a line to the start of a broken row, if the two fit in one row.
    fn join(
        &mut self,
        start: BrokenRow,
        line: &Line<'_>,
        jobs: &mut impl Destination,
    ) -> Result<(), Cause> {
        let text = format!("{} {}", start.text, line.text);
        let joined = Line { text: &text, number: start.first_line, ..*line };
        let cells = self.splitter.feed(&joined)?.map_or(0, |row| row.cell_count());
        let layout = &self.rows.layout;
        if cells > layout.header.columns.len() || start.text.len() >= LONGEST_BROKEN_ROW {
            rows::refuse(
                layout,
                SkipReason::TooFewFields.into(),
                start.first_line,
                jobs.account(),
            )?;
            return self.read(line, jobs);
        }
        self.take_unless_broken(&joined, jobs)
    }

    pub fn finish(self, jobs: &mut Collector) -> Result<(), Cause> {
        let RowReader { layout, evidence, zone, .. } = &self.rows;
        jobs.clock = if evidence.has_local_dates() {
            Some(WallClock::LOCAL)
        } else if evidence.has_dates_with_offset() {
            Some(WallClock::UTC)
        } else {
            self.has_unix_times.then_some(WallClock::GUESSED)
        };
        // Other tables give all the tasks of an array one id, so their equal rows are different jobs.
        jobs.has_unique_records =
            layout.is_slurm() && layout.has(Field::Id) && !evidence.has_cut_names();
        jobs.ledger.columns = self.columns;
        jobs.ledger.doubts.extend(self.doubts);
        jobs.ledger.doubts.extend(evidence.doubts(layout, zone.is_some()));
        if let Some(broken) = self.broken {
            jobs.refuse(SkipReason::CutOff.into(), broken.first_line)?;
        }
        self.splitter.check_quotes_closed()
    }
}
