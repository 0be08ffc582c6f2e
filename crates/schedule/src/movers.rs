//! The jobs whose waits differ most between two schedules of one workload.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_jobs::Workload;
use gridloom_schema::view::{Mover, Movers};

use crate::Schedule;

const MOVERS_LISTED: usize = 10;

struct Change {
    job: usize,
    before: Time,
    after: Time,
}

/// Compares the `measured` jobs that ran in both.
pub fn movers(
    workload: &Workload,
    measured: Range<usize>,
    first: &Schedule,
    second: &Schedule,
) -> Movers {
    let first_waits = waits(first);
    let second_waits = waits(second);
    let mut changes = Vec::new();
    for job in measured {
        if let (Some(before), Some(after)) = (first_waits[job], second_waits[job])
            && before != after
        {
            changes.push(Change { job, before, after });
        }
    }
    changes.sort_by_key(|change| change.after - change.before);

    let mover = |change: &Change| Mover {
        id: workload.record(change.job).id.to_string(),
        width: first.jobs[change.job].width,
        waits: [change.before.secs(), change.after.secs()],
    };
    let (gains, losses) =
        changes.split_at(changes.partition_point(|change| change.after < change.before));
    Movers {
        gained: gains.iter().take(MOVERS_LISTED).map(mover).collect(),
        lost: losses.iter().rev().take(MOVERS_LISTED).map(mover).collect(),
    }
}

fn waits(schedule: &Schedule) -> Vec<Option<Time>> {
    let wait = |index: u32| schedule.wait(&schedule.attempts[index as usize]);
    schedule.last_attempts().into_iter().map(|index| index.map(wait)).collect()
}
