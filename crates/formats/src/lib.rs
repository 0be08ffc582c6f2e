//! Readers and writers. A reader accounts for every record, and no input makes it panic.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod ahead;
mod container;
mod error;
mod foreign;
mod format;
mod gzip;
pub mod jobs_csv;
mod json_lists;
mod ledger;
mod lines;
pub mod market;
mod number;
mod open;
pub mod rates;
pub mod scenario_toml;
pub mod settings;
pub mod slurm;
mod source;
mod table;
mod table_csv;
mod trace;
mod workflow;
mod xml;

pub use container::{Container, Converted, Converter, has_known_headings};
pub use error::{Cause, ReadError};
pub use format::Format;
pub use ledger::Ledger;
pub use open::open;
pub use source::{Source, sha256};
pub use table_csv::write_table;
pub use trace::{
    ClockKind, ReadOptions, Trace, TraceReader, WallClock, guess_machine, is_written_trace,
    read_trace, write_trace,
};
pub use workflow::{WorkflowFile, read_platform, read_workflow};
