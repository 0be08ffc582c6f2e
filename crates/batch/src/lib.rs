//! Rigid jobs on a grid of sites: a broker sends each job to a site, whose local policy starts it.
//!
//! ```
//! use gridloom_base::Time;
//! use gridloom_batch::{Setup, simulate};
//! use gridloom_jobs::Job;
//!
//! let job = |width, seconds| {
//!     let length = Time::from_secs(seconds);
//!     Job { submit: Time::ZERO, width, run: length, estimate: length }
//! };
//! let setup = Setup::new(&[4], "EASY".parse().unwrap());
//! let schedule = simulate(vec![job(3, 10), job(4, 10), job(1, 5)], &setup);
//!
//! // The narrow job is backfilled ahead of the wide one.
//! let order: Vec<usize> = schedule.attempts.iter().map(|attempt| attempt.job.index()).collect();
//! assert_eq!(order, [0, 2, 1]);
//! ```
//!
//! There are two ways to schedule by rules of your own. [`Simulation::with_policies`] calls a [`Policy`]
//! at each decision, as it does the built-in ones. [`Simulation::stopping_at_decisions`] hands each
//! decision back to the caller.
//!
//! # Order of events
//! Each instant has one or more rounds. In a round, all finishes come first; then failures, and
//! repairs; then corrections of predictions; then the ends of holds; then arrivals, in order;
//! then one pass at each site where something finished, arrived or
//! was repaired, or whose policy asked to be woken, in the order of the sites. A job of no length
//! finishes in the next round of the instant in which it starts.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

pub mod allocate;
pub mod bounds;
mod broker;
mod engine;
pub mod episode;
pub mod federation;
pub mod generate;
mod holds;
mod knowledge;
mod local;
mod machine;
mod offline;
mod outages;
pub mod outside;
mod policy;
mod predictor;
mod running;
mod setup;
mod site;
pub mod story;
mod timeline;
mod undefined;
mod user_limits;

pub use engine::{Action, Decision, Simulation, Status, simulate};
pub use knowledge::JobAttributes;
pub use local::{backfills_by_arrival, reads_carbon, reads_users};
pub use offline::{AllocationKey, Allocator, SitesOfJobs};
pub use outages::DownTimes;
pub use policy::{LATEST_WAKE, Pass, Policy, PolicyError, Waiting};
pub use running::Running;
pub use setup::Setup;
pub use undefined::Undefined;
pub use user_limits::UserLimits;
