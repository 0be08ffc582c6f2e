//! Policies that are made of parts: cases worked by hand, and every combination of parts against the twin.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_batch::{JobAttributes, Setup, simulate, story};
use gridloom_jobs::{Job, Record, Workload};
use gridloom_schedule::story::Happening;
use gridloom_schema::formula::{Columns, JobValue, OrderValue, parse_order};
use gridloom_schema::scenario::{Correct, Formulas, PolicyParts, Predict, Reservations};
use gridloom_schema::{LocalPolicy, Named, Span, Strategy};
use gridloom_testkit::batch::arbitrary_parts::{self, ORDERS, RESERVATIONS, with_parts};
use gridloom_testkit::batch::{self as plain, arbitrary, jobs};
use gridloom_testkit::seeded;
use proptest::sample::select;
use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::TestRunner;
use proptest::{prop_assert, prop_assert_eq, proptest};

/// A job's submit, width, run time and estimate.
type Row = (i64, u32, i64, i64);

fn ordered(order: &str) -> PolicyParts {
    PolicyParts { order: Some(order.into()), ..PolicyParts::default() }
}

fn one_site(size: u32, parts: PolicyParts) -> Setup {
    with_parts(Setup::new(&[size], Strategy::EASY), Some(parts), None)
}

/// `users` has a letter for each job.
fn with_users(setup: Setup, rows: &[Row], users: &str) -> Setup {
    let records = jobs(rows).into_iter().enumerate().map(|(index, job)| {
        let mut record = Record::new("1", job);
        record.labels.user = &users[index..=index];
        record
    });
    Setup { attributes: JobAttributes::of(Arc::new(records.collect::<Workload>())), ..setup }
}

fn starts(rows: &[Row], setup: &Setup) -> Vec<i64> {
    let placed = plain::placements(&simulate(jobs(rows), setup));
    placed.into_iter().flatten().map(|placement| placement.start.whole_secs()).collect()
}

/// What the scheduler comes to believe of the last job, in seconds: on its arrival, and after each correction.
fn beliefs(rows: &[Row], setup: &Setup) -> Vec<i64> {
    let story = story::of_grid(&simulate(jobs(rows), setup), setup);
    let of_the_last = story.events.iter().filter(|event| event.job.index() == rows.len() - 1);
    let beliefs = of_the_last.filter_map(|event| match event.what {
        Happening::Queued { estimate, .. } => Some(estimate),
        Happening::Corrected { prediction, .. } => Some(prediction),
        _ => None,
    });
    beliefs.map(Time::whole_secs).collect()
}

#[test]
fn a_second_reservation_protects_the_second_in_line() {
    let rows = [(0, 3, 10, 10), (1, 2, 10, 10), (2, 4, 10, 10), (3, 1, 30, 30), (4, 1, 5, 5)];
    let with =
        |count| PolicyParts { reservations: Reservations::First(count), ..Default::default() };
    assert_eq!(starts(&rows, &one_site(4, with(0))), [0, 10, 20, 30, 30]);
    assert_eq!(starts(&rows, &one_site(4, with(1))), [0, 10, 33, 3, 10]);
    assert_eq!(starts(&rows, &one_site(4, with(2))), [0, 10, 20, 30, 4]);
}

#[test]
fn a_starving_job_goes_first_at_the_next_pass() {
    let rows = [(0, 1, 10, 10), (1, 1, 50, 50), (2, 1, 10, 10), (3, 1, 10, 10), (4, 1, 10, 10)];
    let shortest_first = ordered("estimate");
    assert_eq!(starts(&rows, &one_site(1, shortest_first.clone())), [0, 40, 10, 20, 30]);
    let starving = PolicyParts { starve_after: Some(Span::from_secs(19.0)), ..shortest_first };
    assert_eq!(starts(&rows, &one_site(1, starving)), [0, 20, 10, 70, 80]);
}

#[test]
fn usage_decays_by_its_half_life() {
    // At 130, a has used 100 s that ended 30 s before, and b the last 30 s. With a half-life of 10 s, those count as
    // 1.8 s and 12.6 s; with one of a week, as almost all that they were.
    let rows = [(0, 1, 100, 100), (1, 1, 30, 30), (110, 1, 5, 5), (111, 1, 5, 5)];
    let with_half_life = |seconds, users| {
        let parts = PolicyParts { half_life: Span::from_secs(seconds), ..ordered("user_usage") };
        starts(&rows, &with_users(one_site(1, parts), &rows, users))
    };
    assert_eq!(with_half_life(604_800.0, "abab"), [0, 100, 135, 130]);
    assert_eq!(with_half_life(10.0, "abba"), [0, 100, 135, 130]);
}

