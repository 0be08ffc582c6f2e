//! Test tools for replicated task graphs: arbitrary problems, plain twins, and a validator.

pub mod arbitrary;
mod twin;
mod twin_greedy;
mod validate;

pub use twin::{formula, trial};
pub use twin_greedy::{Stay, greedy};
pub use validate::validate;
