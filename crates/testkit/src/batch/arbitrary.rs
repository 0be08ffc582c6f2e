//! Small workloads and grids, rich in ties, overruns, jobs of no length and jobs that fit nowhere.

use gridloom_base::Time;
use gridloom_batch::allocate::Problem;
use gridloom_batch::federation::Entrant;
use gridloom_batch::{Setup, UserLimits};
use gridloom_jobs::Job;
use gridloom_schema::scenario::{DownWindow, Federation, Outages, SchedulerLink, Weights};
use gridloom_schema::{LocalPolicy, Named, Span, Strategy};
use proptest::collection::vec;
use proptest::prelude::Strategy as Arbitrary;
use proptest::sample::select;
use proptest::{option, prop_compose, prop_oneof};

use super::arbitrary_parts::{attributes, parts, with_parts};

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

prop_compose! {
    /// About half of these have a local policy that is made of parts, and a third have such a planner.
    pub fn setup()(
        sizes in sizes(),
        strategy in (named(), named(), named::<LocalPolicy>()),
        local_parts in option::of(parts()),
        planner_parts in option::weighted(0.3, parts()),
        attributes in attributes(),
        overrun in named(),
        seed in 0..100_u64,
    ) -> Setup {
        let (broker, planner, local) = strategy;
        let strategy = Strategy::new(broker, Some(planner), local);
        let setup = Setup { overrun, seed, attributes, ..Setup::new(&sizes, strategy) };
        with_parts(setup, local_parts, planner_parts)
    }
}

fn seconds(range: std::ops::Range<u32>) -> impl Arbitrary<Value = Span> {
    range.prop_map(|seconds| Span::from_secs(seconds.into()))
}

/// Listed outages fall on whole seconds, where they meet finishes and arrivals.
fn down_windows() -> impl Arbitrary<Value = Vec<DownWindow>> {
    let window = (0..4_u32, seconds(0..40), seconds(1..9)).prop_map(|(site, from, length)| {
        DownWindow { site, from, to: Span::from_secs(from.secs() + length.secs()) }
    });
    vec(window, 0..6)
}

prop_compose! {
    pub fn failing_setup()(
        setup in setup(),
        mut windows in down_windows(),
        mtbf in option::of(seconds(5..60)),
        checkpoint_interval in option::of(seconds(1..5)),
        checkpoint_cost in seconds(0..3),
        restart in named(),
        retries in 0..4_u32,
    ) -> Setup {
        for window in &mut windows {
            window.site %= setup.sizes.len() as u32;
        }
        let outages = Outages {
            windows,
            mtbf,
            mttr: Span::from_secs(4.0),
            checkpoint_interval,
            checkpoint_cost,
            restart,
            retries,
            ..Outages::default()
        };
        Setup { outages, ..setup }
    }
}

prop_compose! {
    /// Mostly with a wall limit and limits on three users, for up to `most_jobs` jobs. Half of them can fail.
    pub fn limited_setup(most_jobs: usize)(
        setup in prop_oneof![setup(), failing_setup()],
        wall_seconds in option::weighted(0.7, 1..12_i64),
        users in option::weighted(0.7, vec(0..3_u32, most_jobs)),
    ) -> Setup {
        Setup {
            wall_limit: wall_seconds.map_or(Time::MAX, Time::from_secs),
            user_limits: users.map(|users| UserLimits { users: users.into(), limits: vec![1, 2, 3] }),
            ..setup
        }
    }
}

prop_compose! {
    /// The sizes of the sites, and a federation of them. Listed links often leave it in pieces.
    pub fn federation()(
        sizes in vec(2..=9_u32, 1..=7),
        clusters in vec(1..=2_u32, 0..3),
        topology in named(),
        arity in 1..4_u32,
        delay in seconds(0..3),
        radius in option::of(0..3_u32),
        max_forwards in 0..4_u32,
        links in vec((0..7_u32, 0..7_u32, option::of(seconds(0..4))), 0..6),
    ) -> (Vec<u32>, Federation) {
        let mut settings =
            Federation { clusters, topology, arity, delay, radius, max_forwards, ..Federation::default() };
        let schedulers = settings.groups(sizes.len()).len() as u32;
        for (a, b, delay) in links {
            let link = SchedulerLink { a: a % schedulers, b: b % schedulers, delay };
            if link.a != link.b {
                settings.links.push(link);
            }
        }
        (sizes, settings)
    }
}

prop_compose! {
    /// A federation, and where and how urgently each of `jobs` jobs enters it.
    pub fn entered_federation(jobs: usize)(
        (sizes, settings) in federation(),
        draws in vec((0..42_u32, 0..3_i32), jobs),
    ) -> (Vec<u32>, Federation, Vec<Entrant>) {
        let schedulers = settings.groups(sizes.len()).len() as u32;
        let entrant = |(draw, priority)| Entrant { scheduler: draw % schedulers, priority };
        (sizes, settings, draws.into_iter().map(entrant).collect())
    }
}