#[test]
fn last_two_is_corrected_until_it_reaches_the_estimate() {
    let rows = [
        (0, 1, 500, 900),
        (0, 1, 610, 900),
        (0, 1, 650, 900),
        (0, 1, 7, 9),
        (700, 1, 2_900, 3_000),
    ];
    let under = |correct, users| {
        let parts = PolicyParts { predict: Predict::LastTwo, correct, ..PolicyParts::default() };
        beliefs(&rows, &with_users(one_site(4, parts), &rows, users))
    };
    assert_eq!(under(Correct::Steps, "aaaba"), [630, 690, 930, 1_530, 2_430, 3_000]);
    assert_eq!(under(Correct::Double, "aaaba"), [630, 1_260, 2_520, 3_000]);
    assert_eq!(under(Correct::Estimate, "aaaba"), [630, 3_000]);
    assert_eq!(under(Correct::Steps, "aaabb"), [3_000]);
}

#[test]
fn a_prediction_backfills_a_job_that_its_estimate_would_hold_back() {
    let rows = [(0, 1, 10, 10), (1, 2, 5, 5), (2, 1, 3, 60)];
    let exact = PolicyParts { predict: Predict::Exact, ..PolicyParts::default() };
    assert_eq!(starts(&rows, &one_site(2, PolicyParts::default())), [0, 10, 15]);
    assert_eq!(starts(&rows, &one_site(2, exact)), [0, 10, 2]);
}

#[test]
fn the_presets_have_the_orders_of_their_papers() {
    let value = |name| match name {
        OrderValue::Job(JobValue::Wait) => 200.0,
        OrderValue::Job(JobValue::Estimate) => 100.0,
        OrderValue::Job(JobValue::Width) => 16.0,
        OrderValue::Job(JobValue::Submit) => 1_000.0,
        other => panic!("no preset reads {other:?}"),
    };
    for (preset, expected) in [
        (LocalPolicy::Saf, 1_600.0),
        (LocalPolicy::Wfp3, -128.0),
        (LocalPolicy::Unicep, -0.5),
        (LocalPolicy::F1, 32.0 + 2_610.0),
        (LocalPolicy::F2, 160.0 + 76_800.0),
        (LocalPolicy::F3, 1_600.0 + 20_580_000.0),
        (LocalPolicy::F4, 400.0 + 1_590_000.0),
    ] {
        let order = preset.parts(&Formulas::default()).order.unwrap();
        let formula = parse_order(&order, Columns::These(&[])).unwrap();
        assert_eq!(formula.evaluate(&mut Vec::new(), value).value, expected, "{preset}");
    }
}

#[test]
fn every_combination_of_parts_equals_its_twin() {
    let mut runner = TestRunner::deterministic();
    let inputs = (arbitrary::jobs(24), arbitrary_parts::attributes());
    let orders: Vec<Option<String>> =
        ORDERS.iter().map(|&order| Some(order.into())).chain([None]).collect();
    let mut combinations =
        vec![PolicyParts { half_life: Span::from_secs(9.0), ..PolicyParts::default() }];
    vary(&mut combinations, &orders, |parts| &mut parts.order);
    vary(&mut combinations, &orders, |parts| &mut parts.backfill_order);
    vary(&mut combinations, &RESERVATIONS, |parts| &mut parts.reservations);
    vary(&mut combinations, &[None, Some(Span::from_secs(8.0))], |parts| &mut parts.starve_after);
    vary(&mut combinations, &arbitrary_parts::predictions(), |parts| &mut parts.predict);
    vary(&mut combinations, Correct::ALL, |parts| &mut parts.correct);
    for parts in combinations {
        let (jobs, attributes) = inputs.new_tree(&mut runner).unwrap().current();
        let setup = Setup { attributes, ..one_site(10, parts) };
        let schedule = simulate(jobs.clone(), &setup);
        assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup), "{setup:?}");
    }
}

