//! A row's cells as times, counts and labels.

use gridloom_schema::Span;
use gridloom_schema::report::SkipReason;

use super::dates::{self, DateOrder};
use super::layout::{Field, Layout};
use super::slurm;
use crate::number::{Fault, decimal};
use crate::table::{Column, Row};

/// What stands for no value, in a column of times or counts.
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

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    column: &'a Column,
}

impl<'a> Cell<'a> {
    /// Without the mark that keeps a spreadsheet from running it.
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

    fn seconds(self) -> Result<f64, Fault> {
        let unit = match self.column.unit.as_str() {
            "" if self.column.name == "timelimitraw" => Ok(60.0),
            "" | "secs" => Ok(1.0),
            "mins" => Ok(60.0),
            "hrs" => Ok(3_600.0),
            "ms" => Ok(0.001),
            unit => format!("1{unit}").parse().map(Span::secs).map_err(|_| {
                Fault::Refuse(format!(
                    "the unit \"{unit:.20}\" of the column {} is not one of ms, s, min, h and d.",
                    self.column.name
                ))
            }),
        };
        match decimal(self.text) {
            Err(Fault::Skip(reason)) => {
                self.text.parse().map(Span::secs).map_err(|_| reason.into())
            }
            number => Ok(number? * unit?),
        }
    }
}

pub(super) struct Cells<'a> {
    pub layout: &'a Layout,
    row: &'a Row<'a>,
    order: Option<DateOrder>,
    /// Cells past this column lie further on, by this many.
    shift: (usize, usize),
}

impl<'a> Cells<'a> {
    pub fn new(
        layout: &'a Layout,
        row: &'a Row<'a>,
        order: Option<DateOrder>,
    ) -> Result<Self, SkipReason> {
        let columns = layout.header.columns.len();
        let shift = match layout.free_text[..] {
            _ if !row.overflows(layout.header.least_cells()) || row.cells().count() <= columns => {
                (0, 0)
            }
            [first, ..] if layout.is_slurm && first > layout.last_used() => (0, 0),
            [only] if layout.is_slurm => (only, row.cells().count() - columns),
            _ => return Err(SkipReason::TooManyFields),
        };
        Ok(Self { layout, row, order, shift })
    }

    pub fn is_total(&self) -> bool {
        self.row.is_total()
    }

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
        figures
            .into_iter()
            .flat_map(|field| self.layout.columns(field))
            .try_for_each(|column| self.row.check_points(self.row.cell(column.index)))
    }

    /// Those that have a value, best first.
    pub fn all(&self, field: Field) -> impl Iterator<Item = Cell<'a>> {
        let is_label =
            matches!(field, Field::Id | Field::User | Field::Partition | Field::Site | Field::Log);
        let cells = self.layout.columns(field).iter().map(|column| Cell {
            text: self
                .row
                .cell(column.index + if column.index > self.shift.0 { self.shift.1 } else { 0 }),
            column,
        });
        cells.filter(move |cell| {
            !cell.text.is_empty()
                && (is_label || !ABSENT.iter().any(|word| word.eq_ignore_ascii_case(cell.text)))
        })
    }

    pub fn first(&self, field: Field) -> Option<Cell<'a>> {
        self.all(field).next()
    }

    /// The best that is above 0.
    pub fn count(&self, field: Field) -> Result<Option<f64>, Fault> {
        self.all(field)
            .map(|cell| slurm::count(cell.text))
            .find(|count| !matches!(count, Ok(..=0.0)))
            .transpose()
    }

    pub fn duration(&self, field: Field) -> Result<Option<f64>, Fault> {
        let Some(cell) = self.first(field) else { return Ok(None) };
        let colons = cell.text.matches(':').count();
        if colons == 1 && !self.layout.is_slurm && !cell.text.contains('-') {
            return Err(Fault::Refuse(format!(
                "\"{:.30}\" could be hours and minutes, or minutes and seconds. Write H:MM:SS, or a number of seconds.",
                cell.text
            )));
        }
        if colons == 0 {
            cell.seconds()
        } else {
            slurm::duration(cell.text).ok_or(SkipReason::NotANumber.into())
        }
        .map(Some)
    }

    /// In seconds, and whether it is a date.
    pub fn instant(&self, cell: Cell<'_>) -> Result<(f64, bool), Fault> {
        if let Some(seconds) = dates::time_of_day(cell.text) {
            return Ok((seconds, false));
        }
        let seconds = match cell.seconds() {
            Err(Fault::Skip(_)) => return Ok((dates::parse(cell.text, self.order)?, true)),
            seconds => seconds?,
        };
        let decimals = cell.text.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
        if cell.column.unit.is_empty()
            && SERIAL_DAYS.contains(&seconds)
            && decimals > 3
            && (self.layout.is_slurm || self.row.line <= self.layout.header.line + 2)
        {
            return Err(Fault::Refuse(format!(
                "{:.30} could be seconds, or a spreadsheet's number for a date. Format the column as dates, or head it \"{} (s)\" or \"{1} (d)\".",
                cell.text, cell.column.name
            )));
        }
        Ok((seconds, false))
    }
}
