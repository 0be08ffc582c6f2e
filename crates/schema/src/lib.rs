//! What crosses a boundary: the scenario, the report, worker messages and the names of policies.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

#[macro_use]
mod names;

pub mod fault;
pub mod formula;
pub mod limits;
pub mod message;
mod metric;
mod policy;
pub mod report;
pub mod scenario;
mod span;
mod strategy;
pub mod view;

pub use gridloom_base::Named;
pub use metric::{Metric, MetricScope, Metrics};
pub use policy::{Broker, Estimates, LocalPolicy, Overrun};
pub use scenario::Scenario;
pub use span::Span;
pub use strategy::{RunName, Scheduler, Strategy};