/// Replaces each combination by one for each value of a part.
fn vary<T: Clone>(
    combinations: &mut Vec<PolicyParts>,
    values: &[T],
    part: fn(&mut PolicyParts) -> &mut T,
) {
    for mut parts in std::mem::take(combinations) {
        for value in values {
            *part(&mut parts) = value.clone();
            combinations.push(parts.clone());
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_parts_of_a_classic_policy_give_its_schedule(
        jobs in arbitrary::jobs(40),
        setup in arbitrary::failing_setup(),
        policy in select(vec![
            LocalPolicy::Fcfs, LocalPolicy::Lsf, LocalPolicy::Easy, LocalPolicy::Sjf, LocalPolicy::Sjbf,
        ]),
    ) {
        let parts = policy.parts(&Formulas::default());
        let built_in = Setup { strategy: setup.strategy.with_planner(policy).with_local(policy), ..setup };
        let from_parts = with_parts(built_in.clone(), Some(parts.clone()), Some(parts));
        prop_assert_eq!(simulate(jobs.clone(), &from_parts), simulate(jobs, &built_in));
    }

    /// Minutes in place of seconds bring the steps of a correction into play.
    #[test]
    fn long_jobs_equal_the_twin(
        jobs in arbitrary::jobs(24),
        setup in arbitrary::setup(),
        factor in select(vec![60.0, 3_600.0, 50_000.0]),
    ) {
        let stretched = |job: &Job| Job {
            submit: job.submit.scaled(factor),
            run: job.run.scaled(factor),
            estimate: job.estimate.scaled(factor),
            ..*job
        };
        let jobs: Vec<Job> = jobs.iter().map(stretched).collect();
        prop_assert_eq!(plain::placements(&simulate(jobs.clone(), &setup)), plain::simulate(&jobs, &setup));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    /// These queues fill many blocks of an index, also within one width.
    #[test]
    fn deep_queues_in_a_fixed_order_equal_the_twin(
        jobs in arbitrary::jobs(600),
        parts in arbitrary_parts::parts(),
        orders in (select(&ORDERS[..5]), select(&ORDERS[..5])),
        attributes in arbitrary_parts::attributes(),
    ) {
        let of_three_widths = |job: &Job| Job { width: 1 + job.width % 3 * 2, ..*job };
        let jobs: Vec<Job> = jobs.iter().map(of_three_widths).collect();
        let parts = PolicyParts {
            order: Some(orders.0.into()),
            backfill_order: Some(orders.1.into()),
            reservations: Reservations::First(parts.reservations.count().min(3)),
            starve_after: parts.starve_after.map(|after| Span::from_secs(50.0 * after.secs())),
            ..parts
        };
        let setup = Setup { attributes, ..one_site(6, parts) };
        prop_assert!(plain::placements(&simulate(jobs.clone(), &setup)) == plain::simulate(&jobs, &setup));
    }
}

/// Under these a job's rank improves as it waits. Under the last, that holds only for some jobs.
const AGEING_ORDERS: [&str; 5] = [
    "-(wait / max(estimate, 1))^3 * width",
    "-wait / (log2(max(width, 2)) * max(estimate, 1))",
    "estimate * 100 - wait",
    "-floor(wait / 5000) * width",
    "wait * (width - 4)",
];

proptest! {
    #![proptest_config(seeded(60))]

    /// The times are stretched to hours, so that jobs are ranked ahead, reviewed and brought back many times.
    #[test]
    fn deep_queues_in_an_ageing_order_equal_the_twin(
        jobs in arbitrary::jobs(300),
        order in select(&AGEING_ORDERS[..]),
        backfill_order in proptest::option::of(select(&AGEING_ORDERS[..])),
        reservations in 0..3_u32,
        factor in select(vec![1.0, 100.0, 2_000.0]),
    ) {
        let stretched = |job: &Job| Job {
            submit: job.submit.scaled(factor),
            run: job.run.scaled(factor),
            estimate: job.estimate.scaled(factor),
            width: 1 + job.width % 3 * 2,
        };
        let jobs: Vec<Job> = jobs.iter().map(stretched).collect();
        let parts = PolicyParts {
            backfill_order: backfill_order.map(String::from),
            reservations: Reservations::First(reservations),
            ..ordered(order)
        };
        let setup = one_site(6, parts);
        prop_assert!(plain::placements(&simulate(jobs.clone(), &setup)) == plain::simulate(&jobs, &setup));
    }
}
