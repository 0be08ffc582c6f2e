//! The counts and totals by which a report describes a trace.

use std::ops::Range;

use gridloom_base::Work;
use gridloom_formats::Trace;
use gridloom_jobs::Job;
use gridloom_schema::report::{RecordCounts, WorkloadSummary};

/// The recorded wait is set beside simulated ones, so it covers only the `measured` jobs.
pub(super) fn summarise(
    Trace { name, format, workload, machine, ledger, .. }: &Trace,
    measured: Range<usize>,
) -> WorkloadSummary {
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
        logs: Vec::new(),
    }
}
