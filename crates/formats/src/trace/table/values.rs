//! A row's cells as times, counts and labels.

use gridloom_schema::Span;
use gridloom_schema::report::SkipReason;

use super::dates::{self, DateOrder};
use super::layout::{Field, Layout};
use super::slurm;
use crate::number::{Fault, decimal};
use crate::table::{Column, Row};

/// In a column of times or counts, these words stand for no value.
const ABSENT: &[&str] = &[
    "unknown",
    "none",
    "unlimited",
    "partition_limit",
    "invalid",
    "n/a",
    "na",
    "null",
    "nan",
    "-",
];
/// A spreadsheet's numbers for the days from 1970 to 2100.
const SERIAL_DAYS: std::ops::Range<f64> = 25_569.0..73_051.0;
/// Seconds are seldom written with more decimals than this, but a fraction of a day is.
const MOST_DECIMALS_OF_SECONDS: usize = 3;

/// A point in time, as a cell gives it.
#[derive(Clone, Copy)]
pub(super) struct Instant {
    pub seconds: f64,
    /// Whether the cell holds a date, so that the seconds count from 1970.
    pub is_date: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    column: &'a Column,
}

impl<'a> Cell<'a> {
    /// The cell's text, without the apostrophe that keeps a spreadsheet from running it as a formula.
    pub fn label(self) -> &'a str {
        self.text
            .strip_prefix('\'')
            .filter(|rest| gridloom_base::spreadsheet::needs_mark(rest))
            .unwrap_or(self.text)
    }

    pub fn whole(self) -> Result<i32, Fault> {
        let value = decimal(self.text)?;
        if f64::from(value as i32) == value {
            Ok(value as i32)
        } else {
            Err(SkipReason::OutOfRange.into())
        }
    }

    /// Reads a number in the column's unit, or a number with a unit of its own, such as `1h`.
    fn seconds(self) -> Result<f64, Fault> {
        match decimal(self.text) {
            Ok(number) => Ok(number * self.seconds_per_unit()?),
            Err(Fault::Skip(reason)) => {
                self.text.parse().map(Span::secs).map_err(|_| reason.into())
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn seconds_per_unit(self) -> Result<f64, Fault> {
        let Column { name, unit, .. } = self.column;
        match unit.as_str() {
            // Slurm gives this one column in minutes.
            "" if name == "timelimitraw" => Ok(60.0),
            "" | "secs" => Ok(1.0),
            "mins" => Ok(60.0),
            "hrs" => Ok(3_600.0),
            "ms" => Ok(0.001),
            unit => format!("1{unit}").parse().map(Span::secs).map_err(|_| {
                Fault::Refuse(format!(
                    "the unit \"{unit:.20}\" of the column {name} is not one of ms, s, min, h and d."
                ))
            }),
        }
    }
}

/// Where separators inside a field of free text have split it into extra cells, which push the later ones along.
#[derive(Clone, Copy, Default)]
struct Shift {
    after_column: usize,
    extra_cells: usize,
}

impl Shift {
    fn of(layout: &Layout, row: &Row<'_>) -> Result<Self, SkipReason> {
        let columns = layout.header.columns.len();
        if !row.overflows(layout.header.least_cells()) || row.cells().count() <= columns {
            return Ok(Self::default());
        }
        match layout.free_text[..] {
            // All the free text comes after the columns that are read, so none of those has moved.
            [first, ..] if layout.is_slurm && first > layout.last_used() => Ok(Self::default()),
            [only] if layout.is_slurm => {
                Ok(Self { after_column: only, extra_cells: row.cells().count() - columns })
            }
            _ => Err(SkipReason::TooManyFields),
        }
    }

    fn cell_index(self, column: &Column) -> usize {
        if column.index > self.after_column {
            column.index + self.extra_cells
        } else {
            column.index
        }
    }
}

/// A row whose cells are found by the field that they give.
pub(super) struct Cells<'a> {
    pub layout: &'a Layout,
    row: &'a Row<'a>,
    date_order: Option<DateOrder>,
    shift: Shift,
}

impl<'a> Cells<'a> {
    pub fn new(
        layout: &'a Layout,
        row: &'a Row<'a>,
        date_order: Option<DateOrder>,
    ) -> Result<Self, SkipReason> {
        Ok(Self { layout, row, date_order, shift: Shift::of(layout, row)? })
    }

    pub fn is_total(&self) -> bool {
        self.row.is_total()
    }

    /// Refuses the file if a point in one of the row's figures could mark decimals or thousands.
    pub fn check_points(&self) -> Result<(), Fault> {
        let figures = [
            Field::Submit,
            Field::Start,
            Field::End,
            Field::Run,
            Field::CpuTime,
            Field::Width,
            Field::Requested,
            Field::Estimate,
            Field::Wait,
        ];
        for field in figures {
            for column in self.layout.columns(field) {
                self.row.check_points(self.row.cell(column.index))?;
            }
        }
        Ok(())
    }

    /// The cells that have a value for the field, best first.
    pub fn all(&self, field: Field) -> impl Iterator<Item = Cell<'a>> {
        let is_label =
            matches!(field, Field::Id | Field::User | Field::Partition | Field::Site | Field::Log);
        let columns = self.layout.columns(field).iter();
        let cells = columns
            .map(|column| Cell { text: self.row.cell(self.shift.cell_index(column)), column });
        cells.filter(move |cell| {
            !cell.text.is_empty()
                && (is_label || !ABSENT.iter().any(|word| word.eq_ignore_ascii_case(cell.text)))
        })
    }

    pub fn first(&self, field: Field) -> Option<Cell<'a>> {
        self.all(field).next()
    }

    /// The field's best count that is above 0.
    pub fn count(&self, field: Field) -> Result<Option<f64>, Fault> {
        for cell in self.all(field) {
            let count = slurm::count(cell.text)?;
            if count > 0.0 {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    /// The field as a length of time, in seconds.
    pub fn duration(&self, field: Field) -> Result<Option<f64>, Fault> {
        let Some(cell) = self.first(field) else { return Ok(None) };
        let colons = cell.text.matches(':').count();
        if colons == 0 {
            return cell.seconds().map(Some);
        }
        if colons == 1 && !self.layout.is_slurm && !cell.text.contains('-') {
            return Err(Fault::Refuse(format!(
                "\"{:.30}\" could be hours and minutes, or minutes and seconds. Write H:MM:SS, or a number of seconds.",
                cell.text
            )));
        }
        let seconds = slurm::duration(cell.text).ok_or(SkipReason::NotANumber)?;
        Ok(Some(seconds))
    }

    /// The field as a point in time: a time of day, a number of seconds or a date.
    pub fn instant(&self, field: Field) -> Result<Option<Instant>, Fault> {
        let Some(cell) = self.first(field) else { return Ok(None) };
        if let Some(seconds) = dates::time_of_day(cell.text) {
            return Ok(Some(Instant { seconds, is_date: false }));
        }
        match cell.seconds() {
            Ok(seconds) => {
                self.refuse_serial_day(cell, seconds)?;
                Ok(Some(Instant { seconds, is_date: false }))
            }
            Err(Fault::Skip(_)) => {
                let seconds = dates::parse(cell.text, self.date_order)?;
                Ok(Some(Instant { seconds, is_date: true }))
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// A spreadsheet may save a date as its number of days, which would pass for a number of seconds.
    fn refuse_serial_day(&self, cell: Cell<'_>, seconds: f64) -> Result<(), Fault> {
        let decimals = cell.text.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
        let looks_like_date = cell.column.unit.is_empty()
            && SERIAL_DAYS.contains(&seconds)
            && decimals > MOST_DECIMALS_OF_SECONDS;
        // Further down a table, times in seconds can reach that range too. Slurm always writes dates.
        let is_near_top = self.row.line <= self.layout.header.line + 2;
        if looks_like_date && (self.layout.is_slurm || is_near_top) {
            let name = &cell.column.name;
            return Err(Fault::Refuse(format!(
                "{:.30} could be seconds, or a spreadsheet's number for a date. \
                 Format the column as dates, or head it \"{name} (s)\" or \"{name} (d)\".",
                cell.text
            )));
        }
        Ok(())
    }
}
