//! The window, the filters and the load factor, in that order.

use std::sync::Arc;

use gridloom_base::calendar::Calendar;
use gridloom_base::{Time, text};
use gridloom_formats::{Ledger, Trace};
use gridloom_jobs::{Record, WorkloadBuilder};
use gridloom_schema::Scenario;
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::{Filter, Workload};

use crate::StudyError;

pub(super) fn cut(trace: Arc<Trace>, scenario: &Scenario) -> Result<Arc<Trace>, StudyError> {
    let Workload { window, ref filter, load, .. } = scenario.workload;
    if window.is_whole() && *filter == Filter::default() && load == 1.0 {
        return Ok(trace);
    }
    let calendar = trace.calendar_of_arrivals();
    if calendar.is_none() && !filter.hours.is_empty() {
        return Err(StudyError::Unsuited(
            "A filter on the hour of the week needs a log with dates.".into(),
        ));
    }
    let origin = trace.workload.jobs[0].submit;
    let span = window.from.map_or(Time::ZERO, Time::from)..window.to.map_or(Time::MAX, Time::from);
    // Under another load, what the log recorded of waits and dates is no guide.
    let keeps_times = load == 1.0;
    let mut kept = WorkloadBuilder::default();
    let mut ledger = trace.ledger.clone();
    let mut room = window.first.unwrap_or(u32::MAX);
    let mut first_kept = None;
    for mut record in trace.workload.records() {
        if room == 0 || !span.contains(&(record.job.submit - origin)) {
            ledger.skip(SkipReason::OutsideWindow, record.line);
        } else if !passes(&record, filter, calendar.as_ref()) {
            ledger.skip(SkipReason::Filtered, record.line);
        } else {
            let first = *first_kept.get_or_insert(record.job.submit);
            record.job.submit = first + (record.job.submit - first).scaled(1.0 / load);
            if !keeps_times {
                record.recorded_wait = None;
                record.details.held = Time::ZERO;
            }
            kept.push(record);
            room -= 1;
        }
    }
    if first_kept.is_none() {
        return Err(nothing_left(&trace, &ledger));
    }
    let clock = if keeps_times { trace.clock.clone() } else { None };
    Ok(Arc::new(Trace {
        name: trace.name.clone(),
        workload: kept.finish(),
        ledger,
        clock,
        ..*trace
    }))
}

fn nothing_left(trace: &Trace, ledger: &Ledger) -> StudyError {
    if ledger.skipped.iter().any(|tally| tally.reason == SkipReason::Filtered) {
        return StudyError::Unsuited("No job passes the filters.".into());
    }
    let jobs = &trace.workload.jobs;
    let span = jobs[jobs.len() - 1].submit - jobs[0].submit;
    StudyError::EmptyWindow { span: text::duration(span.secs()) }
}

fn passes(
    Record { job, labels, .. }: &Record<'_>,
    filter: &Filter,
    calendar: Option<&Calendar>,
) -> bool {
    let is_listed_hour = |calendar: &Calendar| {
        filter.hours.contains(&(calendar.hour_of_week(job.submit.secs()) as u32))
    };
    let is_listed_status = filter.statuses.contains(&labels.status)
        || filter.statuses.contains(&labels.status.broad());
    let lists =
        |names: &[String], name: &str| names.iter().any(|listed| listed.eq_ignore_ascii_case(name));
    (filter.min_width.unwrap_or(0)..=filter.max_width.unwrap_or(u32::MAX)).contains(&job.width)
        && (filter.users.is_empty() || lists(&filter.users, labels.user))
        && !lists(&filter.without_users, labels.user)
        && (filter.partitions.is_empty() || lists(&filter.partitions, labels.partition))
        && (filter.statuses.is_empty() || is_listed_status)
        && (filter.accounts.is_empty() || lists(&filter.accounts, labels.account))
        && (filter.qos.is_empty() || lists(&filter.qos, labels.qos))
        && (filter.hours.is_empty() || calendar.is_some_and(is_listed_hour))
}
