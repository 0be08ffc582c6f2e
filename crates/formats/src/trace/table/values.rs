//! A row's cells as times, counts and labels. A fault names its column and its cell.

use gridloom_schema::Span;
use gridloom_schema::limits::{MAX_PROCESSORS, MAX_SECONDS};
use gridloom_schema::report::SkipReason;

use super::dates::{self, DateOrder, Form, Instant};
use super::fields::{FIELDS, Field, Kind};
use super::layout::{Binding, Layout, Writer};
use super::shift::Shift;
use super::slurm;
use super::units::Unit;
use crate::number::{Fault, decimal, refuse_grouping};
use crate::table::Row;

/// In a column of times or counts, these words stand for no value.
const ABSENT: &[&str] = &[
    "unknown",
    "none",
    "unlimited",
    "partition_limit",
    "partition+",
    "invalid",
    "n/a",
    "na",
    "nat",
    "null",
    "nan",
    "-",
];
/// A spreadsheet's numbers for the days from 1970 to 2100.
const SERIAL_DAYS: std::ops::Range<f64> = 25_569.0..73_051.0;
/// Seconds are seldom written with more decimals than this, but a fraction of a day is.
const MOST_DECIMALS_OF_SECONDS: usize = 3;

#[inline]
pub(super) fn is_absent(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
        && ABSENT.iter().any(|word| word.eq_ignore_ascii_case(text))
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub binding: &'a Binding,
}

impl<'a> Cell<'a> {
    /// The cell's text, without the apostrophe that keeps a spreadsheet from running it as a formula.
    #[inline]
    pub fn label(self) -> &'a str {
        self.text
            .strip_prefix('\'')
            .filter(|rest| gridloom_base::spreadsheet::needs_mark(rest))
            .unwrap_or(self.text)
    }

    #[cold]
    pub fn blame(self, fault: Fault) -> Fault {
        fault.in_cell(&self.binding.column.heading, self.text)
    }

    /// Applies the column's unit to a bare number.
    #[inline]
    fn scaled(self, number: f64, kind: Kind) -> Result<f64, Fault> {
        let unit = &self.binding.unit;
        match unit.factor {
            Some(factor) => Ok(number * factor),
            None => Err(Fault::Refuse(format!(
                "the unit \"{:.20}\" {}.",
                unit.name,
                Unit::choices(kind)
            ))),
        }
    }

    pub fn whole(self) -> Result<i32, Fault> {
        let value = decimal(self.text).map_err(|fault| self.blame(fault))?;
        if f64::from(value as i32) == value {
            Ok(value as i32)
        } else {
            Err(self.blame(SkipReason::OutOfRange.into()))
        }
    }

    /// Reads a number in the column's unit, or a number with a unit of its own, such as `1h`.
    fn seconds(self) -> Result<f64, Fault> {
        match decimal(self.text) {
            Ok(number) => self.scaled(number, Kind::Duration),
            Err(Fault::Skip(reason)) => seconds_with_units(self.text).ok_or(reason.into()),
            Err(refusal) => Err(refusal),
        }
    }

    /// Reads a count of processors. It has a fraction only if its column is in thousandths or in percent.
    fn processors(self) -> Result<f64, Fault> {
        let number = slurm::count(self.text.trim_end_matches('%'))?;
        let count = self.scaled(number, Kind::Count)?;
        let may_have_fraction = self.binding.unit.is_stated;
        if count > MAX_PROCESSORS.into() || (count as i64 as f64 != count && !may_have_fraction) {
            return Err(SkipReason::OutOfRange.into());
        }
        Ok(count)
    }
}

fn seconds_with_units(text: &str) -> Option<f64> {
    match text.strip_suffix("ms") {
        Some(millis) => Some(millis.trim_end().parse::<f64>().ok()? / 1_000.0),
        None => text.parse().map(Span::secs).ok(),
    }
}

