//! Where work outlives the page: its address, its history, and the browser's storage.

pub mod address;
mod history_writer;
pub mod kept_files;
pub mod kept_work;
mod storage;

pub use history_writer::HistoryWriter;
pub use storage::{keep, recall};
