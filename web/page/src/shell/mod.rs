//! What stands around the views, and what ties the state to the browser.

mod app;
mod lessons;
mod manual;
mod masthead;
mod memory;
mod menu;
mod notice;
mod store;
mod welcome;
mod workspace;

pub use app::App;
