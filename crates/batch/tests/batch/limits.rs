//! Limits on a job's time and on a user's jobs.

use gridloom_base::Time;
use gridloom_batch::{Setup, UserLimits, simulate};
use gridloom_jobs::Job;
use gridloom_schedule::Attempt;
use gridloom_schema::{Overrun, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::{prop_assert, prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn the_engine_equals_its_twin_under_limits(jobs in arbitrary::jobs(20), setup in arbitrary::limited_setup(20)) {
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::validate(&jobs, &setup, &schedule), Ok(()));
        prop_assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_user_runs_more_than_the_limit(
        jobs in arbitrary::jobs(24),
        setup in arbitrary::failing_setup(),
        users in vec(0..3_u32, 24),
    ) {
        let limits = [1, 2, 3];
        let user_limits = UserLimits { users: users.as_slice().into(), limits: limits.into() };
        let schedule = simulate(jobs, &Setup { user_limits: Some(user_limits), ..setup });
        for attempt in &schedule.attempts {
            let user = users[attempt.job.index()];
            let is_beside = |other: &&Attempt| {
                users[other.job.index()] == user && (other.start..other.finish).contains(&attempt.start)
            };
            prop_assert!(schedule.attempts.iter().filter(is_beside).count() as u32 <= limits[user as usize]);
        }
    }

    #[test]
    fn a_wall_limit_is_a_kill_at_a_capped_estimate(
        jobs in arbitrary::jobs(24),
        setup in arbitrary::setup(),
        seconds in 1..12_i64,
    ) {
        let wall_limit = Time::from_secs(seconds);
        // A speed divides an estimate, and not a limit on the clock.
        let setup = Setup { overrun: Overrun::Kill, speeds: Vec::new(), ..setup };
        let cap = |&job: &Job| Job { estimate: job.estimate.min(wall_limit), ..job };
        let capped = simulate(jobs.iter().map(cap).collect::<Vec<_>>(), &setup);
        let limited = simulate(jobs, &Setup { wall_limit, ..setup });
        prop_assert_eq!(capped.attempts, limited.attempts);
        prop_assert_eq!(capped.rejected, limited.rejected);
    }
}

#[test]
fn a_held_job_starts_when_its_users_last_one_ends() {
    let user_limits = Some(UserLimits { users: [0, 0, 1].into(), limits: vec![1, 1] });
    let jobs = plain::jobs(&[(0, 1, 10, 10), (1, 1, 5, 5), (2, 1, 5, 5)]);
    let schedule = simulate(jobs, &Setup { user_limits, ..Setup::new(&[8], Strategy::EASY) });
    let start = |attempt: &Attempt| (attempt.job.index(), attempt.start.secs());
    assert_eq!(
        schedule.attempts.iter().map(start).collect::<Vec<_>>(),
        [(0, 0.0), (2, 2.0), (1, 10.0)]
    );
}
