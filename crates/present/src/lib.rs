//! Reports as sentences and tables, which the command line, `report.html` and the page share.
//!
//! Each model has one module of plain functions over its report. Nothing else here knows the models, and a model
//! whose runs have [`Column`](gridloom_schema::report::Column)s gets its table from [`Table::of_columns`].
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

pub mod calibration;
pub mod claims;
pub mod cluster;
pub mod energy;
pub mod federation;
pub mod glossary;
pub mod grid;
pub mod log;
pub mod market;
pub mod metrics;
pub mod optimization;
pub mod pace;
pub mod study;
mod table;
pub mod tuning;
pub mod workflow;
pub mod workload;

pub use table::{Cell, Datum, Fact, Heading, Row, Table};
