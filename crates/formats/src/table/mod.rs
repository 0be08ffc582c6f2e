//! Tables as people save them: with any usual separator, and perhaps a title above the header.

mod header;
mod splitter;

pub(crate) use header::{Column, Header};
pub(crate) use splitter::{Row, Splitter};
