//! Tests the genetic algorithm's crossovers and mutations against the paper's figure and cases worked by hand.

use gridloom_base::random::{Stream, stream};
use gridloom_base::{JobId, Time};
use gridloom_batch::allocate::{Allocation, Beliefs, Pattern, Task, cross, draw_columns, mutate};
use gridloom_schema::scenario::{Crossover, Mutation};
use gridloom_testkit::batch::{arbitrary, is_allocation};
use gridloom_testkit::seeded;
use proptest::{prop_assert, proptest};

/// Reads an allocation from job numbers, with `|` between the queues.
fn queues(text: &str) -> Allocation {
    let queue =
        |jobs: &str| jobs.split_whitespace().map(|job| JobId::new(job.parse().unwrap())).collect();
    text.split('|').map(queue).collect()
}

/// Crosses two allocations, in which the higher a job's number is, the narrower the job.
fn child(kind: Crossover, first: &str, second: &str, pattern: &Pattern) -> Allocation {
    let tasks: Vec<Task> = (0..50)
        .map(|job| Task { width: 50 - job, estimate: Time::TICK, run: Time::TICK })
        .collect();
    let (child, _) = cross(kind, [&queues(first), &queues(second)], pattern, &tasks);
    child
}

fn mask(bits: &str) -> Pattern {
    Pattern { mask: bits.chars().map(|bit| bit == '1').collect(), ..Pattern::default() }
}

/// The figure omits job 7 from parent 1 and job 30 from the child, and prints `7 31 3` for `7 3 31`.
#[test]
fn obxm_gives_figure_1_of_yaurima_et_al() {
    let first = "21 18 | 32 27 25 | 24 6 20 | 45 12 44 46 | 48 13 22 47 | 38 16 37 40 14 | 26 2 11 49 39 \
        | 43 15 3 36 8 | 9 31 42 35 41 23 | 34 29 10 28 33 0 | 17 4 1 30 19 5";
    let second = "22 47 48 | 23 24 20 18 | 44 32 21 49 | 46 38 25 27 | 17 8 6 45 40 | 13 16 5 34 | 12 15 35 1 \
        | 0 26 9 2 10 | 7 43 14 3 31 | 11 37 41 36 29 19 30 | 28 42 33 39 4";
    let expected = "21 22 47 | 32 20 18 | 24 44 49 | 45 46 25 27 | 48 6 40 | 38 14 13 16 | 26 39 12 15 35 1 \
        | 43 8 2 10 | 9 41 23 7 3 31 | 34 33 0 11 37 36 29 30 | 17 19 5 28 42 4";
    assert_eq!(child(Crossover::Obxm, first, second, &mask("10001101")), queues(expected));
}

#[test]
fn the_other_crossovers_match_hand_work() {
    let segment = Pattern { segment: 1..3, ..Pattern::default() };
    for (kind, pattern, expected) in [
        (Crossover::Osxm, &segment, "0 5 6 3 | 4 1 2 7"),
        (Crossover::Osxms, &segment, "0 6 5 3 | 4 2 1 7"),
        (Crossover::Tpm, &segment, "0 5 6 3 | 4 1 2 7"),
        (Crossover::Tpm, &Pattern { segment: 0..2, ..Pattern::default() }, "5 0 2 3 | 1 4 6 7"),
        (Crossover::Obxms, &mask("1010"), "2 0 7 5 | 6 4 3 1"),
        (Crossover::Ppxm, &mask("0110"), "7 0 1 2 | 3 4 5 6"),
    ] {
        let found = child(kind, "0 1 2 3 | 4 5 6 7", "7 5 6 0 | 3 1 2 4", pattern);
        assert_eq!(found, queues(expected), "{kind}");
    }
}

#[test]
fn mutations_move_columns_and_leave_short_queues_alone() {
    for (kind, columns, expected) in [
        (Mutation::Insert, (0, 2), "2 0 1 3 | 4 5"),
        (Mutation::Swap, (0, 2), "2 1 0 3 | 4 5"),
        (Mutation::Switch, (0, 1), "1 0 2 3 | 5 4"),
    ] {
        let mut allocation = queues("0 1 2 3 | 4 5");
        mutate(kind, &mut allocation, columns);
        assert_eq!(allocation, queues(expected), "{kind}");
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn operators_keep_each_job_once_at_a_site_wide_enough(
        problem in arbitrary::problem(30),
        crossover in arbitrary::named(),
        mutation in arbitrary::named(),
        seed: u64,
    ) {
        let random = &mut stream(seed, Stream::Genetic);
        let parents = [&problem.random_allocation(random), &problem.random_allocation(random)];
        let pattern = Pattern::draw(crossover, parents, random);
        let (mut child, _) = cross(crossover, parents, &pattern, &Beliefs::Actual.literal(&problem));
        prop_assert!(is_allocation(&problem, &child));
        let columns = draw_columns(mutation, &child, random);
        mutate(mutation, &mut child, columns);
        prop_assert!(is_allocation(&problem, &child));
    }
}
