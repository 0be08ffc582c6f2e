//! A cluster that Slurm schedules.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod config;
mod reason;
mod replayed;
mod submission;

pub use config::*;
pub use reason::{LimitScope, Limited, WaitReason};
pub use replayed::*;
pub use submission::*;
