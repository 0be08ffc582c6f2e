//! The dump as `sacct` would have printed it at an earlier moment.
//!
//! The jobs of a forecast are made from these rows, so nothing that happened later can reach them.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_formats::slurm::{DumpRow, JobState, Resources};

use super::log::{Job, Log};

/// Gives the rows of each job that was submitted by `now`. Each job has at least one.
pub(super) fn rows_at(log: &Log<'_>, now: Time) -> Vec<Vec<DumpRow>> {
    let known_rows = |job: &Job<'_>| {
        let later = job.rows().skip(1).filter(|row| row.submit <= now);
        [job.first()]
            .into_iter()
            .chain(later)
            .map(|row| with_names_of(job.last, row_at(log, row, now)))
            .collect()
    };
    log.jobs.iter().take_while(|job| job.submit <= now).map(known_rows).collect()
}

pub(super) fn log_of<'a>(whole: &Log<'a>, rows: &'a [Vec<DumpRow>]) -> Log<'a> {
    let job_of = |(job, rows): (&Job<'a>, &'a Vec<DumpRow>)| {
        let (last, earlier) = rows.split_last()?;
        let earlier = earlier.iter().collect();
        Some(Job { submit: job.submit, id: job.id, earlier, last, line: job.line.clone() })
    };
    Log::of_jobs(whole.jobs.iter().zip(rows).filter_map(job_of).collect())
}

/// A job can be moved between its runs. It keeps the names of its last row, as the cluster may lack any others.
fn with_names_of(last: &DumpRow, row: DumpRow) -> DumpRow {
    DumpRow {
        account: Arc::clone(&last.account),
        partition: Arc::clone(&last.partition),
        qos: Arc::clone(&last.qos),
        ..row
    }
}

fn row_at(log: &Log<'_>, row: &DumpRow, now: Time) -> DumpRow {
    if row.state == JobState::Pending && now >= log.last_moment {
        return row.clone();
    }
    let start = start_of(log, row);
    let end = row.end.unwrap_or(start.unwrap_or(row.submit) + row.elapsed);
    if row.state.has_ended() && end <= now {
        return DumpRow { start, ..row.clone() };
    }
    let eligible = row.eligible.filter(|&eligible| eligible <= now);
    let open = DumpRow { eligible, end: None, ..row.clone() };
    match start.filter(|&start| start <= now) {
        Some(start) => {
            DumpRow { state: JobState::Running, start: Some(start), elapsed: now - start, ..open }
        }
        None => DumpRow {
            state: JobState::Pending,
            start: None,
            elapsed: Time::ZERO,
            allocated: Resources::default(),
            node_list: "".into(),
            ..open
        },
    }
}

/// Without starts, a running job's elapsed time still gives one. A job that has ended is taken not to have waited.
fn start_of(log: &Log<'_>, row: &DumpRow) -> Option<Time> {
    let inferred = match row.state {
        JobState::Running => log.last_moment - row.elapsed,
        JobState::Pending | JobState::Ended(_) => {
            row.end.map_or(row.submit, |end| end - row.elapsed)
        }
    };
    log.has_run(row).then(|| row.start.unwrap_or(inferred))
}
