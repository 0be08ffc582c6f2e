//! Readers and writers. A reader accounts for every record, and no input makes it panic.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod error;
pub mod jobs_csv;
mod ledger;
mod lines;
pub mod scenario_toml;
mod swf;
mod trace;

pub use error::{Cause, ReadError};
pub use ledger::Ledger;
pub use trace::{Trace, TraceReader, read_trace};
