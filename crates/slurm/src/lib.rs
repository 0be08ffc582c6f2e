//! A Slurm site's files, and edits to them, as the input of the cluster model.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod configuration;
mod error;

pub use configuration::{Built, Instructions, JobDefaults, PartitionDefaults};
pub use error::SiteError;
pub use gridloom_formats::slurm::DumpClock;
