//! Sites of different speeds, against hand calculations and the laws that speeds must keep.

use gridloom_base::{Speed, Time};
use gridloom_batch::{Setup, simulate};
use gridloom_jobs::Job;
use gridloom_schedule::{Attempt, Schedule, metrics};
use gridloom_schema::scenario::Restart;
use gridloom_schema::{Broker, LocalPolicy, Metric, Named, Span, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::sample::select;
use proptest::{prop_assert, prop_assert_eq, proptest};

fn speeds(factors: &[f64]) -> Vec<Speed> {
    factors.iter().map(|&factor| Speed::new(factor).unwrap()).collect()
}

fn setup(sizes: &[u32], factors: &[f64], strategy: &str) -> Setup {
    Setup { speeds: speeds(factors), ..Setup::new(sizes, strategy.parse().unwrap()) }
}

fn stays(schedule: &Schedule) -> Vec<(usize, f64, f64)> {
    let stay =
        |attempt: &Attempt| (attempt.site.index(), attempt.start.secs(), attempt.finish.secs());
    schedule.attempts.iter().map(stay).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn speeds_of_one_change_nothing(jobs in arbitrary::jobs(24), setup in arbitrary::failing_setup()) {
        let without = Setup { speeds: Vec::new(), ..setup.clone() };
        let with_ones = Setup { speeds: vec![Speed::ONE; setup.sizes.len()], ..setup };
        prop_assert_eq!(simulate(jobs.clone(), &with_ones).attempts, simulate(jobs, &without).attempts);
    }

    /// The other policies have a constant in their order, such as a least estimate of 1 s.
    #[test]
    fn doubling_all_speeds_offline_halves_the_schedule(
        mut jobs in arbitrary::jobs(30),
        broker in arbitrary::named::<Broker>(),
        local in select(vec![LocalPolicy::Fcfs, LocalPolicy::Easy, LocalPolicy::Sjbf, LocalPolicy::Saf]),
    ) {
        for job in &mut jobs {
            job.submit = Time::ZERO;
        }
        let plain = Setup::new(&[9, 4, 6], Strategy::new(broker, None, local));
        let run = |factors| stays(&simulate(jobs.clone(), &Setup { speeds: speeds(factors), ..plain.clone() }));
        let halved: Vec<_> = run(&[1.0, 0.5, 2.0]).iter().map(|stay| (stay.0, stay.1 / 2.0, stay.2 / 2.0)).collect();
        prop_assert_eq!(run(&[2.0, 1.0, 4.0]), halved);
    }

    #[test]
    fn no_schedule_beats_the_bound_of_its_competitive_ratio(jobs in arbitrary::jobs(24), setup in arbitrary::setup()) {
        let ratio = metrics::measure(&simulate(jobs, &setup)).grid[&Metric::CompetitiveRatio];
        prop_assert!(ratio.is_none_or(|ratio| ratio >= 1.0 - 1e-12));
    }
}

#[test]
fn the_brokers_that_weigh_a_load_give_a_site_of_thrice_the_speed_thrice_the_jobs() {
    let jobs = plain::jobs(&[(0, 1, 300, 300); 400]);
    let blind = [Broker::Random, Broker::MinU, Broker::MinSwct, Broker::MinSwwt];
    for broker in Broker::ALL.iter().filter(|broker| !blind.contains(broker)) {
        let schedule =
            simulate(jobs.clone(), &setup(&[1, 1], &[1.0, 3.0], &format!("{broker}-FCFS")));
        let at_fast_site =
            schedule.attempts.iter().filter(|attempt| attempt.site.index() == 1).count();
        assert!((299..=301).contains(&at_fast_site), "{broker}: {at_fast_site}");
    }
}

#[test]
fn the_competitive_ratio_counts_a_job_at_the_fastest_site_that_it_fits() {
    // Min_ST sees two idle sites, and takes the first. The job takes 60 s there, and would take 20 s at the other.
    let schedule =
        simulate(plain::jobs(&[(0, 1, 60, 60)]), &setup(&[1, 1], &[1.0, 3.0], "Min_ST-FCFS"));
    assert_eq!(metrics::measure(&schedule).grid[&Metric::CompetitiveRatio], Some(3.0));
}

#[test]
fn a_checkpoint_carries_its_work_to_a_site_of_another_speed() {
    // In 25 s at a speed of 2, two checkpoints save 40 s of the job's 100. The rest takes 120 s at a speed of 0.5.
    let mut setup = setup(&[1, 1], &[2.0, 0.5], "FCFS");
    setup.outages.windows = vec!["0:25:1000".parse().unwrap()];
    setup.outages.checkpoint_interval = Some(Span::from_secs(10.0));
    setup.outages.restart = Restart::Broker;
    let job = Job {
        submit: Time::ZERO,
        width: 1,
        run: Time::from_secs(100),
        estimate: Time::from_secs(100),
    };
    assert_eq!(stays(&simulate(vec![job], &setup)), [(0, 0.0, 25.0), (1, 25.0, 145.0)]);
}
