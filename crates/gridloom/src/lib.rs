//! Study how jobs are scheduled on grids and clusters.
//!
//! A [`Scenario`] holds every setting of a run, in the TOML that the page and the command line
//! save. The same scenario gives the same [`Report`], to the bit, on any platform.
//!
//! ```
//! let scenario = gridloom::Scenario::from_toml(
//!     r#"
//!     version = 1
//!     strategies = ["FCFS", "EASY"]
//!     workload.generator.lublin = { jobs = 500, processors = 64 }
//!     "#,
//! )?;
//! let report = scenario.run()?;
//!
//! let waits: Vec<_> = report.runs().map(|run| run.metric("mean_wait")).collect();
//! assert!(waits[1] < waits[0]);
//! # Ok::<(), gridloom::Error>(())
//! ```
//!
//! This crate is the only one of Gridloom's whose API is stable.

// These macros panic when their stream is closed, and let escape codes through.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod api;
mod cli;
mod driver;

pub use api::{Error, Report, Run, Scenario};

/// The command line's entry points. They are not part of the stable API.
#[doc(hidden)]
pub use cli::{hosted as hosted_command_line, main as command_line};
