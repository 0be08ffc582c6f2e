//! The window, the filters and the load factor, in that order.

use std::sync::Arc;

use gridloom_base::{Time, text};
use gridloom_batch::{Job, Record, WorkloadBuilder};
use gridloom_formats::Trace;
use gridloom_schema::Scenario;
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Filter;

use crate::StudyError;

pub(super) fn cut(
    trace: Arc<Trace>,
    Scenario { workload: settings, .. }: &Scenario,
) -> Result<Arc<Trace>, StudyError> {
    let (window, filter, load) = (settings.window, &settings.filter, settings.load);
    if window.is_whole() && *filter == Filter::default() && load == 1.0 {
        return Ok(trace);
    }
    let origin = trace.workload.jobs[0].submit;
    let span = window.from.map_or(Time::ZERO, Time::from)..window.to.map_or(Time::MAX, Time::from);
    let (mut kept, mut ledger, mut room, mut first) =
        (WorkloadBuilder::default(), trace.ledger.clone(), window.first.unwrap_or(u32::MAX), None);
    for record in trace.workload.records() {
        if room == 0 || !span.contains(&(record.job.submit - origin)) {
            ledger.skip(SkipReason::OutsideWindow, record.line);
        } else if !passes(&record, filter) {
            ledger.skip(SkipReason::Filtered, record.line);
        } else {
            let first = *first.get_or_insert(record.job.submit);
            // What the log recorded is no guide to waits under another load.
            kept.push(Record {
                job: Job {
                    submit: first + (record.job.submit - first).scaled(1.0 / load),
                    ..record.job
                },
                recorded_wait: record.recorded_wait.filter(|_| load == 1.0),
                ..record
            });
            room -= 1;
        }
    }
    match first {
        Some(_) => Ok(Arc::new(Trace {
            name: trace.name.clone(),
            workload: kept.finish(),
            ledger,
            clock: trace.clock.clone().filter(|_| load == 1.0),
            ..*trace
        })),
        None if ledger.skipped.iter().any(|tally| tally.reason == SkipReason::Filtered) => {
            Err(StudyError::Unsuited("No job passes the filters.".into()))
        }
        None => Err(StudyError::EmptyWindow {
            span: text::duration(
                (trace.workload.jobs[trace.workload.len() - 1].submit - origin).secs(),
            ),
        }),
    }
}

fn passes(Record { job, labels, .. }: &Record<'_>, filter: &Filter) -> bool {
    let lists =
        |names: &[String], name: &str| names.iter().any(|listed| listed.eq_ignore_ascii_case(name));
    (filter.min_width.unwrap_or(0)..=filter.max_width.unwrap_or(u32::MAX)).contains(&job.width)
        && (filter.users.is_empty() || lists(&filter.users, labels.user))
        && !lists(&filter.without_users, labels.user)
        && (filter.partitions.is_empty() || lists(&filter.partitions, labels.partition))
        && (filter.statuses.is_empty() || filter.statuses.contains(&labels.status))
}
