//! Several logs as one workload.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_formats::{Cause, ClockKind, Ledger, ReadError, Trace, WallClock};
use gridloom_jobs::WorkloadBuilder;
use gridloom_schema::limits::{MAX_PROCESSORS, MAX_RECORDS};
use gridloom_schema::report::{Machine, WorkloadSummary};
use gridloom_schema::scenario::Align;

use super::summary::summarise;
use crate::StudyError;

/// Gives the mix, and each log's own summary. Logs of one name keep the order in which they come.
pub(super) fn mix(
    traces: &[Arc<Trace>],
    align: Align,
) -> Result<(Trace, Vec<WorkloadSummary>), StudyError> {
    let mut traces = traces.to_vec();
    traces.sort_by(|a, b| a.name.cmp(&b.name));
    let refuse = |cause| Err(ReadError { file: "The mix".into(), cause }.into());
    let records: u64 = traces.iter().map(|trace| u64::from(trace.ledger.read)).sum();
    if records > MAX_RECORDS.into() {
        return refuse(Cause::TooManyRecords);
    }
    let mut jobs = WorkloadBuilder::default();
    let mut ledger = Ledger::default();
    let mut logs = Vec::new();
    for (index, trace) in traces.iter().enumerate() {
        let namesakes = traces[..index].iter().filter(|earlier| earlier.name == trace.name).count();
        let name = match namesakes {
            0 => trace.name.clone(),
            _ => format!("{} ({})", trace.name, namesakes + 1),
        };
        let zero = time_zero(trace, align);
        for mut record in trace.workload.records() {
            record.job.submit = record.job.submit - zero;
            record.labels.log = &name;
            record.labels.origin = &name;
            jobs.push(record);
        }
        if jobs.has_too_many_labels() {
            return refuse(Cause::TooManyLabels);
        }
        ledger.absorb(&trace.ledger);
        ledger.doubts.extend(trace.ledger.doubts.iter().map(|doubt| format!("{name}: {doubt}")));
        logs.push(WorkloadSummary { name, ..summarise(trace, 0..trace.workload.len()) });
    }
    let name = match &logs[..] {
        [one, other] => format!("{} and {}", one.name, other.name),
        _ => format!("A mix of {} logs", logs.len()),
    };
    let weeks_are_in_step =
        align != Align::First && traces.iter().all(|trace| stated_clock(trace).is_some());
    let mixed = Trace {
        name,
        format: "mix",
        workload: jobs.finish(),
        machine: joint_machine(&logs),
        ledger,
        clock: weeks_are_in_step.then_some(WallClock::WEEKLY),
    };
    Ok((mixed, logs))
}

/// Logs are not aligned on dates that were only guessed.
fn stated_clock(trace: &Trace) -> Option<&WallClock> {
    trace.clock.as_ref().filter(|clock| clock.kind != ClockKind::Guessed)
}

/// The time on a log's own clock that becomes 0 in the mix.
fn time_zero(trace: &Trace, align: Align) -> Time {
    let first_submit = trace.workload.jobs[0].submit;
    let clock = match align {
        Align::Weeks => stated_clock(trace).cloned(),
        Align::Zones => stated_clock(trace).map(WallClock::in_utc),
        Align::First => None,
    };
    clock.and_then(|clock| clock.week_start(first_submit)).unwrap_or(first_submit)
}

/// Its size is only as certain as the least certain of the logs' own.
fn joint_machine(logs: &[WorkloadSummary]) -> Machine {
    let processors: u64 = logs.iter().map(|log| u64::from(log.machine.processors)).sum();
    Machine {
        processors: processors.min(MAX_PROCESSORS.into()) as u32,
        source: logs.iter().map(|log| log.machine.source).max().expect("a mix has logs"),
    }
}
