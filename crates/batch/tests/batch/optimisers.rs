//! Tests the two optimisers, their fast evaluation and the lower bound.

use gridloom_base::Time;
use gridloom_base::random::{Stream, stream};
use gridloom_batch::allocate::{
    Beliefs, Candidate, Evaluate, Fitness, GeneticAlgorithm, Optimiser, Problem, Search, SiteEasy,
};
use gridloom_jobs::Job;
use gridloom_schema::Overrun;
use gridloom_schema::scenario::{Genetic, Weights};
use gridloom_testkit::batch::{PlainEasy, arbitrary, is_allocation, jobs};
use gridloom_testkit::seeded;
use proptest::{prop_assert, prop_assert_eq, proptest};

/// The fronts of the search and of the genetic algorithm, in that order.
fn fronts(problem: &Problem, beliefs: Beliefs, evaluations: usize) -> [Vec<Candidate>; 2] {
    let settings = Genetic { population: 10, ..Genetic::CALIB_GA };
    let genetic =
        GeneticAlgorithm::new(problem.clone().into(), beliefs, settings, 1, SiteEasy::default());
    let optimisers: [Box<dyn Optimiser>; 2] =
        [Box::new(Search::new(problem, beliefs, 1)), Box::new(genetic)];
    optimisers.map(|mut optimiser| {
        for _ in 0..evaluations {
            optimiser.step();
        }
        optimiser.front().points().to_vec()
    })
}

/// A problem whose jobs are `(submit, width, run time, estimate)`, in seconds.
fn problem(rows: &[(i64, u32, i64, i64)], sizes: &[u32]) -> Problem {
    Problem {
        jobs: jobs(rows),
        sizes: sizes.into(),
        speeds: Vec::new(),
        overrun: Overrun::Run,
        weights: Weights::PAPER,
    }
}

#[test]
fn the_bound_counts_wide_jobs_against_large_sites_only() {
    // The whole grid could do the 130 processor-seconds in 13 s, but only one site takes the wide jobs.
    let wide = problem(&[(0, 6, 10, 10), (0, 6, 10, 10), (0, 1, 10, 10)], &[2, 8]);
    assert_eq!(wide.lower_bound().makespan, 15.0);
}

#[test]
fn the_search_finds_an_optimum_that_greedy_placing_misses() {
    let lengths = [3, 3, 2, 2, 2].map(|run| (0, 1, run, run));
    let [found, _] = fronts(&problem(&lengths, &[1, 1]), Beliefs::Actual, 500);
    assert_eq!(found[0].fitness, Fitness { makespan: 6.0, turnaround: 4.2 });
}

#[test]
fn the_genetic_algorithm_stops_after_ten_generations_without_gain() {
    let alone = problem(&[(0, 1, 5, 5)], &[1]).into();
    let mut algorithm =
        GeneticAlgorithm::new(alone, Beliefs::Actual, Genetic::CALIB_GA, 0, SiteEasy::default());
    let mut evaluations = 0;
    while !algorithm.has_stalled() {
        algorithm.step();
        evaluations += 1;
    }
    // The best of each generation lives on, and is not evaluated again.
    assert_eq!(evaluations, 100 + 10 * 99);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn fast_fitness_equals_the_twin(problem in arbitrary::problem(150), seed: u64) {
        let allocation = problem.random_allocation(&mut stream(seed, Stream::Genetic));
        let tasks = Beliefs::Actual.literal(&problem);
        let fast = SiteEasy::default().evaluate(&tasks, &problem, &allocation);
        prop_assert_eq!(fast, PlainEasy.evaluate(&tasks, &problem, &allocation));
    }

    #[test]
    fn fronts_are_true_and_undominated(problem in arbitrary::problem(20)) {
        let tasks = Beliefs::Actual.literal(&problem);
        let bound = problem.lower_bound();
        for front in fronts(&problem, Beliefs::Actual, 100) {
            for Candidate { allocation, fitness } in &front {
                prop_assert!(is_allocation(&problem, allocation));
                let plain = PlainEasy.evaluate(&tasks, &problem, allocation);
                prop_assert_eq!(plain.makespan, fitness.makespan);
                prop_assert!((plain.turnaround - fitness.turnaround).abs() < 1e-9);
                prop_assert!(plain.makespan >= bound.makespan - 1e-9);
                prop_assert!(plain.turnaround >= bound.turnaround - 1e-9);
            }
            prop_assert!(front.is_sorted_by(|a, b| a.fitness.makespan < b.fitness.makespan));
            prop_assert!(front.is_sorted_by(|a, b| a.fitness.turnaround > b.fitness.turnaround));
        }
    }

    #[test]
    fn knowing_estimates_it_cannot_see_run_times(problem in arbitrary::problem(12)) {
        let jobs = problem.jobs.iter().map(|&job| Job { run: Time::from_secs(1), ..job }).collect();
        let other = Problem { jobs, ..problem.clone() };
        prop_assert_eq!(fronts(&problem, Beliefs::UserEstimates, 30), fronts(&other, Beliefs::UserEstimates, 30));
    }
}
