//! Sites that fail, against the twin, a hand calculation and closed forms.

use gridloom_base::Time;
use gridloom_batch::{DownTimes, Setup, Simulation, Status, simulate};
use gridloom_schedule::Ending;
use gridloom_schedule::metrics::measure;
use gridloom_schema::scenario::{Outages, Restart};
use gridloom_schema::{Metric, Span, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::{prop_assert, prop_assert_eq, proptest};

fn failing(sizes: &[u32], outages: Outages) -> Setup {
    Setup { outages, ..Setup::new(sizes, Strategy::EASY) }
}

fn span(seconds: f64) -> Span {
    Span::from_secs(seconds)
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn the_engine_equals_its_twin_and_runs_nothing_on_a_site_that_is_down(
        jobs in arbitrary::jobs(18),
        setup in arbitrary::failing_setup(),
    ) {
        let mut simulation = Simulation::new(jobs.clone().into(), &setup);
        while simulation.advance(1, &mut ()).unwrap() != Status::Ended {}
        let schedule = simulation.into_schedule();
        prop_assert_eq!(plain::validate(&jobs, &setup, &schedule), Ok(()));
        prop_assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn failures_that_never_come_change_nothing(jobs in arbitrary::jobs(24), setup in arbitrary::setup()) {
        let windows = vec!["0:1y:2y".parse().unwrap()];
        let outages = Outages { windows, restart: Restart::Broker, ..Outages::default() };
        let without = simulate(jobs.clone(), &setup);
        prop_assert_eq!(without.attempts, simulate(jobs, &Setup { outages, ..setup }).attempts);
    }

    #[test]
    fn all_strategies_meet_the_same_failures(
        jobs in arbitrary::jobs(24),
        setup in arbitrary::failing_setup(),
        other_setup in arbitrary::setup(),
    ) {
        let one = simulate(jobs.clone(), &setup);
        let other = simulate(jobs, &Setup { strategy: other_setup.strategy, policies: other_setup.policies, ..setup });
        prop_assert!(one.outages().starts_with(other.outages()) || other.outages().starts_with(one.outages()));
    }
}

#[test]
fn a_restart_keeps_what_was_checkpointed() {
    // 100 s of work takes three checkpoints, so 106 s. By 70 s two cycles of 32 s are saved, and 42 s are left.
    let outages = Outages {
        windows: vec!["0:70:80".parse().unwrap()],
        checkpoint_interval: Some(span(30.0)),
        checkpoint_cost: span(2.0),
        ..Outages::default()
    };
    let jobs = plain::jobs(&[(0, 2, 100, 100)]);
    let schedule = simulate(jobs.clone(), &failing(&[2], outages));
    let stays: Vec<_> = schedule
        .attempts
        .iter()
        .map(|attempt| (attempt.start.secs(), attempt.finish.secs(), attempt.ending))
        .collect();
    assert_eq!(stays, [(0.0, 70.0, Ending::Interrupted), (80.0, 122.0, Ending::Completed)]);
    let metrics = measure(&schedule).grid;
    let figures = [Metric::MeanWait, Metric::Restarts, Metric::LostWork, Metric::Goodput]
        .map(|metric| metrics[&metric].unwrap());
    assert_eq!(figures, [10.0, 1.0, 12.0, 106.0 / 112.0]);
}

#[test]
fn one_jobs_mean_completion_matches_the_closed_form() {
    // With no checkpoints it is (MTBF + MTTR)(e^(w / MTBF) - 1).
    let work = 1_000;
    let mtbf = 800.0;
    let mttr = 150.0;
    let runs = 20_000;
    let setup =
        failing(&[1], Outages { mtbf: Some(span(mtbf)), mttr: span(mttr), ..Outages::default() });
    let finish = |seed: u32| {
        let seeded_setup = Setup { seed: seed.into(), ..setup.clone() };
        let schedule = simulate(plain::jobs(&[(0, 1, work, work)]), &seeded_setup);
        schedule.attempts.last().unwrap().finish.secs()
    };
    let mean = (0..runs).map(finish).sum::<f64>() / f64::from(runs);
    let expected = (mtbf + mttr) * libm::expm1(work as f64 / mtbf);
    assert!((mean / expected - 1.0).abs() < 0.015, "{mean} against {expected}");
}

#[test]
fn weibull_failures_keep_their_mean_and_take_their_shape() {
    let outages = Outages { mtbf: Some(span(1_000.0)), shape: 0.5, ..Outages::default() };
    let down: Vec<_> = DownTimes::new(&outages, 0, 0, Time::ZERO).take(100_001).collect();
    let up = || down.array_windows().map(|&[(_, repair), (failure, _)]| (failure - repair).secs());
    assert!((up().sum::<f64>() / 1e5 - 1_000.0).abs() < 25.0);
    // The scale is the mean over Γ(3), and 1 - 1/e of all draws lie below it.
    assert!((up().filter(|&time| time < 500.0).count() as f64 / 1e5 - 0.632).abs() < 0.01);
}
