//! What stands around the views, and what ties the state to the browser.

mod app;
pub mod lessons;
mod masthead;
pub mod memory;

pub use app::App;
