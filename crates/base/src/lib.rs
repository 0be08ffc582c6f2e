//! Time, typed ids and seeded randomness, shared by every model.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod ids;
pub mod random;
mod time;

pub use ids::{JobId, SiteId};
pub use time::{Time, Work};
