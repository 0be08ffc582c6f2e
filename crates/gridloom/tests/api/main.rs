//! The library, used only through what it makes public.

mod brokers;
mod jobs;
mod own_code;
mod policies;
mod reports;
mod running;
mod settings;

use std::panic::{RefUnwindSafe, UnwindSafe};

use gridloom::{Error, ErrorKind, Job, Report, Run, Scenario};
use proptest::prelude::*;

/// Each job's start and site.
fn placements(report: &Report, strategy: &str) -> Vec<(Option<f64>, Option<usize>)> {
    report.run(strategy).unwrap().jobs().map(|job| (job.start(), job.site())).collect()
}

fn starts(report: &Report, strategy: &str) -> Vec<f64> {
    report.run(strategy).unwrap().jobs().map(|job| job.start().unwrap()).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = outcome.unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

/// On four processors, `wide` waits for `first`, and `narrow` can be backfilled.
fn three_jobs() -> Scenario {
    let jobs = [
        Job::new(0.0, 10.0, 3).id("first").user("ann"),
        Job::new(1.0, 10.0, 4).id("wide").user("bob"),
        Job::new(2.0, 5.0, 1).id("narrow").user("ann"),
    ];
    Scenario::new().with_jobs(jobs).unwrap().with_sites([4])
}

/// Times are in tenths of a second, which floats do not add exactly. There are ties, jobs of no length, jobs that
/// outlast their estimates and jobs that no site can run, and in most cases outages.
fn any_grid() -> impl Strategy<Value = Scenario> {
    let job =
        (0..300_u32, 0..60_u32, 0..60_u32, 1..=9_u32).prop_map(|(submit, run, estimate, width)| {
            let seconds = |tenths: u32| f64::from(tenths) / 10.0;
            Job::new(seconds(submit), seconds(run), width).estimate(seconds(estimate))
        });
    let jobs = prop::collection::vec(job, 1..60);
    let sites = prop::collection::vec(3..=8_u32, 1..=3);
    let restart = prop::sample::select(vec![None, Some("site"), Some("broker")]);
    (jobs, sites, restart, 0..1_000_u64).prop_map(|(jobs, sites, restart, seed)| {
        let scenario = Scenario::new().with_jobs(jobs).unwrap().with_sites(sites).with_seed(seed);
        let Some(restart) = restart else { return scenario };
        let outages =
            [("mtbf", "9s"), ("mttr", "2s"), ("checkpoint_interval", "2s"), ("restart", restart)];
        scenario.with_setting("grid.outages", gridloom::Value::table(outages)).unwrap()
    })
}

#[test]
fn the_released_types_keep_their_auto_traits() {
    fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_all::<Scenario>();
    has_all::<Report>();
    has_all::<Run<'_>>();
    has_all::<Error>();
}
