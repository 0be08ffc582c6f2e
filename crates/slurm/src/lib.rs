//! A Slurm site's files, and edits to them, as the input of the cluster model.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod configuration;
mod edit;
mod error;
mod guess;
mod site;
mod submit_line;

pub use configuration::{Built, Configuration, Instructions, JobDefaults, PartitionDefaults};
pub use edit::Edit;
pub use error::SiteError;
pub use gridloom_formats::slurm::DumpClock;
pub use guess::Guess;
pub use site::{LoggedJob, Site, SiteFile};

/// A POSIX shell script that gathers a site's files without privileges, and can replace the names in them.
pub const GATHER_SCRIPT: &str = include_str!("gather.sh");
