//! The counts and totals by which a report describes a trace.

use std::ops::Range;

use gridloom_base::Work;
use gridloom_formats::Trace;
use gridloom_jobs::{Job, Labels};
use gridloom_schema::Named;
use gridloom_schema::formula::column_name;
use gridloom_schema::report::{RecordCounts, WorkloadSummary};
use gridloom_schema::scenario::{Grouping, Status};

/// The recorded wait is set beside simulated ones, so it covers only the `measured` jobs.
pub(super) fn summarise(trace: &Trace, measured: Range<usize>) -> WorkloadSummary {
    let Trace { name, format, workload, machine, ledger, .. } = trace;
    let jobs = &workload.jobs;
    let waits = measured.filter_map(|job| workload.recorded_wait(job));
    let mut known_waits = 0_u32;
    let mut total_wait = 0;
    for wait in waits {
        known_waits += 1;
        total_wait += wait.wide();
    }
    let (users, _) = workload.groups(|labels| labels.user);
    WorkloadSummary {
        name: name.clone(),
        format: (*format).into(),
        counts: RecordCounts {
            read: ledger.read,
            usable: jobs.len() as u32,
            skipped: ledger.skipped_count(),
        },
        skipped: ledger.skipped.clone(),
        repairs: ledger.repairs.clone(),
        machine: *machine,
        first_submit: jobs[0].submit.secs(),
        last_submit: jobs[jobs.len() - 1].submit.secs(),
        widest_job: jobs.iter().map(|job| job.width).max().unwrap_or(0),
        work: jobs.iter().map(Job::work).sum::<Work>() as f64 / 1000.0,
        users: users.iter().filter(|user| !user.is_empty()).count() as u32,
        recorded_mean_wait: (known_waits > 0)
            .then(|| total_wait as f64 / (1000.0 * f64::from(known_waits))),
        columns: ledger.columns.clone(),
        doubts: ledger.doubts.clone(),
        dumps: ledger.dumps.clone(),
        groupings: Grouping::ALL.iter().copied().filter(|&by| can_group(trace, by)).collect(),
        numeric_columns: workload.number_headings().iter().map(|name| column_name(name)).collect(),
        logs: Vec::new(),
    }
}

/// Says whether the trace has the labels or the dates that a grouping needs.
fn can_group(trace: &Trace, by: Grouping) -> bool {
    let has_any = |has_label: fn(Labels<&str>) -> bool| {
        let (values, _) = trace.workload.groups(has_label);
        values.contains(&true)
    };
    match by {
        Grouping::User => has_any(|labels| !labels.user.is_empty()),
        Grouping::Partition => has_any(|labels| !labels.partition.is_empty()),
        Grouping::Account => has_any(|labels| !labels.account.is_empty()),
        Grouping::Qos => has_any(|labels| !labels.qos.is_empty()),
        Grouping::Status => has_any(|labels| labels.status != Status::Unknown),
        Grouping::Log => has_any(|labels| !labels.log.is_empty()),
        Grouping::Width => true,
        Grouping::Hour => trace.clock.is_some(),
    }
}
