//! Tests the market's strategies against their limits, brute force and cases worked by hand.

use gridloom_market::utility::Utility;
use gridloom_market::{Plan, Problem, bound, generate, plan};
use gridloom_schema::Named;
use gridloom_schema::scenario::{MarketStrategy, Resource, Task, TaskModel};
use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::prelude::Strategy as Arbitrary;
use proptest::{option, prop_assert, prop_assert_eq, proptest};

/// A problem with no data to move. Each resource is `(PEs, MIPS, price)`.
fn problem(lengths: &[f64], resources: &[(u32, f64, f64)], deadline: f64, budget: f64) -> Problem {
    Problem {
        tasks: lengths.iter().map(|&length| Task { length, data: 0.0 }).collect(),
        resources: resources
            .iter()
            .map(|&(pes, mips, price)| Resource {
                name: String::new(),
                pes,
                mips,
                price,
                bandwidth: None,
            })
            .collect(),
        deadline,
        budget,
        count_queue: false,
    }
}

/// Problems up to these sizes. Speeds are powers of two, so that every sum is exact and limits are met exactly.
fn arbitrary(tasks: usize, resources: usize) -> impl Arbitrary<Value = Problem> {
    let task = (1..20_u32, 0..4_u32)
        .prop_map(|(length, data)| Task { length: length.into(), data: data.into() });
    let resource = (1..=2_u32, 0..3_u32, 0..6_u32, option::of(1..=2_u32)).prop_map(
        |(pes, speed, price, bandwidth)| Resource {
            name: String::new(),
            pes,
            mips: (1 << speed).into(),
            price: price.into(),
            bandwidth: bandwidth.map(Into::into),
        },
    );
    let deadline = 1..4 * tasks as u32;
    let budget = 1..15 * tasks as u32;
    (vec(task, 1..=tasks), vec(resource, 1..=resources), deadline, budget, proptest::bool::ANY)
        .prop_map(|(tasks, resources, deadline, budget, count_queue)| Problem {
            tasks: tasks.into(),
            resources,
            deadline: deadline.into(),
            budget: budget.into(),
            count_queue,
        })
}

fn time_on(task: Task, resource: &Resource) -> f64 {
    task.length / resource.mips + resource.bandwidth.map_or(0.0, |bandwidth| task.data / bandwidth)
}

fn cost_on(task: Task, resource: &Resource) -> f64 {
    task.length / resource.mips * resource.price
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    done: usize,
    cost: f64,
    time: f64,
}

/// The outcome of one way to give each task a PE or none. `code` has a digit for each task, in base `pes.len() + 1`.
fn outcome_of(mut code: usize, tasks: &[Task], pes: &[&Resource]) -> Outcome {
    let mut outcome = Outcome::default();
    let mut loads = vec![0.0; pes.len()];
    for &task in tasks {
        let pe = code % (pes.len() + 1);
        code /= pes.len() + 1;
        if let Some(resource) = pes.get(pe) {
            loads[pe] += time_on(task, resource);
            outcome.done += 1;
            outcome.cost += cost_on(task, resource);
            outcome.time = outcome.time.max(loads[pe]);
        }
    }
    outcome
}

/// The best of all ways to give each task a PE or none: most tasks, then least cost, then least time.
fn brute_force(problem: &Problem) -> Outcome {
    let pes: Vec<&Resource> = problem
        .resources
        .iter()
        .flat_map(|resource| std::iter::repeat_n(resource, resource.pes as usize))
        .collect();
    let ways = (pes.len() + 1).pow(problem.tasks.len() as u32);
    (0..ways)
        .map(|code| outcome_of(code, &problem.tasks, &pes))
        .filter(|outcome| outcome.cost <= problem.budget && outcome.time <= problem.deadline)
        .min_by(|a, b| {
            b.done.cmp(&a.done).then(a.cost.total_cmp(&b.cost)).then(a.time.total_cmp(&b.time))
        })
        .unwrap()
}

