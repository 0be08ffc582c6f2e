//! Warnings about a user's formula that had no value during a run.

use std::collections::BTreeSet;

use gridloom_base::JobId;
use gridloom_base::text::{counted, percent};
use gridloom_batch::Undefined;
use gridloom_schema::report::{Warning, WarningKind};

use crate::GridStudy;
use crate::models::grid::MeasuredSchedule;

/// One for the order and one for the score, each of the first run that it concerns.
pub(super) fn undefined(study: &GridStudy, rows: &[MeasuredSchedule]) -> [Option<Warning>; 2] {
    let warn = |formula: &str, jobs_of: fn(&Undefined) -> &BTreeSet<JobId>| {
        let row = rows.iter().find(|row| !jobs_of(&row.undefined).is_empty())?;
        let jobs = jobs_of(&row.undefined);
        let message = format!(
            "Under {}, a part of the {formula} was not a number, or overflowed, for {} ({}), first for \
             job {}. Such results tie, and one that is not a number comes last. Look for 0 / 0, the \
             root or logarithm of a negative value, or a huge power.",
            row.run.strategy,
            counted(jobs.len() as u64, "job"),
            percent(jobs.len() as f64 / study.jobs().len() as f64),
            study.workload.selection.record(jobs.first()?.index()).id,
        );
        Some(Warning { kind: WarningKind::UndefinedFormula, message })
    };
    [
        warn("queue's order", |undefined| &undefined.order),
        warn("site's score", |undefined| &undefined.score),
    ]
}
