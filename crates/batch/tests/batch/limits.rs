use gridloom_base::Time;
use gridloom_batch::{Setup, UserLimits, simulate};
use gridloom_jobs::Job;
use gridloom_schema::{Overrun, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::{prop_assert, prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_user_runs_more_than_the_limit(jobs in arbitrary::jobs(24), setup in arbitrary::failing_setup(), users in vec(0..3_u32, 24)) {
        let setup = Setup { user_limits: Some(UserLimits { users: users.as_slice().into(), limits: vec![1, 2, 3] }), ..setup };
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::validate(&jobs, &setup, &schedule), Ok(()));
        for attempt in &schedule.attempts {
            let user = users[attempt.job.index()];
            let running = schedule.attempts.iter().filter(|other| users[other.job.index()] == user && (other.start..other.finish).contains(&attempt.start));
            prop_assert!(running.count() <= user as usize + 1);
        }
    }

    #[test]
    fn a_wall_limit_is_a_kill_at_a_capped_estimate(jobs in arbitrary::jobs(24), setup in arbitrary::setup(), seconds in 1..12_i64) {
        let (wall_limit, setup) = (Time::from_secs(seconds), Setup { overrun: Overrun::Kill, ..setup });
        let capped: Vec<Job> = jobs.iter().map(|&job| Job { estimate: job.estimate.min(wall_limit), ..job }).collect();
        prop_assert_eq!(simulate(capped, &setup).attempts, simulate(jobs, &Setup { wall_limit, ..setup }).attempts);
    }
}

#[test]
fn a_held_job_starts_when_its_users_last_one_ends() {
    let user_limits = Some(UserLimits { users: [0, 0, 1].into(), limits: vec![1, 1] });
    let schedule = simulate(
        plain::jobs(&[(0, 1, 10, 10), (1, 1, 5, 5), (2, 1, 5, 5)]),
        &Setup { user_limits, ..Setup::new(&[8], Strategy::EASY) },
    );
    assert_eq!(
        schedule
            .attempts
            .iter()
            .map(|attempt| (attempt.job.index(), attempt.start.secs()))
            .collect::<Vec<_>>(),
        [(0, 0.0), (2, 2.0), (1, 10.0)]
    );
}
