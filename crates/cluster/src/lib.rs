//! A cluster that Slurm schedules.
//!
//! A [`Replay`] takes a [`Cluster`] and a list of [`Submission`]s, and runs Slurm's two loops on their timers. The main
//! loop starts jobs in order until one does not fit. Backfill plans a start for each job, and starts those that are in
//! the way of no earlier plan.
//!
//! ```
//! use std::sync::Arc;
//!
//! use gridloom_base::Time;
//! use gridloom_cluster::{Cluster, Node, Replay, ReplayOptions, Request, Submission};
//!
//! let cluster = Cluster::of_nodes(vec![Node::new("n1", 8, 16_000)]);
//! let hour = Time::from_secs(3600);
//! let job = Submission::new(Time::ZERO, hour, hour, Request::tasks(6));
//! let jobs = vec![job.clone(), job];
//! let replayed = Replay::new(Arc::new(cluster), Arc::new(jobs), ReplayOptions::default()).finish();
//!
//! // The node has room for only one of the two at a time.
//! assert_eq!(replayed.schedule.attempts[1].start, hour);
//! ```
//!
//! Within one instant, jobs end, then jobs arrive, then priorities are worked out again, then the main loop runs, and
//! then backfill.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod arrivals;
mod config;
mod engine;
pub mod forecast;
mod limits;
mod priority;
mod reason;
mod replay;
mod replayed;
mod selection;
mod submission;

pub use arrivals::{shaken, with_load};
pub use config::*;
pub use engine::Phases;
pub use priority::Standing;
pub use reason::{LimitScope, Limited, WaitReason};
pub use replay::{Pass, Replay, ReplayOptions, explain};
pub use replayed::*;
pub use submission::*;
