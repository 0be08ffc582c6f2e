//! Small workloads and grids, rich in ties, overruns, jobs of no length and jobs that fit nowhere.

use std::sync::Arc;

use gridloom_base::{Speed, Time};
use gridloom_batch::allocate::Problem;
use gridloom_batch::federation::Entrant;
use gridloom_batch::{Setup, UserLimits};
use gridloom_jobs::Job;
use gridloom_schedule::energy::{Meter, Shift};
use gridloom_schema::scenario::{
    DownWindow, Energy, Federation, Outages, Rate, RateClock, RateStep, SchedulerLink, Watts,
    Weights,
};
use gridloom_schema::{LocalPolicy, Named, Span, Strategy};
use proptest::collection::vec;
use proptest::prelude::Strategy as Arbitrary;
use proptest::sample::select;
use proptest::{option, prop_compose, prop_oneof};

use super::arbitrary_parts::{attributes, parts, with_parts};

const MOST_SITES: usize = 7;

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

/// Half of these are empty. The others have a speed for each of up to `MOST_SITES` sites.
fn speeds() -> impl Arbitrary<Value = Vec<Speed>> {
    let speed = select(vec![0.5, 1.0, 1.0, 2.0, 3.0])
        .prop_map(|factor| Speed::new(factor).expect("it is in range"));
    option::of(vec(speed, MOST_SITES)).prop_map(Option::unwrap_or_default)
}

fn for_sites(mut speeds: Vec<Speed>, sizes: &[u32]) -> Vec<Speed> {
    speeds.truncate(sizes.len());
    speeds
}

/// Each site's carbon intensity changes a few times in the first minute.
fn meter() -> impl Arbitrary<Value = Arc<Meter>> {
    let rate = vec((1..12_u32, 0..5_u32), 1..6).prop_map(|lengths_and_levels| {
        let mut seconds = 0.0;
        let mut steps = Vec::new();
        for (length, level) in lengths_and_levels {
            steps.push(RateStep { seconds, value: 100.0 * f64::from(level) });
            seconds += f64::from(length);
        }
        Rate::new(RateClock::Elapsed, steps).expect("the times rise")
    });
    vec(rate, MOST_SITES).prop_map(|carbon| {
        // At a kilowatt for each processor, carbon and time both decide choices of Min_CO2.
        let watts = vec![Watts { busy: 1_200.0, idle: 200.0 }];
        let energy = Energy { carbon, gpu_watts: watts.clone(), watts, ..Energy::default() };
        Meter::new(&energy, |_| vec![Shift { from: Time::MIN, lead: Time::ZERO }]).into()
    })
}

pub fn problem(most: usize) -> impl Arbitrary<Value = Problem> {
    let offline =
        |jobs: Vec<Job>| jobs.into_iter().map(|job| Job { submit: Time::ZERO, ..job }).collect();
    (jobs(most), sizes(), speeds(), named())
        .prop_map(move |(jobs, sizes, speeds, overrun)| Problem {
            jobs: offline(jobs),
            speeds: for_sites(speeds, &sizes),
            sizes,
            overrun,
            weights: Weights::PAPER,
        })
        .prop_filter("some job must fit", |problem| !problem.accepted().is_empty())
}

pub fn setup() -> impl Arbitrary<Value = Setup> {
    sizes().prop_flat_map(setup_on)
}

prop_compose! {
    /// About half of these have a local policy that is made of parts, and a third have such a planner.
    fn setup_on(sizes: Vec<u32>)(
        strategy in (named(), named(), named::<LocalPolicy>()),
        local_parts in option::of(parts()),
        planner_parts in option::weighted(0.3, parts()),
        attributes in attributes(),
        overrun in named(),
        seed in 0..100_u64,
        speeds in speeds(),
        meter in meter(),
    ) -> Setup {
        let (broker, planner, local) = strategy;
        let strategy = Strategy::new(broker, Some(planner), local);
        let speeds = for_sites(speeds, &sizes);
        let setup = Setup { overrun, seed, attributes, speeds, meter, ..Setup::new(&sizes, strategy) };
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

pub fn failing_setup() -> impl Arbitrary<Value = Setup> {
    sizes().prop_flat_map(failing_setup_on)
}

prop_compose! {
    fn failing_setup_on(sizes: Vec<u32>)(
        setup in setup_on(sizes),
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
        sizes in vec(2..=9_u32, 1..=MOST_SITES),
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

/// A federation as [`entered_federation`] gives it, with speeds, and often with outages or a policy other than FCFS.
pub fn varied_federation(jobs: usize) -> impl Arbitrary<Value = (Setup, Federation, Vec<Entrant>)> {
    entered_federation(jobs).prop_flat_map(|(sizes, settings, entrants)| {
        let setup = prop_oneof![setup_on(sizes.clone()), failing_setup_on(sizes)];
        (setup, proptest::bool::ANY).prop_map(move |(mut setup, is_fcfs)| {
            let local = if is_fcfs { LocalPolicy::Fcfs.into() } else { setup.strategy.local() };
            setup.strategy = Strategy::bare(local);
            (setup, Federation { local, ..settings.clone() }, entrants.clone())
        })
    })
}
