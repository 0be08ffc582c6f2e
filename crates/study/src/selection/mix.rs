//! Several logs as one workload.

use std::sync::Arc;

use gridloom_batch::{Job, Labels, Record, WorkloadBuilder};
use gridloom_formats::{Cause, Ledger, ReadError, Trace, WallClock};
use gridloom_schema::limits::{MAX_PROCESSORS, MAX_RECORDS};
use gridloom_schema::report::{Machine, WorkloadSummary};
use gridloom_schema::scenario::Align;

use super::summary::summarise;
use crate::StudyError;

/// With each log's own summary. Logs of one name keep the order in which they come.
pub(super) fn mix(
    traces: &[Arc<Trace>],
    align: Align,
) -> Result<(Trace, Vec<WorkloadSummary>), StudyError> {
    let mut traces = traces.to_vec();
    traces.sort_by(|a, b| a.name.cmp(&b.name));
    let refuse = |cause| Err(ReadError { file: "The mix".into(), cause }.into());
    if traces.iter().map(|trace| u64::from(trace.ledger.read)).sum::<u64>() > MAX_RECORDS.into() {
        return refuse(Cause::TooManyRecords);
    }
    let (mut jobs, mut ledger, mut logs) =
        (WorkloadBuilder::default(), Ledger::default(), Vec::new());
    for (index, trace) in traces.iter().enumerate() {
        let name = match traces[..index].iter().filter(|earlier| earlier.name == trace.name).count()
        {
            0 => trace.name.clone(),
            earlier => format!("{} ({})", trace.name, earlier + 1),
        };
        let first = trace.workload.jobs[0].submit;
        let clock = trace
            .clock
            .clone()
            .filter(|_| align != Align::First)
            .map(|clock| if align == Align::Zones { clock.in_utc() } else { clock });
        let zero = clock.and_then(|clock| clock.week_start(first)).unwrap_or(first);
        for record in trace.workload.records() {
            let labels = Labels { log: name.as_str(), origin: name.as_str(), ..record.labels };
            jobs.push(Record {
                job: Job { submit: record.job.submit - zero, ..record.job },
                labels,
                ..record
            });
        }
        if jobs.has_too_many_labels() {
            return refuse(Cause::TooManyLabels);
        }
        ledger.absorb(&trace.ledger);
        logs.push(WorkloadSummary { name, ..summarise(trace, 0..trace.workload.len()) });
    }
    let processors = logs
        .iter()
        .map(|log| u64::from(log.machine.processors))
        .sum::<u64>()
        .min(MAX_PROCESSORS.into()) as u32;
    let source = logs.iter().map(|log| log.machine.source).max().expect("a mix has logs");
    let name = match &logs[..] {
        [one, other] => format!("{} and {}", one.name, other.name),
        _ => format!("A mix of {} logs", logs.len()),
    };
    let clock = (align != Align::First && traces.iter().all(|trace| trace.clock.is_some()))
        .then_some(WallClock::WEEKLY);
    Ok((
        Trace {
            name,
            format: "mix",
            workload: jobs.finish(),
            machine: Machine { processors, source },
            ledger,
            clock,
        },
        logs,
    ))
}
