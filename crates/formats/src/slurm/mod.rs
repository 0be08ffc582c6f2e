//! The files of a Slurm site, as the cluster model needs them.

mod clock;
mod notation;

pub use clock::DumpClock;
pub use notation::{memory_mib, time_limit};
