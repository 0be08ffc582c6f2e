//! A workload: jobs, with what their log says about them.
//!
//! Every job has the four figures of a [`Job`]. The rest of a [`Record`] is kept in optional columns,
//! which take no memory when no record has a value for them.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod builder;
mod column;
mod columns;
mod details;
mod job;
mod record;
mod workload;

pub use builder::WorkloadBuilder;
pub use columns::KnownDetails;
pub use details::{Details, Numbers};
pub use job::Job;
pub use record::{Id, Labels, Record};
pub use workload::Workload;