/// A row whose cells are found by the field that they give.
pub(super) struct Cells<'a> {
    pub layout: &'a Layout,
    pub row: &'a Row<'a>,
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

    #[inline]
    pub fn text(&self, column: usize) -> &'a str {
        self.row.cell(self.shift.cell_index(column))
    }

    /// Refuses the file if a point in one of the row's figures could mark decimals or thousands.
    pub fn check_points(&self) -> Result<(), Fault> {
        let is_figure =
            |field: &&Field| matches!(field.kind(), Kind::Instant | Kind::Duration | Kind::Count);
        for &field in FIELDS.iter().filter(is_figure) {
            for cell in self.all(field) {
                self.row.check_points(cell.text).map_err(|fault| cell.blame(fault))?;
            }
        }
        Ok(())
    }

    /// The cells that have a value for the field, best first.
    #[inline]
    pub fn all(&self, field: Field) -> impl Iterator<Item = Cell<'a>> {
        let is_label = field.kind() == Kind::Label;
        let bindings = self.layout.bindings(field).iter();
        let cells = bindings.map(|binding| Cell { text: self.text(binding.column.index), binding });
        cells.filter(move |cell| !cell.text.is_empty() && (is_label || !is_absent(cell.text)))
    }

    #[inline]
    pub fn first(&self, field: Field) -> Option<Cell<'a>> {
        self.all(field).next()
    }

    #[inline]
    pub fn label(&self, field: Field) -> &'a str {
        self.first(field).map_or("", Cell::label)
    }

    /// The whole submit line, with any separators that it holds.
    pub fn submit_line(&self) -> &'a str {
        let Some(cell) = self.first(Field::SubmitLine) else { return "" };
        let column = cell.binding.column.index;
        let first = self.shift.cell_index(column);
        let last = self.shift.cell_index(column + 1) - 1;
        if first < last { self.row.stretch(first, last) } else { cell.label() }
    }

    /// Where a column begins among the row's cells.
    pub fn cell_index(&self, column: usize) -> usize {
        self.shift.cell_index(column)
    }

    /// The text of a column, with any separators that it holds.
    pub fn whole_text(&self, column: usize) -> &'a str {
        let first = self.cell_index(column);
        let last = self.cell_index(column + 1) - 1;
        if first < last { self.row.stretch(first, last) } else { self.row.cell(first) }
    }

    /// The field's best count that is above 0.
    pub fn count(&self, field: Field) -> Result<Option<f64>, Fault> {
        for cell in self.all(field) {
            let count = self.check_whole(cell).and_then(|()| cell.processors());
            let count = count.map_err(|fault| cell.blame(fault))?;
            if count > 0.0 {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    /// Slurm writes these bare numbers whole, so `1.200` comes from a spreadsheet that groups thousands.
    #[inline]
    fn check_whole(&self, cell: Cell<'_>) -> Result<(), Fault> {
        let has_point = cell.text.len() > 4 && cell.text.as_bytes()[cell.text.len() - 4] == b'.';
        if has_point && self.layout.is_slurm() { refuse_grouping(cell.text, '.') } else { Ok(()) }
    }

    /// The field as a length of time, in seconds.
    #[inline]
    pub fn duration(&self, field: Field) -> Result<Option<f64>, Fault> {
        let Some(cell) = self.first(field) else { return Ok(None) };
        match self.duration_in(cell) {
            Ok(seconds) if seconds > MAX_SECONDS => Err(cell.blame(SkipReason::OutOfRange.into())),
            Ok(seconds) => Ok(Some(seconds)),
            Err(fault) => Err(cell.blame(fault)),
        }
    }

    fn duration_in(&self, cell: Cell<'_>) -> Result<f64, Fault> {
        let colons = cell.text.bytes().filter(|&byte| byte == b':').count();
        if colons == 0 {
            self.check_whole(cell)?;
            return cell.seconds();
        }
        if colons == 1 && !self.layout.is_slurm() && !cell.text.contains('-') {
            return Err(Fault::Refuse(format!(
                "\"{:.30}\" could be hours and minutes, or minutes and seconds. Write H:MM:SS, or a number of seconds.",
                cell.text
            )));
        }
        slurm::clock_duration(cell.text).ok_or(SkipReason::NotANumber.into())
    }

    /// The field as a point in time: a time of day, a number of seconds or a date.
    #[inline]
    pub fn instant(&self, field: Field) -> Result<Option<Instant>, Fault> {
        let Some(cell) = self.first(field) else { return Ok(None) };
        if let Some(seconds) = dates::plain_iso(cell.text) {
            return Ok(Some(Instant { seconds, form: Form::Local }));
        }
        self.instant_in(cell).map(Some).map_err(|fault| cell.blame(fault))
    }

    fn instant_in(&self, cell: Cell<'_>) -> Result<Instant, Fault> {
        if let Some(seconds) = dates::time_of_day(cell.text) {
            return Ok(Instant { seconds, form: Form::Number });
        }
        match cell.seconds() {
            Ok(seconds) if seconds > MAX_SECONDS => Err(SkipReason::OutOfRange.into()),
            Ok(seconds) => {
                self.refuse_serial_day(cell, seconds)?;
                Ok(Instant { seconds, form: Form::Number })
            }
            Err(Fault::Skip(_)) => dates::parse(cell.text, self.date_order),
            Err(refusal) => Err(refusal),
        }
    }

    /// A spreadsheet may save a date as its number of days, which would pass for a number of seconds.
    fn refuse_serial_day(&self, cell: Cell<'_>, seconds: f64) -> Result<(), Fault> {
        let decimals = cell.text.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
        let looks_like_date = !cell.binding.unit.is_stated
            && SERIAL_DAYS.contains(&seconds)
            && decimals > MOST_DECIMALS_OF_SECONDS;
        if !looks_like_date || self.layout.writer == Writer::Batsim {
            return Ok(());
        }
        // If the submit is a small number of seconds, so are the start and the end.
        let submit = self.first(Field::Submit).and_then(|submit| submit.seconds().ok());
        let has_early_submit = submit.is_some_and(|submit| submit < SERIAL_DAYS.start);
        // Further down a table, times in seconds can reach that range too. Slurm always writes dates.
        let is_near_top = self.row.line <= self.layout.header.line + 2;
        if has_early_submit || !(self.layout.is_slurm() || is_near_top) {
            return Ok(());
        }
        let name = &cell.binding.column.name;
        Err(Fault::Refuse(format!(
            "{:.30} could be seconds, or a spreadsheet's number for a date. \
             Format the column as dates, or head it \"{name} (s)\" or \"{name} (d)\".",
            cell.text
        )))
    }
}
