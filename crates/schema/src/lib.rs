//! The data that all parts share: scenarios and their checks, reports, and each model's description.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

#[macro_use]
mod names;

pub mod fault;
pub mod files;
pub mod formula;
pub mod limits;
mod metric;
pub mod models;
mod policy;
mod policy_name;
pub mod report;
pub mod scenario;
mod span;
mod strategy;
pub mod view;

pub use gridloom_base::Named;
pub use metric::{Metric, MetricScope, Metrics, USUAL_SLOWDOWN_BOUND};
pub use policy::{Broker, Estimates, LocalPolicy, Overrun};
pub use policy_name::{OwnName, PolicyName};
pub use scenario::Scenario;
pub use span::Span;
pub use strategy::{RunName, Scheduler, Strategy};
