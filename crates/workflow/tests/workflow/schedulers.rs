use gridloom_base::random::{Stream, stream};
use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_testkit::batch::arbitrary::named;
use gridloom_testkit::seeded;
use gridloom_testkit::workflow::{arbitrary, validate};
use gridloom_workflow::replicate::{Position, exact};
use gridloom_workflow::{Problem, Task, Trials, formula};
use proptest::collection::vec;
use proptest::{prop_assert, prop_assert_eq, proptest};

use crate::{problem, schedule};

#[test]
fn heft_and_cpop_give_the_makespans_of_topcuoglus_example() {
    let costs = [
        [14, 16, 9],
        [13, 19, 18],
        [11, 13, 19],
        [13, 8, 17],
        [12, 13, 10],
        [13, 16, 9],
        [7, 15, 11],
        [5, 11, 14],
        [18, 12, 20],
        [21, 7, 16],
    ];
    let edges = [
        (1, 2, 18),
        (1, 3, 12),
        (1, 4, 9),
        (1, 5, 11),
        (1, 6, 14),
        (2, 8, 19),
        (2, 9, 16),
        (3, 7, 23),
        (4, 8, 27),
        (4, 9, 23),
        (5, 9, 13),
        (6, 8, 15),
        (7, 10, 17),
        (8, 10, 11),
        (9, 10, 13),
    ];
    let tasks = costs
        .iter()
        .map(|costs| Task { costs: costs.map(f64::from).into(), ..Task::new("", 0.0) })
        .collect();
    let edges = edges.map(|(from, to, data)| (from - 1, to - 1, f64::from(data)));
    let problem = Problem { contention: false, ..problem(tasks, &edges, &[0.0; 3], 0.0) };
    let makespans = [WorkflowStrategy::Heft, WorkflowStrategy::Cpop]
        .map(|strategy| schedule(&problem, strategy, 0.5).0.makespan(&problem));
    assert_eq!(makespans, [80.0, 86.0]);
}

#[test]
fn messages_on_one_channel_take_turns() {
    // Both entries can run only on node 0, and the exit only on node 1.
    let task = |costs: [f64; 2]| Task { costs: costs.into(), ..Task::new("", 0.0) };
    let shared = problem(
        vec![task([1.0, 99.0]), task([1.0, 99.0]), task([99.0, 1.0])],
        &[(0, 2, 5.0), (1, 2, 5.0)],
        &[0.0; 2],
        0.0,
    );
    let makespan =
        |problem: &Problem| schedule(problem, WorkflowStrategy::Heft, 0.5).0.makespan(problem);
    assert_eq!(makespan(&shared), 1.0 + 5.0 + 5.0 + 1.0);
    assert_eq!(makespan(&Problem { contention: false, ..shared }), 2.0 + 5.0 + 1.0);
}

#[test]
fn a_lone_task_gets_the_replicas_that_its_target_needs() {
    // Each replica succeeds half of the time, so k of them give 1 − 2^−k.
    let problem = problem(vec![Task::new("a", 1.0)], &[], &[std::f64::consts::LN_2; 4], 0.0);
    for strategy in [
        WorkflowStrategy::Rr,
        WorkflowStrategy::Ramd,
        WorkflowStrategy::Exact,
        WorkflowStrategy::Assured,
    ] {
        let outcomes = [0.4, 0.8, 0.99].map(|target| {
            let (schedule, reached) = schedule(&problem, strategy, target);
            (schedule.replicas.len(), reached)
        });
        assert_eq!(outcomes, [(1, true), (3, true), (4, false)], "{strategy}");
    }
}

/// The finish and the chance of failing, for every choice of at most one position on each node.
fn every_choice(nodes: &[Vec<Position>]) -> Vec<(f64, f64)> {
    nodes.iter().fold(vec![(0.0, 1.0)], |choices, positions| {
        let with = |at: &Position| {
            choices
                .iter()
                .map(|&(finish, fails): &(f64, f64)| {
                    (finish.max(at.finish), fails * (1.0 - libm::exp(at.chance)))
                })
                .collect::<Vec<_>>()
        };
        positions.iter().flat_map(with).chain(choices.iter().copied()).collect()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn exact_equals_brute_force(steps in vec(vec((1..6_u32, 0.01..0.3_f64), 1..4), 1..5), target in 0.1..0.99_f64) {
        let climb = |steps: &Vec<(u32, f64)>| steps.iter().scan((0.0, 0.0), |(finish, chance), &(later, surer)| {
            (*finish, *chance) = (*finish + f64::from(later), *chance + surer);
            Some(Position { start: 0.0, finish: *finish, chance: libm::log(*chance) })
        }).collect();
        let nodes: Vec<Vec<Position>> = steps.iter().map(climb).collect();
        let picks = exact(&nodes, libm::log(target), nodes.len());
        let fails: f64 = picks.iter().map(|pick| 1.0 - libm::exp(pick.at.chance)).product();
        let best = every_choice(&nodes).into_iter().filter(|&(_, fails)| 1.0 - fails >= target).map(|(finish, _)| finish).reduce(f64::min);
        prop_assert_eq!(picks.iter().map(|pick| pick.at.finish).reduce(f64::max).filter(|_| 1.0 - fails >= target), best);
    }

    #[test]
    fn every_schedule_is_valid_and_keeps_its_promise(problem in arbitrary::problem(), strategy in named::<WorkflowStrategy>(), target in 0.05..0.95_f64) {
        let (schedule, reached) = schedule(&problem, strategy, target);
        prop_assert_eq!(validate(&problem, &schedule), Ok(()));
        let reliability = match strategy {
            WorkflowStrategy::Assured => Trials::new(&problem, &schedule, &mut stream(0, Stream::Trials)).run(&schedule, 20_000).interval().1,
            _ => libm::exp(formula(&problem, &schedule)) + 1e-9,
        };
        prop_assert!(!(strategy.has_target() && reached) || reliability >= target);
    }
}
