//! The engine and its forecasts, against their plain twins.

use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_batch::{Setup, Simulation, Status, simulate};
use gridloom_jobs::Job;
use gridloom_schedule::story::Observer;
use gridloom_schema::{Broker, LocalPolicy, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::sample::select;
use proptest::{prop_assert, prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn the_engine_equals_its_twin(jobs in arbitrary::jobs(24), setup in arbitrary::setup()) {
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::validate(&jobs, &setup, &schedule), Ok(()));
        prop_assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn deep_queues_equal_the_twin(jobs in arbitrary::jobs(90), local in arbitrary::named::<LocalPolicy>()) {
        let setup = Setup::new(&[16], Strategy::bare(local));
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup));
    }

    /// On a wide site the room that a job leaves has many heights, and reservations jump into it from afar.
    #[test]
    fn so_do_reservations_on_a_wide_site(jobs in vec((0..40_i64, 1..=64_u32, 0..4_u32, 1..200_i64, 1..5_i64), 60)) {
        let job = |&(submit, width, halvings, run, excess): &(i64, u32, u32, i64, i64)| Job {
            submit: Time::from_secs(submit),
            width: width.div_ceil(1 << halvings),
            run: Time::from_secs(run),
            estimate: Time::from_secs(run * excess),
        };
        let mut jobs: Vec<Job> = jobs.iter().map(job).collect();
        jobs.sort_by_key(|job| job.submit);
        let setup = Setup::new(&[64], Strategy::bare(LocalPolicy::Conservative));
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup));
    }

    #[test]
    fn pausing_changes_nothing(jobs in arbitrary::jobs(40), setup in arbitrary::setup()) {
        let mut simulation = Simulation::new(jobs.clone().into(), &setup);
        while simulation.advance(1, &mut ()).unwrap() != Status::Ended {}
        prop_assert_eq!(simulation.into_schedule(), simulate(jobs, &setup));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn forecasts_give_the_scores_of_plans_built_afresh(
        jobs in arbitrary::jobs(150),
        sizes in arbitrary::sizes(),
        burst in 1..100_i64,
        broker in arbitrary::named(),
        planner in select(vec![LocalPolicy::Fcfs, LocalPolicy::Easy, LocalPolicy::Easy]),
    ) {
        let in_bursts = |job: &Job| {
            let seconds = job.submit.millis() / 1000;
            Job { submit: Time::from_secs(seconds / burst * burst), ..*job }
        };
        let jobs = Arc::new(jobs.iter().map(in_bursts).collect::<Vec<_>>());
        let setup = Setup::new(&sizes, Strategy::new(broker, Some(planner), LocalPolicy::Easy));
        let start = || Simulation::new(Arc::clone(&jobs), &setup);
        prop_assert_eq!(scores(start()), scores(start().without_forecasts()));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// These queues fill many words of a bit set, and have widths and estimates that share a class and yet differ.
    #[test]
    fn so_do_forecasts_of_deep_queues(
        jobs in vec((1..=100_u32, 1..=3_u32, 0..5_000_000_i64), 900),
        broker in select(vec![Broker::MinCt, Broker::MinWt, Broker::MinSwwt]),
    ) {
        let job = |&(width, factor, millis): &(u32, u32, i64)| {
            let length = Time::from_millis(millis);
            Job { submit: Time::ZERO, width: width.div_ceil(factor.pow(3)), run: length, estimate: length }
        };
        let jobs = Arc::new(jobs.iter().map(job).collect::<Vec<_>>());
        let setup = Setup::new(&[100, 130], Strategy::new(broker, Some(LocalPolicy::Easy), LocalPolicy::Easy));
        let start = || Simulation::new(Arc::clone(&jobs), &setup);
        prop_assert!(scores(start()) == scores(start().without_forecasts()));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// These queues fill many blocks of a plan, and jobs leave them from anywhere, or come back after an outage.
    #[test]
    fn so_do_plans_under_fcfs_that_are_mended_online(
        jobs in arbitrary::jobs(700),
        setup in arbitrary::failing_setup(),
        broker in select(vec![Broker::MinCt, Broker::MinSt, Broker::MinTa, Broker::MinSwct, Broker::MinSwwt]),
        local in select(vec![LocalPolicy::Fcfs, LocalPolicy::Easy, LocalPolicy::Saf]),
    ) {
        let jobs = Arc::new(jobs);
        let setup = Setup { strategy: Strategy::new(broker, Some(LocalPolicy::Fcfs), local), ..setup };
        let start = || Simulation::new(Arc::clone(&jobs), &setup);
        prop_assert!(scores(start()) == scores(start().without_forecasts()));
    }
}

struct Scores(Vec<f64>);

impl Observer for Scores {
    fn scored(&mut self, _: JobId, _: SiteId, score: f64) {
        self.0.push(score);
    }
}

fn scores(mut simulation: Simulation) -> Vec<f64> {
    let mut heard = Scores(Vec::new());
    simulation.advance(u64::MAX, &mut heard).unwrap();
    heard.0
}

#[test]
fn hundreds_of_running_jobs_equal_the_twin() {
    let job = |n: i64| Job {
        submit: Time::from_secs(n / 4),
        width: if n % 97 == 96 { 150 } else { 1 },
        run: Time::from_secs(1 + n * 37 % 200),
        estimate: Time::from_secs(1 + n * 53 % 300),
    };
    let jobs: Vec<Job> = (0..1_200).map(job).collect();
    let setup = Setup::new(&[300], Strategy::EASY);
    assert!(plain::placements(&simulate(jobs.clone(), &setup)) == plain::simulate(&jobs, &setup));

    for strategy in ["Min_WT+FCFS-EASY", "Min_WT-EASY"] {
        let setup = Setup::new(&[150, 160], strategy.parse().unwrap());
        let start = || Simulation::new(jobs.clone().into(), &setup);
        assert!(scores(start()) == scores(start().without_forecasts()), "{strategy}");
    }
}

/// The sites are large enough that a plan keeps its started jobs in a heap, and some of the jobs
/// outlast their estimates.
#[test]
fn plans_under_fcfs_hold_as_a_large_site_fills() {
    let job = |n: i64| Job {
        submit: Time::from_millis(n * 70),
        width: if n % 211 == 210 { 40 } else { 1 + (n % 7 / 6) as u32 },
        run: Time::from_secs(1 + n * 37 % 200),
        estimate: Time::from_secs(if n % 50 == 0 { 0 } else { 20 + n * 53 % 400 }),
    };
    let jobs: Arc<Vec<Job>> = Arc::new((0..2_000).map(job).collect());
    for strategy in ["Min_CT+FCFS-EASY", "Min_TA+FCFS-EASY"] {
        let setup = Setup::new(&[350, 400], strategy.parse().unwrap());
        let start = || Simulation::new(Arc::clone(&jobs), &setup);
        assert!(scores(start()) == scores(start().without_forecasts()), "{strategy}");
    }
}
