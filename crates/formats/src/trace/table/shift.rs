//! Slurm quotes nothing, so a separator in a job's name or its submit line pushes the later cells along.

use std::ops::Range;

use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::fields::{FIELDS, Field, Kind};
use super::layout::Layout;
use super::slurm;
use super::values::is_absent;
use crate::table::Row;

/// A date or a Unix time has at least this many characters.
const SHORTEST_DATE: usize = 9;

/// Says where the cells of one row are.
#[derive(Default)]
pub(super) struct Shift {
    /// Each is a column of free text, and the number of cells by which the columns after it have moved.
    shifts: Vec<(usize, usize)>,
}

impl Shift {
    #[inline]
    pub fn of(layout: &Layout, row: &Row<'_>) -> Result<Self, SkipReason> {
        let header = &layout.header;
        if row.cell_count() <= header.columns.len() || !row.overflows(header.least_cells()) {
            return Ok(Self::default());
        }
        Self::share_out(layout, row).ok_or(SkipReason::TooManyFields)
    }

    /// Shares the extra cells among the columns of free text, if only one way leaves the other columns in step.
    fn share_out(layout: &Layout, row: &Row<'_>) -> Option<Self> {
        let &last = layout.free_text.last().filter(|_| layout.is_slurm())?;
        let all_extra = row.cell_count() - layout.header.columns.len();
        let may_be_blank = layout.may_have_blanked_columns;
        let mut stretches = Vec::new();
        for &[column, next] in layout.free_text.array_windows() {
            let fields = fields_in(layout, column + 1..next);
            if !fields.is_empty() {
                stretches.push(Stretch { after_column: column, fields, may_be_blank });
            }
        }
        let mut shifts = Vec::new();
        let mut least = 0;
        for stretch in &stretches {
            least = (least..=all_extra).find(|&by| stretch.is_in_step(row, by))?;
            shifts.push((stretch.after_column, least));
        }
        // There is only one way if the greatest shifts that fit are the least ones too.
        let mut most = all_extra;
        for (stretch, &(_, least)) in stretches.iter().zip(&shifts).rev() {
            if (least + 1..=most).any(|by| stretch.is_in_step(row, by)) {
                return None;
            }
            most = least;
        }
        shifts.push((last, all_extra));
        Some(Self { shifts })
    }

    #[inline]
    pub fn cell_index(&self, column: usize) -> usize {
        let latest = self.shifts.iter().rfind(|&&(after_column, _)| after_column < column);
        column + latest.map_or(0, |&(_, by)| by)
    }
}

/// The columns between two of free text, which all move together.
struct Stretch {
    after_column: usize,
    fields: Vec<(Field, usize)>,
    may_be_blank: bool,
}

impl Stretch {
    fn is_in_step(&self, row: &Row<'_>, by: usize) -> bool {
        self.fields.iter().all(|&(field, index)| {
            let cell = row.cell(index + by);
            let is_essential = matches!(field, Field::Id | Field::Submit | Field::Status);
            could_be(field, cell) || (cell.is_empty() && self.may_be_blank && !is_essential)
        })
    }
}

/// The fields whose best columns are among these, each with the index of its column.
fn fields_in(layout: &Layout, columns: Range<usize>) -> Vec<(Field, usize)> {
    let best = |&field: &Field| Some((field, layout.bindings(field).first()?.column.index));
    FIELDS.iter().filter_map(best).filter(|(_, index)| columns.contains(index)).collect()
}

fn could_be(field: Field, cell: &str) -> bool {
    let has_digit_first = cell.starts_with(|c: char| c.is_ascii_digit());
    match (field, field.kind()) {
        (Field::Id, _) => has_digit_first,
        (Field::Status, _) => slurm::status(cell) != Ok(Status::Unknown) && !has_digit_first,
        (_, Kind::Instant) => (has_digit_first && cell.len() >= SHORTEST_DATE) || is_absent(cell),
        (_, Kind::Duration) => has_digit_first || is_absent(cell),
        (Field::Width | Field::Requested | Field::Nodes, _) => {
            has_digit_first || cell.contains("cpu=")
        }
        _ => true,
    }
}
