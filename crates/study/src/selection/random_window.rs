//! Consecutive jobs from a seeded place in a log, so that each repeat of a study sees another part of it.

use std::ops::Range;
use std::sync::Arc;

use gridloom_base::random::{Stream, stream};
use gridloom_base::text::{count, counted};
use gridloom_formats::Trace;
use gridloom_jobs::WorkloadBuilder;
use gridloom_schema::Scenario;
use gridloom_schema::report::SkipReason;
use rand::RngExt;

use crate::StudyError;

/// Draws `length` consecutive jobs out of `job_count`. Every place is equally likely, so the windows of two seeds
/// may overlap.
pub fn random_window(job_count: usize, length: u32, seed: u64) -> Result<Range<usize>, StudyError> {
    let Some(last_start) = (job_count as u64).checked_sub(length.into()) else {
        return Err(StudyError::Unsuited(format!(
            "A random window of {} needs at least that many, and the workload has {}. Ask for a shorter window.",
            counted(length, "job"),
            count(job_count as u64)
        )));
    };
    let start = stream(seed, Stream::Window).random_range(0..=last_start) as usize;
    Ok(start..start + length as usize)
}

pub(super) fn keep_window(
    trace: Arc<Trace>,
    scenario: &Scenario,
) -> Result<Arc<Trace>, StudyError> {
    let Some(length) = scenario.workload.random_window else { return Ok(trace) };
    let window = random_window(trace.workload.len(), length, scenario.seed)?;
    let mut kept = WorkloadBuilder::default();
    let mut ledger = trace.ledger.clone();
    for (index, record) in trace.workload.records().enumerate() {
        if window.contains(&index) {
            kept.push(record);
        } else {
            ledger.skip(SkipReason::OutsideWindow, record.line);
        }
    }
    Ok(Arc::new(Trace {
        name: trace.name.clone(),
        workload: kept.finish(),
        ledger,
        clock: trace.clock.clone(),
        ..*trace
    }))
}
