//! Runs scenarios, for the command line and for the page's worker alike.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod dispatch;
mod error;
mod examples;
mod federation;
mod grid;
mod inputs;
mod market;
mod optimize;
mod outcome;
mod runs;
mod selection;
mod session;
pub mod statistics;
mod sweep;
mod workflow;

pub use dispatch::{Driver, dispatch};
pub use error::StudyError;
pub use examples::{example, paper};
pub use federation::FederationStudy;
pub use grid::{GridResult, GridStudy};
pub use inputs::{Inputs, Loaded, Loading};
pub use market::{HeatmapStudy, MarketResult, MarketStudy};
pub use optimize::{CalibrationStudy, Optimizing, demonstrate};
pub use outcome::Outcome;
pub use runs::{Clock, InTurn, Stepped, Study, run_to_end};
pub use selection::{Selection, generated_trace};
pub use session::{Attachment, Session};
pub use sweep::{Plan, StudyResult, SweepStudy};
pub use workflow::{TradeoffStudy, WorkflowResult, WorkflowStudy, summarise_graph};

/// The JSON that both front ends write.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have string keys only") + "\n"
}

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
