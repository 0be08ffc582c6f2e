//! What stands around the views, and what ties the state to the browser.

mod app;
mod lessons;
mod masthead;
mod memory;
mod notice;
mod store;
mod workspace;

pub use app::App;
