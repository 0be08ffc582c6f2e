//! Runs scenarios, for the command line and for the page's worker alike.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod driver;
mod error;
mod inputs;
pub mod models;
mod outcome;
mod papers;
mod runs;
mod selection;
pub mod statistics;
mod sweep;
mod tuning;

pub use driver::{Driver, Runnable};
pub use error::StudyError;
pub use inputs::{Inputs, Loaded, Loading};
pub use models::cluster::ClusterStudy;
pub use models::federation::FederationStudy;
pub use models::grid::{Allocations, CodedRun, GridResult, GridStudy, OwnCode, Retelling};
pub use models::log::LogStudy;
pub use models::market::{HeatmapStudy, MarketResult, MarketStudy};
pub use models::optimize::{CalibrationStudy, Optimizing, demonstrate};
pub use models::workflow::{TradeoffStudy, WorkflowResult, WorkflowStudy, summarise_graph};
pub use models::{dispatch, example};
pub use outcome::{Comparison, Outcome};
pub use papers::paper;
pub use runs::{Clock, Figures, Helping, InTurn, Search, Stepped, Study, run_to_end};
pub use selection::{Selection, generated_trace, random_window};
pub use sweep::{Plan, StudyResult, SweepStudy};
pub use tuning::{TrialRun, Trials, Tuning};

/// The JSON that both front ends write.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have string keys only") + "\n"
}

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
