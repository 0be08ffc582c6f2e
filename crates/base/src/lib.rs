//! Time, typed ids, seeded randomness and numbers as text. It depends on no other crate of Gridloom's.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

pub mod calendar;
pub mod errands;
mod ids;
mod interval;
pub mod named;
pub mod random;
mod speed;
pub mod spreadsheet;
pub mod text;
mod time;
mod unit;

pub use ids::{JobId, SiteId, of_site};
pub use named::Named;
pub use speed::Speed;
pub use time::{Time, Work};
pub use unit::{Better, Unit};
