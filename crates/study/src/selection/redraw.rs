//! Seeded variants of a fixed log, so that its repeats differ and give an interval.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_base::random::{Stream, stream};
use gridloom_formats::Trace;
use gridloom_jobs::WorkloadBuilder;
use gridloom_schema::Scenario;
use rand::RngExt;

use crate::StudyError;

const WEEK_MILLIS: i64 = 7 * 86_400_000;
const CANNOT_RESAMPLE: &str =
    "Resampling needs a log of several users and more than a week. Shake this one instead.";

pub(super) fn redraw(trace: Arc<Trace>, scenario: &Scenario) -> Result<Arc<Trace>, StudyError> {
    let settings = &scenario.workload;
    if settings.shake.is_none() && !settings.resample {
        return Ok(trace);
    }
    let workload = &trace.workload;
    let origin = workload.jobs[0].submit;
    let weeks = 1 + (workload.jobs[workload.len() - 1].submit - origin).millis() / WEEK_MILLIS;
    let (users, user_of) = workload.groups(|labels| (labels.user, labels.log));
    let mut weeks_moved = vec![0; users.len()];
    if settings.resample {
        if users.len() < 2 || weeks < 2 {
            return Err(StudyError::Unsuited(CANNOT_RESAMPLE.into()));
        }
        let mut random = stream(scenario.seed, Stream::Resampling);
        weeks_moved.fill_with(|| random.random_range(0..weeks));
    }

    let mut random = stream(scenario.seed, Stream::Shaking);
    let most_shake = settings.shake.map_or(0, |span| Time::from(span).millis());
    let mut moved = WorkloadBuilder::default();
    for (index, mut record) in workload.records().enumerate() {
        let shifted =
            (record.job.submit - origin).millis() + weeks_moved[user_of(index)] * WEEK_MILLIS;
        let wrapped = shifted % (weeks * WEEK_MILLIS);
        let shaken = wrapped + random.random_range(-most_shake..=most_shake);
        record.job.submit = origin + Time::from_millis(shaken.max(0));
        record.recorded_wait = None;
        record.details.held = Time::ZERO;
        moved.push(record);
    }
    Ok(Arc::new(Trace {
        name: trace.name.clone(),
        workload: moved.finish(),
        ledger: trace.ledger.clone(),
        clock: trace.clock.clone(),
        ..*trace
    }))
}
