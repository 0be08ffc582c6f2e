//! A site's settings.

mod built;

pub use built::{Built, Instructions, JobDefaults, PartitionDefaults};
