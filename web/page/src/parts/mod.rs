//! What the views are made of.

pub mod canvas;
pub mod canvas_chart;
pub mod card;
pub mod column_picker;
pub mod download;
pub mod export;
pub mod figure;
pub mod file_handles;
pub mod files;
pub mod form;
pub mod frame;
pub mod gantt;
pub mod help;
pub mod json;
pub mod opening;
pub mod run;
pub mod services;
pub mod skip_links;
pub mod snippet;
pub mod status;
pub mod table;
pub mod theme;
pub mod token;
pub mod tooltip;
