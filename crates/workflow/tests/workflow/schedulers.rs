//! Tests the schedulers that make replicas against hand calculations and brute force.

use gridloom_base::random::{Stream, stream};
use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_testkit::batch::arbitrary::named;
use gridloom_testkit::seeded;
use gridloom_testkit::workflow::{arbitrary, validate};
use gridloom_workflow::replicate::{Position, exact};
use gridloom_workflow::{Task, Trials, formula};
use proptest::collection::vec;
use proptest::{prop_assert, prop_assert_eq, proptest};

use crate::{problem, schedule};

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

/// What a set of replicas achieves together.
#[derive(Clone, Copy)]
struct Choice {
    finish: f64,
    /// The plain chance that all of them fail.
    fails: f64,
}

impl Choice {
    const EMPTY: Self = Self { finish: 0.0, fails: 1.0 };

    fn with(self, at: Position) -> Self {
        Self {
            finish: self.finish.max(at.finish),
            fails: self.fails * (1.0 - libm::exp(at.chance)),
        }
    }

    fn finish_if_it_meets(self, target: f64) -> Option<f64> {
        (1.0 - self.fails >= target).then_some(self.finish)
    }
}

/// Every choice of at most one position on each node.
fn every_choice(nodes: &[Vec<Position>]) -> Vec<Choice> {
    let mut choices = vec![Choice::EMPTY];
    for positions in nodes {
        let without_this_node = choices.clone();
        for &at in positions {
            choices.extend(without_this_node.iter().map(|choice| choice.with(at)));
        }
    }
    choices
}

/// One node's positions. Each step says how much later and how much surer a position is than the one before.
fn rising_positions(steps: &[(u32, f64)]) -> Vec<Position> {
    let mut finish = 0.0;
    let mut chance = 0.0;
    let mut positions = Vec::new();
    for &(later, surer) in steps {
        finish += f64::from(later);
        chance += surer;
        positions.push(Position { start: 0.0, finish, chance: libm::log(chance) });
    }
    positions
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn exact_equals_brute_force(steps in vec(vec((1..6_u32, 0.01..0.3_f64), 1..4), 1..5), target in 0.1..0.99_f64) {
        let nodes: Vec<Vec<Position>> = steps.iter().map(|steps| rising_positions(steps)).collect();
        let picks = exact(&nodes, libm::log(target), nodes.len());
        let found = picks.iter().fold(Choice::EMPTY, |choice, pick| choice.with(pick.at));
        let finishes = every_choice(&nodes).into_iter().filter_map(|choice| choice.finish_if_it_meets(target));
        prop_assert_eq!(found.finish_if_it_meets(target), finishes.reduce(f64::min));
    }

    #[test]
    fn every_schedule_is_valid_and_keeps_its_promise(
        problem in arbitrary::problem(),
        strategy in named::<WorkflowStrategy>(),
        target in 0.05..0.95_f64,
    ) {
        let (schedule, reached) = schedule(&problem, strategy, target);
        prop_assert_eq!(validate(&problem, &schedule), Ok(()));
        // `assured` promises the simulated reliability, and the others promise the formula's.
        let reliability = if strategy == WorkflowStrategy::Assured {
            let trials = Trials::new(&problem, &schedule, &mut stream(0, Stream::Trials));
            let (_, high) = trials.run(&schedule, 20_000).interval();
            high
        } else {
            libm::exp(formula(&problem, &schedule)) + 1e-9
        };
        if strategy.has_target() && reached {
            prop_assert!(reliability >= target);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn assured_is_never_slower_for_a_lower_target(problem in arbitrary::problem()) {
        let mut reached_makespans = Vec::new();
        for target in [0.3, 0.7, 0.85, 0.9, 0.97, 0.99] {
            let (schedule, reached) = schedule(&problem, WorkflowStrategy::Assured, target);
            reached_makespans.extend(reached.then(|| schedule.makespan(&problem)));
        }
        prop_assert!(reached_makespans.is_sorted(), "{reached_makespans:?}");
    }
}