fn assert_valid(problem: &Problem, plan: &Plan) {
    let mut spent = 0.0;
    for (index, one) in plan.assignments.iter().enumerate() {
        let task = problem.tasks[one.task as usize];
        let resource = &problem.resources[one.resource as usize];
        spent += cost_on(task, resource);
        assert!(one.pe < resource.pes);
        assert!(one.start >= 0.0);
        assert_eq!(one.finish, one.start + time_on(task, resource));
        assert!(one.finish <= problem.deadline);
        for other in &plan.assignments[..index] {
            assert_ne!(one.task, other.task);
            let is_same_pe = one.resource == other.resource && one.pe == other.pe;
            let overlaps = one.start < other.finish && other.start < one.finish;
            assert!(!(is_same_pe && overlaps));
        }
    }
    assert_eq!(spent, plan.cost);
    assert!(spent <= problem.budget);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_strategy_passes_the_deadline_the_budget_the_bound_or_most_done(problem in arbitrary(40, 5)) {
        let most = plan(&problem, MarketStrategy::MostDone).assignments.len();
        prop_assert!(most <= bound(&problem));
        for &strategy in MarketStrategy::ALL {
            let plan = plan(&problem, strategy);
            assert_valid(&problem, &plan);
            prop_assert!(plan.assignments.len() <= most);
        }
    }

    #[test]
    fn most_done_equals_brute_force(problem in arbitrary(6, 2)) {
        let Plan { assignments, cost, time } = plan(&problem, MarketStrategy::MostDone);
        prop_assert_eq!(Outcome { done: assignments.len(), cost, time }, brute_force(&problem));
    }
}

#[test]
fn equations_1_to_4_match_a_hand_worked_case() {
    // 400 MI in all, at a mean of 15 MIPS and of 7.5 MI for a unit of money: T is 80/3 and C is 160/3.
    // The slacks are 40/T = 1.5 and 240/C = 4.5, so the time's weight is 1/4.
    let problem = problem(&[100.0, 300.0], &[(1, 10.0, 1.0), (1, 20.0, 4.0)], 40.0, 240.0);
    let utility = Utility::new(&problem);
    assert!((utility.time_weight - 0.25).abs() < 1e-12);
    // Task 0 takes 10 s for 10 on the first resource, and 5 s for 20 on the second.
    let expected = [
        libm::pow(10.0 / 40.0, 0.25),
        libm::pow(5.0 / 40.0, 0.25) * libm::pow(1.0 - 10.0 / 240.0, 0.75),
    ];
    for (resource, finish) in [(0, 10.0), (1, 5.0)] {
        let found = libm::exp(utility.of(0, resource, finish, 240.0));
        assert!((found - expected[resource]).abs() < 1e-12);
    }
}

#[test]
fn each_rule_places_tasks_as_worked_by_hand() {
    // Resources 0 and 1 cost the same for each MI. Resource 2 is fast, and three times as dear.
    let problem =
        problem(&[10.0; 4], &[(1, 1.0, 1.0), (1, 2.0, 2.0), (1, 10.0, 30.0)], 20.0, 100.0);
    let resources = |strategy| {
        plan(&problem, strategy)
            .assignments
            .iter()
            .map(|booked| booked.resource)
            .collect::<Vec<_>>()
    };
    assert_eq!(resources(MarketStrategy::Cost), [0, 0, 1, 1]);
    assert_eq!(resources(MarketStrategy::CostTime), [1, 0, 1, 1]);
    // The first task's share is 25, and every later one's is 30.
    assert_eq!(resources(MarketStrategy::Time), [1, 2, 2, 2]);
}

#[test]
fn most_done_meets_the_bound_in_nine_tenths_of_the_papers_cells() {
    let mut cells = 0;
    let mut met = 0;
    for seed in 0..10 {
        for deadline in (100..=3_100).step_by(500) {
            for budget in (5_000..=19_000).step_by(2_000) {
                let problem = Problem {
                    tasks: generate(TaskModel::default(), seed).into(),
                    resources: Resource::wwg_like(),
                    deadline: deadline.into(),
                    budget: budget.into(),
                    count_queue: false,
                };
                cells += 1;
                if plan(&problem, MarketStrategy::MostDone).assignments.len() == bound(&problem) {
                    met += 1;
                }
            }
        }
    }
    assert!(10 * met >= 9 * cells, "{met} of {cells}");
}
