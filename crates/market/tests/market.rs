use gridloom_market::utility::Utility;
use gridloom_market::{Problem, bound, generate, plan};
use gridloom_schema::Named;
use gridloom_schema::scenario::{MarketStrategy, Resource, Task, TaskModel};
use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::prelude::Strategy as Arbitrary;
use proptest::{option, prop_assert, prop_assert_eq, proptest};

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

/// Speeds are powers of two, so that every sum is exact and limits are met exactly.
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
    (
        vec(task, 1..=tasks),
        vec(resource, 1..=resources),
        1..4 * tasks as u32,
        1..15 * tasks as u32,
        proptest::bool::ANY,
    )
        .prop_map(|(tasks, resources, deadline, budget, count_queue)| Problem {
            tasks: tasks.into(),
            resources,
            deadline: deadline.into(),
            budget: budget.into(),
            count_queue,
        })
}

fn time_and_cost(task: Task, resource: &Resource) -> (f64, f64) {
    (
        task.length / resource.mips
            + resource.bandwidth.map_or(0.0, |bandwidth| task.data / bandwidth),
        task.length / resource.mips * resource.price,
    )
}

/// Tasks done, cost and time of the best of all ways to give each task a PE or none.
fn brute_force(problem: &Problem) -> (usize, f64, f64) {
    let pes: Vec<&Resource> = problem
        .resources
        .iter()
        .flat_map(|resource| (0..resource.pes).map(move |_| resource))
        .collect();
    let outcome = |mut code: usize| {
        let (mut loads, mut cost, mut done) = (vec![0.0; pes.len()], 0.0, 0);
        for &task in problem.tasks.iter() {
            let pe = code % (pes.len() + 1);
            code /= pes.len() + 1;
            if let Some(resource) = pes.get(pe) {
                let (time, price) = time_and_cost(task, resource);
                (loads[pe], cost, done) = (loads[pe] + time, cost + price, done + 1);
            }
        }
        (done, cost, loads.into_iter().fold(0.0, f64::max))
    };
    let allowed = (0..(pes.len() + 1).pow(problem.tasks.len() as u32))
        .map(outcome)
        .filter(|&(_, cost, time)| cost <= problem.budget && time <= problem.deadline);
    allowed
        .min_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2)))
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_strategy_passes_the_deadline_the_budget_the_bound_or_most_done(problem in arbitrary(40, 5)) {
        let most = plan(&problem, MarketStrategy::MostDone).assignments.len();
        prop_assert!(most <= bound(&problem));
        for &strategy in MarketStrategy::ALL {
            let (plan, mut spent) = (plan(&problem, strategy), 0.0);
            for (index, one) in plan.assignments.iter().enumerate() {
                let resource = &problem.resources[one.resource as usize];
                let (time, cost) = time_and_cost(problem.tasks[one.task as usize], resource);
                spent += cost;
                prop_assert!(one.start >= 0.0 && one.finish == one.start + time && one.finish <= problem.deadline && one.pe < resource.pes);
                for other in &plan.assignments[..index] {
                    let shares_a_pe = (one.resource, one.pe) == (other.resource, other.pe) && one.start < other.finish && other.start < one.finish;
                    prop_assert!(one.task != other.task && !shares_a_pe);
                }
            }
            prop_assert!(spent == plan.cost && spent <= problem.budget && plan.assignments.len() <= most);
        }
    }

    #[test]
    fn most_done_equals_brute_force(problem in arbitrary(6, 2)) {
        let found = plan(&problem, MarketStrategy::MostDone);
        prop_assert_eq!((found.assignments.len(), found.cost, found.time), brute_force(&problem));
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
        assert!(
            (libm::exp(utility.of(0, resource, finish, 240.0)) - expected[resource]).abs() < 1e-12
        );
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
    let cells = (0..10).flat_map(|seed| {
        (0..56).map(move |cell| (seed, 100 + 500 * (cell / 8), 5_000 + 2_000 * (cell % 8)))
    });
    let meets = |&(seed, deadline, budget): &(u64, i32, i32)| {
        let problem = Problem {
            tasks: generate(TaskModel::default(), seed).into(),
            resources: Resource::wwg_like(),
            deadline: deadline.into(),
            budget: budget.into(),
            count_queue: false,
        };
        plan(&problem, MarketStrategy::MostDone).assignments.len() == bound(&problem)
    };
    assert!(cells.filter(meets).count() >= 504);
}
