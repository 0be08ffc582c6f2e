//! Rigid jobs on a grid of sites: a broker sends each job to a site, whose local policy starts it.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.
//!
//! ```
//! use gridloom_base::Time;
//! use gridloom_batch::{Job, Setup, simulate};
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
//! # Order of events
//! Each instant has one or more rounds. In a round, all finishes come first; then failures, and
//! repairs; then arrivals, in order; then one pass at each site where something finished, arrived or
//! was repaired, in the order of the sites. A job of no length finishes in the next round of the
//! instant in which it starts.

pub mod allocate;
pub mod bounds;
mod broker;
mod engine;
pub mod federation;
mod gate;
pub mod generate;
mod job;
mod local;
mod machine;
pub mod metrics;
mod observer;
mod outages;
mod processors;
mod running;
mod schedule;
mod site;
pub mod story;
mod timeline;
mod undefined;
mod workload;

pub use broker::Score;
pub use engine::{Setup, Simulation, simulate};
pub use gate::UserLimits;
pub use job::Job;
pub use observer::Observer;
pub use outages::DownTimes;
pub use processors::ProcessorMap;
pub use schedule::{Attempt, Ending, Outage, Schedule, Setbacks};
pub use undefined::Undefined;
pub use workload::{Id, Labels, Record, Workload, WorkloadBuilder};
