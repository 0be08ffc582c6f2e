//! Turns reports into shapes. The page paints them on a canvas, and `svg` writes them to a file.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod axis;
pub mod cluster;
pub mod cluster_report;
mod cursor;
mod dates;
pub mod federation;
pub mod gantt;
mod heat;
pub mod histogram;
mod ink;
mod intervals;
mod legend;
pub mod log;
mod log_report;
pub mod market;
pub mod optimize;
mod plot;
pub mod report;
mod scene;
pub mod study;
mod study_files;
mod svg;
pub mod tuning;
pub mod tuning_report;
pub mod workflow;

pub use cursor::{Cursor, Direction, Lines};
pub use ink::{Ink, Theme};
pub use scene::{Anchor, Chart, FONT_FAMILY, Label, Point, Rect, Scene, Shape};
pub use study_files::study_charts;
pub use svg::is_chart;
