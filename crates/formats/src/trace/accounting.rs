//! What the accounting logs of PBS, Grid Engine and LSF have in common. Their times are all Unix times.

use gridloom_schema::report::{Repair, SkipReason};

use super::collector::Collector;
use crate::Cause;
use crate::lines::Line;
use crate::number::{Fault, decimal};

/// Each is one of Gridloom's fields, the format's own name for it, and its unit.
pub(crate) type Columns = &'static [(&'static str, &'static str, &'static str)];

pub(super) trait AccountingFormat {
    fn columns(&self) -> Columns;

    /// Whether the last line ended inside a record, so that the next cannot be a comment.
    fn is_within_record(&self) -> bool {
        false
    }

    /// Takes a line that is neither empty nor a comment.
    fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause>;

    fn finish(&mut self) -> Result<(), Cause> {
        Ok(())
    }
}

/// Reads the number in the field of this name.
pub(super) fn number(name: &str, text: &str) -> Result<f64, Fault> {
    decimal(text).map_err(|fault| fault.in_cell(name, text))
}

/// Accounts for a line that is no record. Above the first record it is a title, and at the very end it is cut off.
pub(super) fn take_stray(fault: Fault, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
    if jobs.ledger.read == 0 {
        jobs.ledger.repair(Repair::Title, line.number);
        return Ok(());
    }
    let fault = if line.is_ended { fault } else { SkipReason::CutOff.into() };
    jobs.refuse(fault, line.number)
}
