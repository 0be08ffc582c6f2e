//! Tables as people save them: with any usual separator, and perhaps a title above the header.

mod header;
mod sample;
mod separator;
mod splitter;

pub(crate) use header::{Column, Header};
pub(crate) use sample::Sample;
pub(crate) use separator::Separator;
pub(crate) use splitter::{Row, Splitter};
