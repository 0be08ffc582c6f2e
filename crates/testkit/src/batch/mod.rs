//! Twins, a validator and generators for rigid jobs on a grid.

pub mod arbitrary;
pub mod arbitrary_parts;
mod twin;
mod twin_allocation;
mod twin_broker;
mod twin_carbon;
mod twin_federation;
mod twin_grid;
mod twin_history;
mod twin_network;
mod twin_parts;
mod twin_site;
mod validate;

use gridloom_base::Time;
use gridloom_jobs::Job;

pub use twin::{Placement, placements, simulate};
pub use twin_allocation::{PlainEasy, run_queues};
pub use twin_federation::federate;
pub use validate::{is_allocation, validate};

/// Jobs from `(submit, width, run, estimate)` in seconds.
pub fn jobs(rows: &[(i64, u32, i64, i64)]) -> Vec<Job> {
    let secs = Time::from_secs;
    let job = |&(submit, width, run, estimate)| Job {
        submit: secs(submit),
        width,
        run: secs(run),
        estimate: secs(estimate),
    };
    rows.iter().map(job).collect()
}
