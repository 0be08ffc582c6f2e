//! Tests the formula, the trials and the replay against hand calculations and plain twins.

use gridloom_base::random::{Stream, stream};
use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_testkit::seeded;
use gridloom_testkit::workflow::{self as plain, arbitrary};
use gridloom_workflow::{
    Delivery, Problem, Replica, Schedule, Tally, Task, Trials, draw_faults, formula, replay,
};
use proptest::proptest;
use proptest::sample::select;

use crate::{problem, schedule};

fn simulated(problem: &Problem, schedule: &Schedule, trials: u32) -> f64 {
    Trials::new(problem, schedule, &mut stream(0, Stream::Trials)).run(schedule, trials).share()
}

/// Two replicas of reliability 0.9 feed a perfect one, which waits for the first `copies`.
fn two_feed_one(link_reliability: f64, copies: usize) -> (Problem, Schedule) {
    let rate = |reliability: f64| libm::log(1.0 / reliability);
    let problem = problem(
        vec![Task::new("a", 1.0), Task::new("b", 1.0)],
        &[(0, 1, 1.0)],
        &[rate(0.9), rate(0.9), 0.0],
        rate(link_reliability),
    );
    let replica = |task, node, start, inputs| Replica {
        task,
        node,
        start,
        finish: start + 1.0,
        busy: 1.0,
        inputs,
    };
    let message = |sender| Delivery {
        edge: 0,
        sender,
        from: sender,
        to: 2,
        start: 1.0,
        finish: 2.0,
        busy: 1.0,
    };
    let replicas =
        vec![replica(0, 0, 0.0, 0..0), replica(0, 1, 0.0, 0..0), replica(1, 2, 2.0, 0..copies)];
    let deliveries = (0..copies).map(message).collect();
    (problem, Schedule { replicas, deliveries })
}

#[test]
fn the_formula_and_the_truth_in_two_cases_worked_by_hand() {
    // The truths are 0.9, and 1 − (1 − 0.9 × 0.9)².
    for (links, copies, by_formula, truth) in [(1.0, 1, 0.99, 0.9), (0.9, 2, 0.9801, 0.9639)] {
        let (problem, schedule) = two_feed_one(links, copies);
        assert_eq!(plain::validate(&problem, &schedule), Ok(()));
        assert!((libm::exp(formula(&problem, &schedule)) - by_formula).abs() < 1e-12);
        assert!((simulated(&problem, &schedule, 1_000_000) - truth).abs() < 0.001);
    }
}

#[test]
fn a_fault_kills_what_has_not_finished_and_what_depends_on_it() {
    let (_, schedule) = two_feed_one(1.0, 2);
    let outcome = |faults: &[&str]| {
        let faults: Vec<_> = faults.iter().map(|fault| fault.parse().unwrap()).collect();
        let survivors = replay(&schedule, &faults);
        (survivors.replicas, survivors.lost_tasks)
    };
    assert_eq!(outcome(&["node:0@0.5"]), (vec![false, true, true], vec![]));
    assert_eq!(outcome(&["node:0@1", "node:1@1.5"]), (vec![true, true, true], vec![]));
    assert_eq!(outcome(&["node:0@0.5", "link:2-1@1.5"]), (vec![false, true, false], vec![1]));
    assert_eq!(outcome(&["node:0@0.5", "channel:2-1@1.5"]), (vec![false, true, true], vec![]));
}

#[test]
fn the_interval_is_wilsons() {
    // The figures for 81 of 263 are from Newcombe, "Two-sided confidence intervals for the single proportion".
    let (low, high) = Tally { successes: 81, trials: 263 }.interval();
    assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
}

#[test]
fn the_validator_finds_broken_schedules() {
    let fault = |edit: fn(&mut Schedule)| {
        let (problem, mut schedule) = two_feed_one(1.0, 2);
        edit(&mut schedule);
        plain::validate(&problem, &schedule).unwrap_err()
    };
    assert!(fault(|schedule| schedule.replicas[2].inputs = 0..0).contains("lacks an input"));
    assert!(fault(|schedule| schedule.deliveries[0].finish = 2.5).contains("too late"));
    assert!(fault(|schedule| schedule.replicas[1].node = 0).contains("twice"));
    assert!(fault(|schedule| schedule.replicas[0].busy = 0.5).contains("busy time"));
}

fn check_against_twins(problem: &Problem, strategy: WorkflowStrategy) {
    const TRIALS: u32 = 4_001;
    let (schedule, _) = schedule(problem, strategy, 0.8);
    let by_formula = libm::exp(formula(problem, &schedule));
    assert!((by_formula - plain::formula(problem, &schedule)).abs() < 1e-9);

    let mut random = stream(1, Stream::Trials);
    let twin_successes =
        (0..TRIALS).filter(|_| plain::trial(problem, &schedule, &mut random)).count();
    let survives_replay = |&trial: &u32| {
        let faults = draw_faults(problem, &schedule, 0, trial);
        replay(&schedule, &faults).lost_tasks.is_empty()
    };
    let replay_successes = (0..TRIALS).filter(survives_replay).count();

    let truth = simulated(problem, &schedule, 100_001);
    let standard_error = (truth * (1.0 - truth) / f64::from(TRIALS)).sqrt();
    for successes in [twin_successes, replay_successes] {
        let share = successes as f64 / f64::from(TRIALS);
        assert!((share - truth).abs() <= 4.0 * standard_error + 0.001, "{share} against {truth}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn both_figures_equal_their_twins(
        problem in arbitrary::problem(),
        strategy in select(&[WorkflowStrategy::Ftsa, WorkflowStrategy::Exact, WorkflowStrategy::Heft][..]),
    ) {
        check_against_twins(&problem, strategy);
    }
}
