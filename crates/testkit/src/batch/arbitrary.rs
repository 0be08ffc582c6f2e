//! Small workloads and grids, rich in ties, overruns, jobs of no length and jobs that fit nowhere.

use gridloom_base::Time;
use gridloom_batch::Setup;
use gridloom_batch::allocate::Problem;
use gridloom_batch::federation::Entrant;
use gridloom_jobs::Job;
use gridloom_schema::scenario::{DownWindow, Federation, Outages, SchedulerLink, Weights};
use gridloom_schema::{Named, Span, Strategy};
use proptest::collection::vec;
use proptest::option;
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
            overrun,
            seed,
            ..Setup::new(&sizes, Strategy::new(broker, Some(planner), local))
        },
    )
}

fn seconds(range: std::ops::Range<u32>) -> impl Arbitrary<Value = Span> {
    range.prop_map(|seconds| Span::from_secs(seconds.into()))
}

/// Listed outages fall on whole seconds, where they meet finishes and arrivals.
pub fn failing_setup() -> impl Arbitrary<Value = Setup> {
    let windows = vec((0..4_u32, seconds(0..40), seconds(1..9)), 0..6);
    (
        setup(),
        windows,
        option::of(seconds(5..60)),
        option::of(seconds(1..5)),
        seconds(0..3),
        named(),
        0..4_u32,
    )
        .prop_map(
            |(setup, windows, mtbf, checkpoint_interval, checkpoint_cost, restart, retries)| {
                let window = |(site, from, length): (u32, Span, Span)| DownWindow {
                    site: site % setup.sizes.len() as u32,
                    from,
                    to: Span::from_secs(from.secs() + length.secs()),
                };
                let outages = Outages {
                    windows: windows.into_iter().map(window).collect(),
                    mtbf,
                    mttr: Span::from_secs(4.0),
                    checkpoint_interval,
                    checkpoint_cost,
                    restart,
                    retries,
                    ..Outages::default()
                };
                Setup { outages, ..setup }
            },
        )
}

/// With its sites. Listed links often leave it in pieces.
pub fn federation() -> impl Arbitrary<Value = (Vec<u32>, Federation)> {
    let links = vec((0..7_u32, 0..7_u32, option::of(seconds(0..4))), 0..6);
    (
        vec(2..=9_u32, 1..=7),
        vec(1..=2_u32, 0..3),
        named(),
        1..4_u32,
        seconds(0..3),
        option::of(0..3_u32),
        0..4_u32,
        links,
    )
        .prop_map(|(sizes, clusters, topology, arity, delay, radius, max_forwards, links)| {
            let settings = Federation {
                clusters,
                topology,
                arity,
                delay,
                radius,
                max_forwards,
                ..Federation::default()
            };
            let count = settings.groups(sizes.len()).len() as u32;
            let links = links
                .into_iter()
                .map(|(a, b, delay)| SchedulerLink { a: a % count, b: b % count, delay })
                .filter(|link| link.a != link.b);
            (sizes, Federation { links: links.collect(), ..settings })
        })
}

/// A federation, and where and how urgently each of `jobs` jobs enters it.
pub fn entered_federation(
    jobs: usize,
) -> impl Arbitrary<Value = (Vec<u32>, Federation, Vec<Entrant>)> {
    (federation(), vec((0..42_u32, 0..3_i32), jobs)).prop_map(|((sizes, settings), draws)| {
        let count = settings.groups(sizes.len()).len() as u32;
        let entrant = |(draw, priority)| Entrant { scheduler: draw % count, priority };
        (sizes, settings, draws.into_iter().map(entrant).collect())
    })
}
