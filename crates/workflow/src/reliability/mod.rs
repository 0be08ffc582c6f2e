//! A schedule's reliability by the paper's formula and by simulated trials, and the outcome of given faults.

mod replay;
mod survival;
mod trials;
mod wear;

use gridloom_schema::scenario::Exposure;
pub use replay::{Survivors, draw_faults, replay};
pub(crate) use survival::{Hardware, Survival};
pub use trials::{Tally, Trials};

use crate::chance::any;
use crate::{Delivery, Problem, Replica, Schedule};

/// The logarithm of the reliability by equations 5 to 11. They take no account of whether a sender succeeded, so this
/// is neither the true chance nor a bound on it.
pub fn formula(problem: &Problem, schedule: &Schedule) -> f64 {
    let delivered =
        |copies: &[Delivery]| any(copies.iter().map(|copy| -copy.hazard(problem, Exposure::Busy)));
    let succeeds = |replica: &Replica| {
        schedule.inputs_of(replica).map(delivered).sum::<f64>()
            - replica.hazard(problem, Exposure::Busy)
    };
    schedule.by_task().map(|replicas| any(replicas.iter().map(succeeds))).sum()
}
