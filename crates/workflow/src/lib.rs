//! Task graphs, replicated over nodes and links that fail. Equation numbers are those of He, Men,
//! Chen and Li, "Multi-duplication fault tolerant scheduling algorithm based on genetic algorithm in
//! heterogeneous systems".
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.
//!
//! A [`Planner`] turns a [`Problem`] into a [`Schedule`]. [`formula`] gives the paper's reliability of
//! a schedule, [`Trials`] its simulated one, and [`replay`] the outcome of given faults.

mod assured;
mod builder;
mod ccr;
pub mod chance;
mod generate;
mod graph;
mod list;
mod node_load;
mod planner;
mod platform;
mod problem;
mod reliability;
pub mod replicate;
mod schedule;

pub use ccr::{CcrError, ccr_of, scaled_to_ccr};
pub use generate::generate;
pub use graph::{Edge, Graph, GraphError, Task};
pub use planner::{Aim, Planner, plan, planner};
pub use platform::{Channel, Platform};
pub use problem::Problem;
pub use reliability::{Survivors, Tally, Trials, draw_faults, formula, replay};
pub use schedule::{Delivery, Replica, Schedule};
