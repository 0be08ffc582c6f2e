//! Random sites, on which the engine must do as its twin does.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::{Cluster, Phases, Replay, ReplayOptions, Replayed, StartedBy, Submission};
use gridloom_schedule::Ending;
use gridloom_testkit::cluster::{self, arbitrary, plain_runs, validate};

fn replayed(cluster: &Cluster, jobs: &[Submission], seed: u64) -> Replayed {
    let options = ReplayOptions { seed, ..ReplayOptions::default() };
    Replay::new(Arc::new(cluster.clone()), Arc::new(jobs.to_vec()), options).finish()
}

#[test]
fn every_run_equals_the_twins() {
    let mut backfilled = 0;
    let mut preempted = 0;
    for seed in 0..1_000 {
        let (cluster, jobs) = arbitrary::site(seed);
        let replayed = replayed(&cluster, &jobs, seed);
        let ends = replayed.schedule.attempts.iter().map(|attempt| attempt.finish);
        // The twin goes on until every reservation is over, in case it starts a job that the engine gave up on.
        let until = ends.max().unwrap_or_default() + Time::from_secs(1_600);
        let expected = cluster::replay(&cluster, &jobs, Phases::from_seed(seed), until);
        assert_eq!(plain_runs(&replayed), expected, "seed {seed}");

        let allocations = replayed.allocations.iter();
        backfilled +=
            allocations.clone().filter(|one| one.started_by == StartedBy::Backfill).count();
        preempted += allocations.filter(|one| one.preempted_by.is_some()).count();
    }
    assert!(backfilled > 500 && preempted > 50, "{backfilled}, {preempted}");
}

#[test]
fn every_schedule_is_valid() {
    for seed in 0..3_000 {
        let (cluster, jobs) = arbitrary::site(seed);
        assert_eq!(
            validate(&cluster, &jobs, &replayed(&cluster, &jobs, seed)),
            Ok(()),
            "seed {seed}"
        );
    }
}

#[test]
fn the_validator_sees_a_spoilt_schedule() {
    let has_plain_runs = |replayed: &Replayed| {
        let attempts = &replayed.schedule.attempts;
        attempts.len() > 10 && attempts.iter().all(|attempt| attempt.ending == Ending::Completed)
    };
    let is_plain = |&seed: &u64| {
        let (cluster, jobs) = arbitrary::site(seed);
        has_plain_runs(&replayed(&cluster, &jobs, seed))
    };
    let seed = (0..).find(is_plain).unwrap();
    let (cluster, jobs) = arbitrary::site(seed);
    let complaint = |spoil: fn(&mut Replayed)| {
        let mut spoilt = replayed(&cluster, &jobs, seed);
        spoil(&mut spoilt);
        validate(&cluster, &jobs, &spoilt).unwrap_err()
    };
    assert!(complaint(|one| one.schedule.attempts[0].start = Time::ZERO).ends_with("its times"));
    assert!(complaint(|one| one.allocations[0].nodes[0].memory_mib += 1).ends_with("its request"));
    assert!(complaint(|one| one.allocations.truncate(5)).ends_with("not accounted for once"));
}
