//! What a table's rows are read into: the jobs of a trace, or the rows of a dump.

use super::rows::RowReader;
use crate::Cause;
use crate::table::Row;
use crate::trace::collector::Collector;

pub(crate) trait Destination {
    fn take(&mut self, reader: &mut RowReader, row: &Row<'_>) -> Result<(), Cause>;

    /// Takes a line with too few cells as more of the record before it, or says that it is not.
    fn continues_record(&mut self, reader: &RowReader, row: &Row<'_>, text: &str) -> bool;

    /// Where the faulty records are counted.
    fn account(&mut self) -> &mut Collector;
}

impl Destination for Collector {
    #[inline]
    fn take(&mut self, reader: &mut RowReader, row: &Row<'_>) -> Result<(), Cause> {
        reader.take(row, self)
    }

    fn continues_record(&mut self, _: &RowReader, _: &Row<'_>, _: &str) -> bool {
        false
    }

    fn account(&mut self) -> &mut Collector {
        self
    }
}
