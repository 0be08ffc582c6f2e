//! Seeded variants of a fixed log, so that its repeats differ and give an interval.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_base::random::{Stream, stream};
use gridloom_batch::{Job, Record};
use gridloom_formats::Trace;
use gridloom_schema::Scenario;
use rand::RngExt;

use crate::StudyError;

const WEEK_MILLIS: i64 = 7 * 86_400_000;

pub(super) fn redraw(
    trace: Arc<Trace>,
    Scenario { workload: settings, seed, .. }: &Scenario,
) -> Result<Arc<Trace>, StudyError> {
    if settings.shake.is_none() && !settings.resample {
        return Ok(trace);
    }
    let (workload, origin) = (&trace.workload, trace.workload.jobs[0].submit);
    let weeks = 1 + (workload.jobs[workload.len() - 1].submit - origin).millis() / WEEK_MILLIS;
    let (users, user_of) = workload.groups(|labels| (labels.user, labels.log));
    if settings.resample && (users.len() < 2 || weeks < 2) {
        return Err(StudyError::Unsuited(
            "Resampling needs a log of several users and more than a week. Shake this one instead."
                .into(),
        ));
    }
    let [mut shifts, mut shakes] =
        [Stream::Resampling, Stream::Shaking].map(|which| stream(*seed, which));
    let shifts: Vec<i64> = users
        .iter()
        .map(|_| if settings.resample { shifts.random_range(0..weeks) } else { 0 })
        .collect();
    let reach = settings.shake.map_or(0, |span| Time::from(span).millis());
    let moved = workload.records().enumerate().map(|(index, record)| {
        let since = ((record.job.submit - origin).millis() + shifts[user_of(index)] * WEEK_MILLIS)
            % (weeks * WEEK_MILLIS);
        let submit =
            (origin + Time::from_millis(since + shakes.random_range(-reach..=reach))).max(origin);
        Record { job: Job { submit, ..record.job }, recorded_wait: None, ..record }
    });
    Ok(Arc::new(Trace {
        name: trace.name.clone(),
        workload: moved.collect(),
        ledger: trace.ledger.clone(),
        clock: trace.clock.clone(),
        ..*trace
    }))
}
