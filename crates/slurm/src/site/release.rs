//! When a job may first start, apart from its dependencies and its array's throttle.

use gridloom_base::Time;

use super::log::{Job, Log};
use super::remarks::Remark;
use crate::DumpClock;
use crate::submit_line::{SubmitLine, begin_time};

/// `Eligible` is partly an outcome of the schedule, so it counts only where the submit line leaves a wait open.
pub(super) fn of_job(
    log: &Log<'_>,
    job: &Job<'_>,
    line: &SubmitLine<'_>,
    lacks_parent: bool,
    clock: &DumpClock,
) -> (Time, Option<Remark>) {
    let typed = Some(line.begin).filter(|text| !text.is_empty());
    let typed = typed.and_then(|text| begin_time(text, job.submit, clock));
    let has_open_wait = line.is_held || (typed.is_none() && !line.begin.is_empty());
    let names_wait = typed.is_some() || !line.dependency.is_empty() || line.is_array;
    let by_line = typed.unwrap_or(job.submit).max(job.submit);
    if (line.is_complete || names_wait) && !has_open_wait && !lacks_parent {
        return (by_line, None);
    }
    let row = job.first();
    if let Some(eligible) = row.eligible {
        return (eligible.max(by_line), None);
    }
    // A task that is not eligible yet is most likely behind its array's throttle.
    let may_be_held = line.is_held || (log.has_eligible_times && job.id.task.is_none());
    if may_be_held && !log.has_run(row) {
        return (Time::MAX, Some(Remark::NeverEligible));
    }
    (by_line, has_open_wait.then_some(Remark::UnknownRelease))
}
