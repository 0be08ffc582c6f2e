//! Study how jobs are scheduled on grids and clusters.
//!
//! A [`Scenario`] holds every setting of a run. It is built by its methods, or read from the TOML that the page and
//! the command line save. The same scenario gives the same [`Report`], to the bit, on any platform.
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
//! | To | See |
//! |---|---|
//! | Give jobs from memory | [`Job`] |
//! | Change any setting of any model | [`Scenario::with_setting`] |
//! | Make a policy of parts | [`PolicyParts`] |
//! | Write a policy or a broker | [`Policy`], [`Broker`] |
//! | Read each job's start | [`Run::jobs`] |
//! | Get tables and charts | [`Report`] |
//! | Follow a run, or cancel it | [`RunOptions`] |
//!
//! The default feature `cli` is the command line. Without it, the library has fewer dependencies.
//!
//! This crate is the only one of Gridloom's whose API is stable.

// These macros panic when their stream is closed, and let escape codes through.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[warn(missing_docs)]
mod api;
#[cfg(feature = "cli")]
mod cli;
mod driver;
mod input;

pub use api::{
    Arrival, BoxError, Broker, Cell, EndedJob, Ending, Error, ErrorKind, GanttOptions, Job,
    JobResult, Policy, PolicyParts, Queue, QueuedJob, Report, Run, RunOptions, RunningJob,
    Scenario, Site, SiteView, Table, Value,
};

#[doc(hidden)]
pub use api::learning;

/// This runs the manual's example among the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

/// The command line's entry points. They are not part of the stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{hosted as hosted_command_line, main as command_line};
