//! The files of a Slurm site, as the cluster model needs them.

mod clock;
mod dump;
mod notation;
mod settings;

pub use clock::DumpClock;
pub(crate) use dump::DumpCollector;
pub use dump::{Dump, DumpReader, DumpRow, JobState, RequestedMemory, Resources, read_dump};
pub use notation::{memory_mib, time_limit};
pub(crate) use settings::are_settings;
pub use settings::{
    Entry, Field, GLOBAL_KEYS, Part, SettingsFile, Word, holds_settings, read_settings, words,
};
