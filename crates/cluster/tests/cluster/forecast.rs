//! Forecasts whose answers are known.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::forecast::{Forecaster, Present, interval};
use gridloom_cluster::{GivenStart, Request, Submission};

use crate::by_hand::{cluster_of, job, secs};

/// One node has run 200 jobs in turn, with `runs` by turns and limits of 1,000 s. Another began 100 s ago.
fn present(runs: &[i64], pending: Request) -> Present {
    let started = |index: i64| Submission {
        run: secs(runs[index as usize % runs.len()]),
        given_start: Some(GivenStart { time: secs(1_000 * index), nodes: vec![0] }),
        ..job(1_000 * index, 1_000, Request::tasks(8))
    };
    let mut jobs: Vec<Submission> = (0..=200).map(started).collect();
    jobs.push(job(200_050, 1_000, pending));
    let has_ended = (0..jobs.len()).map(|index| index < 200).collect();
    Present { cluster: Arc::new(cluster_of(1)), now: secs(200_100), jobs, has_ended }
}

fn forecast(present: Present) -> [Option<Time>; 3] {
    let forecaster = Forecaster::new(present);
    assert_eq!((forecaster.pending().len(), forecaster.running_count()), (1, 1));
    let start_in = |index| {
        let mut future = forecaster.future(1, index);
        while !future.advance(10) {}
        future.starts()[0]
    };
    interval(&mut (0..200).map(start_in).collect::<Vec<_>>())
}

#[test]
fn the_running_job_ends_as_those_did_that_ran_at_least_as_long() {
    let starts = forecast(present(&[50, 250, 500, 750], Request::tasks(8)));
    // The ends are 200,250 and 200,750 s, moved outwards to whole minutes.
    assert_eq!(starts, [200_220, 200_500, 200_760].map(|time| Some(secs(time))));
}

#[test]
fn the_true_run_time_of_a_job_that_has_not_ended_is_not_read() {
    let honest = present(&[250, 500, 750], Request::tasks(8));
    let mut changed = honest.clone();
    changed.jobs[200].run = secs(101);
    assert_eq!(forecast(changed), forecast(honest));
}

#[test]
fn a_job_that_can_never_run_has_no_start() {
    assert_eq!(forecast(present(&[500], Request::tasks(9))), [None; 3]);
}
