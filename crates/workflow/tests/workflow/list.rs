//! Tests the list heuristics against their papers' examples, hand calculations and a twin.

use gridloom_schema::scenario::WorkflowStrategy::{
    self, Cpop, Dls, Etf, Heft, MaxMin, Mct, MinMin, Peft,
};
use gridloom_testkit::seeded;
use gridloom_testkit::workflow::{Stay, arbitrary, greedy};
use gridloom_workflow::{Problem, Task};
use proptest::sample::select;
use proptest::{prop_assert_eq, proptest};

use crate::{problem, schedule};

/// Each row of `costs` is a task's time on each node. Edges number the tasks from 1, as the papers do.
fn from_paper<const N: usize>(costs: &[[u32; N]], edges: &[(usize, usize, u32)]) -> Problem {
    let task = |costs: &[u32; N]| Task { costs: costs.map(f64::from).into(), ..Task::new("", 0.0) };
    let edges: Vec<_> =
        edges.iter().map(|&(from, to, data)| (from - 1, to - 1, f64::from(data))).collect();
    let tasks = costs.iter().map(task).collect();
    Problem { contention: false, ..problem(tasks, &edges, &[0.0; N], 0.0) }
}

fn makespan(problem: &Problem, strategy: WorkflowStrategy) -> f64 {
    let (schedule, _) = schedule(problem, strategy, 0.5);
    schedule.makespan(problem)
}

/// Each task's stay, in the order in which the tasks are listed.
fn stays(problem: &Problem, strategy: WorkflowStrategy) -> Vec<Stay> {
    let (mut schedule, _) = schedule(problem, strategy, 0.5);
    schedule.replicas.sort_by_key(|replica| replica.task);
    let replicas = schedule.replicas.iter();
    replicas.map(|one| Stay { node: one.node, start: one.start, finish: one.finish }).collect()
}

fn topcuoglus_example() -> Problem {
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
    from_paper(&costs, &edges)
}

#[test]
fn heft_and_cpop_give_the_makespans_of_topcuoglus_example() {
    let problem = topcuoglus_example();
    assert_eq!([Heft, Cpop].map(|strategy| makespan(&problem, strategy)), [80.0, 86.0]);
    // The chain 1, 2, 9, 10 takes 9 + 13 + 12 + 7 at best, and the first node runs all tasks in 127.
    assert_eq!((problem.least_critical_path(), problem.sequential_time()), (41.0, 127.0));
}

#[test]
fn contention_puts_heft_behind_cpop_on_that_example() {
    let problem = Problem { contention: true, ..topcuoglus_example() };
    assert!(makespan(&problem, Heft) > makespan(&problem, Cpop));
}

#[test]
fn cpop_keeps_a_critical_task_on_its_node_though_an_edge_skips_it() {
    // The critical path is 1, 3, 2, which the first node runs in 6 s. Left free, task 3 would take the second.
    let problem = from_paper(&[[1, 9], [1, 9], [4, 2]], &[(1, 2, 0), (1, 3, 0), (3, 2, 0)]);
    assert_eq!([Cpop, Heft].map(|strategy| makespan(&problem, strategy)), [6.0, 4.0]);
}

#[test]
fn peft_gives_the_schedule_of_its_papers_example() {
    let costs = [
        [22, 21, 36],
        [22, 18, 18],
        [32, 27, 43],
        [7, 10, 4],
        [29, 27, 35],
        [26, 17, 24],
        [14, 25, 30],
        [29, 23, 36],
        [15, 21, 8],
        [13, 16, 33],
    ];
    let edges = [
        (1, 2, 17),
        (1, 3, 31),
        (1, 4, 29),
        (1, 5, 13),
        (1, 6, 7),
        (2, 8, 3),
        (2, 9, 30),
        (3, 7, 16),
        (4, 8, 11),
        (4, 9, 7),
        (5, 9, 57),
        (6, 8, 5),
        (7, 10, 9),
        (8, 10, 42),
        (9, 10, 7),
    ];
    let problem = from_paper(&costs, &edges);
    let places: Vec<_> =
        stays(&problem, Peft).iter().map(|stay| (stay.node, stay.start as u32)).collect();
    assert_eq!(
        places,
        [(0, 0), (0, 29), (0, 51), (0, 22), (2, 35), (1, 29), (0, 83), (1, 54), (2, 81), (1, 106)]
    );
    assert_eq!([Peft, Heft].map(|strategy| makespan(&problem, strategy)), [122.0, 133.0]);
}

#[test]
fn each_heuristic_takes_independent_tasks_in_its_own_order() {
    let problem = from_paper(&[[2, 2], [1, 1], [4, 4]], &[]);
    let starts =
        |strategy| stays(&problem, strategy).iter().map(|stay| stay.start).collect::<Vec<_>>();
    assert_eq!(starts(Mct), [0.0, 0.0, 1.0]);
    assert_eq!(starts(MinMin), [0.0, 0.0, 1.0]);
    assert_eq!(starts(MaxMin), [0.0, 2.0, 0.0]);
}

#[test]
fn etf_takes_the_earliest_start_where_dls_takes_the_earliest_finish() {
    let problem = from_paper(&[[3, 10], [2, 9]], &[]);
    assert_eq!([Etf, Dls].map(|strategy| makespan(&problem, strategy)), [9.0, 5.0]);
}

#[test]
fn the_cores_of_a_node_run_side_by_side_and_send_nothing() {
    // One task feeds three of 4 s, on two cores. Sending would take 100 s.
    let costs = [[1, 1], [4, 4], [4, 4], [4, 4]];
    let mut problem = from_paper(&costs, &[(1, 2, 100), (1, 3, 100), (1, 4, 100)]);
    assert_eq!(makespan(&problem, Heft), 13.0);
    problem.platform.nodes[0].cores = 2;
    for strategy in [Heft, Cpop, Peft, Dls, Etf, MinMin, MaxMin, Mct] {
        assert_eq!(makespan(&problem, strategy), 9.0, "{strategy}");
    }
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
    assert_eq!(makespan(&shared, Heft), 1.0 + 5.0 + 5.0 + 1.0);
    assert_eq!(makespan(&Problem { contention: false, ..shared }, Heft), 2.0 + 5.0 + 1.0);
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn the_greedy_heuristics_equal_their_twin(
        problem in arbitrary::problem(),
        strategy in select(vec![MinMin, MaxMin, Etf, Dls]),
    ) {
        let problem = Problem { contention: false, ..problem };
        prop_assert_eq!(stays(&problem, strategy), greedy(&problem, strategy));
    }
}
