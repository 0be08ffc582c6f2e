//! Test tools for replicated task graphs: arbitrary problems, plain twins of the reliabilities, and a validator.

pub mod arbitrary;
mod twin;
mod validate;

pub use twin::{formula, trial};
pub use validate::validate;
