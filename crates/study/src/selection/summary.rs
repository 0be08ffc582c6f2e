use std::ops::Range;

use gridloom_base::Work;
use gridloom_batch::Job;
use gridloom_formats::Trace;
use gridloom_schema::report::{RecordCounts, WorkloadSummary};

/// The recorded wait is set beside simulated ones, so it covers only the `measured` jobs.
pub(super) fn summarise(
    Trace { name, format, workload, machine, ledger, .. }: &Trace,
    measured: Range<usize>,
) -> WorkloadSummary {
    let jobs = &workload.jobs;
    let waits = measured.filter_map(|job| workload.recorded_wait(job));
    let (known, total) =
        waits.fold((0_u32, 0), |(known, total), wait| (known + 1, total + wait.wide()));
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
        users: workload
            .groups(|labels| labels.user)
            .0
            .iter()
            .filter(|user| !user.is_empty())
            .count() as u32,
        recorded_mean_wait: (known > 0).then(|| total as f64 / (1000.0 * f64::from(known))),
        logs: Vec::new(),
    }
}
