//! For replicated task graphs.

pub mod arbitrary;
mod twin;
mod validate;

pub use twin::{formula, trial};
pub use validate::validate;
