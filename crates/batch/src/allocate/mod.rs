//! Offline allocation: one ordered queue for each site, each run under EASY.
//!
//! An [`Optimiser`] advances one evaluation at a time, and is not told how many it will get. So stopping it after n
//! evaluations, for whatever reason, always gives the same result.

mod beliefs;
mod bit_rows;
mod crossover;
mod front;
mod genetic;
mod mutation;
mod problem;
mod search;
mod site_easy;

pub use beliefs::Beliefs;
pub use crossover::{Pattern, cross};
pub use front::Front;
pub use genetic::{Evaluate, GeneticAlgorithm};
pub use mutation::{draw_columns, mutate};
pub use problem::{Allocation, Candidate, Capacity, Fitness, Problem, Task};
pub use search::{Chains, Search};
pub use site_easy::SiteEasy;

pub trait Optimiser {
    /// Scores one more allocation.
    fn step(&mut self);
    /// Whether its own stop rule holds.
    fn has_stalled(&self) -> bool;
    /// The best allocations so far, of which there are none before the first step. Their fitness is as the optimiser
    /// believes it to be.
    fn front(&self) -> &Front;
}
