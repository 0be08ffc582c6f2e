//! Small workloads and grids, rich in ties, overruns, jobs of no length and jobs that fit nowhere.

use gridloom_base::Time;
use gridloom_batch::allocate::Problem;
use gridloom_batch::{Job, Setup};
use gridloom_schema::scenario::Weights;
use gridloom_schema::{Named, Strategy};
use proptest::collection::vec;
use proptest::prelude::Strategy as Arbitrary;
use proptest::sample::select;

pub fn jobs(most: usize) -> impl Arbitrary<Value = Vec<Job>> {
    let job = (0..4_i64, 1..=9_u32, 0..12_i64, 0..12_i64);
    (vec(job, 0..=most), 0..3_i64).prop_map(|(rows, pace)| {
        let mut submit = Time::ZERO;
        let timed = rows.into_iter().map(|(gap, width, run, estimate)| {
            submit += Time::from_secs(gap * pace);
            Job { submit, width, run: Time::from_secs(run), estimate: Time::from_secs(estimate) }
        });
        timed.collect()
    })
}

pub fn named<T: Named + std::fmt::Debug>() -> impl Arbitrary<Value = T> {
    select(T::ALL)
}

pub fn sizes() -> impl Arbitrary<Value = Vec<u32>> {
    vec(2..=12_u32, 1..=4)
}

pub fn problem(most: usize) -> impl Arbitrary<Value = Problem> {
    let offline =
        |jobs: Vec<Job>| jobs.into_iter().map(|job| Job { submit: Time::ZERO, ..job }).collect();
    (jobs(most), sizes(), named())
        .prop_map(move |(jobs, sizes, overrun)| Problem {
            jobs: offline(jobs),
            sizes,
            overrun,
            weights: Weights::PAPER,
        })
        .prop_filter("some job must fit", |problem| !problem.accepted().is_empty())
}

pub fn setup() -> impl Arbitrary<Value = Setup> {
    (sizes(), named(), named(), named(), named(), 0..100_u64).prop_map(
        |(sizes, broker, planner, local, overrun, seed)| Setup {
            sizes,
            strategy: Strategy::new(broker, Some(planner), local),
            overrun,
            seed,
        },
    )
}
