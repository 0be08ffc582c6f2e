//! Independent tasks on priced resources, within a deadline and a budget. Equation numbers are those of
//! Yu, Zheng and Yang, "Resource scheduling algorithm for computing grid based on utility optimization".
//!
//! A resource has processing elements (PEs), each of which runs one task at a time. A task's length is in millions of
//! instructions (MI), and a PE's speed in MI per second (MIPS).
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod book;
mod bound;
mod most_done;
mod problem;
mod rules;
pub mod utility;

pub use book::Plan;
pub use bound::bound;
use gridloom_schema::scenario::MarketStrategy;
pub use problem::{Problem, generate};

/// The strategy's plan, which never passes the deadline or the budget. This takes O(tasks × resources), and a logarithm
/// more for `most-done`.
pub fn plan(problem: &Problem, strategy: MarketStrategy) -> Plan {
    match strategy {
        MarketStrategy::MostDone => most_done::plan(problem),
        MarketStrategy::Cost => rules::cost(problem),
        MarketStrategy::Time => rules::time(problem),
        MarketStrategy::CostTime => rules::cost_time(problem),
        MarketStrategy::Utility => utility::plan(problem),
    }
}
