//! What the result of any command can do.

use std::any::Any;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridloom_messages::{Query, Reply};
use gridloom_schema::report::{AnyReport, Column, Readings, Warning};

use crate::GridResult;

/// The result of a command. The public `gridloom::Report` holds one, and takes its auto traits from these bounds.
pub trait Outcome: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The part that the page gets. The schedules stay behind.
    fn report(&self) -> AnyReport;
    /// The report, with the rows that a chart of a recorded schedule needs. They take time to work out.
    fn charted_report(&self) -> AnyReport {
        self.report()
    }
    /// The text that `--json` prints.
    fn to_json(&self) -> String;
    fn warnings(&self) -> &[Warning];
    /// Gives `None` for a question that is about another kind of result.
    fn answer(&self, query: Query) -> Option<Reply>;
    /// The schedules of jobs on a grid, which the public API offers where a result has them.
    fn grid(&self) -> Option<&GridResult> {
        None
    }
}

/// An outcome that compares strategies, so that a study can record it.
pub trait Comparison: Outcome {
    /// Each strategy's name, with the figures that a study keeps of it.
    fn readings(&self) -> Vec<(String, Readings)>;
}

/// A figure that is not finite is recorded as undefined.
pub(crate) fn reading(key: &str, value: impl Into<f64>) -> (String, Option<f64>) {
    let value: f64 = value.into();
    (key.into(), value.is_finite().then_some(value))
}

pub(crate) fn column_readings<R>(columns: &[Column<R>], run: &R) -> Readings {
    columns.iter().map(|column| reading(column.key, (column.value)(run))).collect()
}

pub(crate) fn file_reply(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Reply {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    Reply::File(bytes)
}
