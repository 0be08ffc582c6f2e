//! Policies made of every combination of parts, and the users and columns that those read.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_batch::{JobAttributes, Setup};
use gridloom_jobs::{Job, Numbers, Record, Workload};
use gridloom_schema::scenario::{PolicyParts, Predict, Reservations};
use gridloom_schema::{OwnName, Span};
use proptest::collection::vec;
use proptest::prelude::Strategy as Arbitrary;
use proptest::sample::select;
use proptest::{option, prop_compose};

use super::arbitrary::named;

/// The attributes are of this many jobs. They repeat in a shorter cycle.
const MOST_JOBS: usize = 1_000;
const COLUMN: &str = "guess";

/// The first of these stay fixed while a job waits, and the others change.
pub const ORDERS: [&str; 11] = [
    "estimate * width",
    "prediction",
    "-width / size",
    "if(priority > 0, -priority, submit)",
    "guess - gpus",
    "-(wait + 1) / (prediction + 1)",
    "user_usage",
    "user_running - user_queued",
    "width - wait",
    "user_usage / (wait + 1) + estimate",
    "if(carbon > 250, width, -width)",
];

pub const RESERVATIONS: [Reservations; 5] = [
    Reservations::NONE,
    Reservations::First(1),
    Reservations::First(2),
    Reservations::First(4),
    Reservations::All,
];

pub fn predictions() -> Vec<Predict> {
    let mut all = Predict::BUILT_IN.to_vec();
    all.push(Predict::Column(COLUMN.into()));
    all
}

prop_compose! {
    pub fn parts()(
        order in option::weighted(0.8, select(&ORDERS[..])),
        backfill_order in option::of(select(&ORDERS[..])),
        reservations in select(&RESERVATIONS[..]),
        starve_after in option::of(0..20_u32),
        predict in select(predictions()),
        correct in named(),
        half_life in 1..30_u32,
        hold in option::weighted(0.3, 0..15_u32),
    ) -> PolicyParts {
        PolicyParts {
            order: order.map(String::from),
            backfill_order: backfill_order.map(String::from),
            reservations,
            starve_after: starve_after.map(|seconds| Span::from_secs(seconds.into())),
            predict,
            correct,
            half_life: Span::from_secs(half_life.into()),
            hold: hold.map(|seconds| Span::from_secs(seconds.into())),
        }
    }
}

/// Jobs of three users or of none, with priorities, GPUs, and a column that has gaps.
pub fn attributes() -> impl Arbitrary<Value = JobAttributes> {
    let guess = select(vec![f64::NAN, -1.0, 0.0, 1.0, 2.5, 4.0, 9.0, 100.0]);
    vec((select(vec!["", "a", "b", "c"]), 0..3_i32, 0..3_u32, guess), 1..40).prop_map(|cycle| {
        let headings = [COLUMN.to_string()];
        let job = Job { submit: Time::ZERO, width: 1, run: Time::ZERO, estimate: Time::ZERO };
        let records = cycle.iter().cycle().take(MOST_JOBS).map(|(user, priority, gpus, guess)| {
            let mut record = Record::new("1", job);
            record.labels.user = user;
            record.priority = *priority;
            record.details.milli_gpus = gpus * 1_000;
            record.details.numbers =
                Numbers { headings: &headings, values: std::slice::from_ref(guess) };
            record
        });
        JobAttributes::of(Arc::new(records.collect::<Workload>()))
    })
}

/// Gives a setup a local policy and a planner of its own, where parts for them are given.
pub fn with_parts(
    mut setup: Setup,
    local: Option<PolicyParts>,
    planner: Option<PolicyParts>,
) -> Setup {
    let name = |text: &str| text.parse::<OwnName>().expect("it is a name");
    if let Some(parts) = local {
        setup.policies.insert("local".into(), parts);
        setup.strategy = setup.strategy.with_local(name("local"));
    }
    if let Some(parts) = planner {
        setup.policies.insert("planner".into(), parts);
        setup.strategy = setup.strategy.with_planner(name("planner"));
    }
    setup
}
