//! Binary files that hold a table. Their readers are large, so they live in a crate that only some programs link.

use std::io::Read;

use crate::{Cause, Format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Parquet,
    Xlsx,
}

impl Container {
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        if head.starts_with(b"PAR1") {
            return Some(Self::Parquet);
        }
        // A workbook is a zip archive, which gives the name of each part before that part.
        let has = |name: &str| memchr::memmem::find(head, name.as_bytes()).is_some();
        let is_workbook = ["xl/work", "xl/_rels", "xl/theme", "xl/styles"].into_iter().any(has);
        (head.starts_with(b"PK") && is_workbook).then_some(Self::Xlsx)
    }

    /// The container's name in reports.
    pub fn key(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Xlsx => "xlsx",
        }
    }
}

/// A container's table, as CSV.
pub struct Converted {
    pub text: Box<dyn Read>,
    /// A sentence on a choice that had to be made, such as that of a sheet.
    pub doubt: Option<String>,
}

/// Makes CSV of all the bytes of a container.
pub type Converter = fn(Container, Vec<u8>) -> Result<Converted, Cause>;

/// Whether some CSV text begins with headings that Gridloom knows, or is a trace without any.
pub fn has_known_headings(head: &str) -> bool {
    match Format::of(head) {
        Ok(Format::Table) => crate::trace::table::header(head).is_some(),
        Ok(Format::Tasks | Format::Resources) => true,
        _ => head.lines().any(|line| crate::trace::swf::field_count(line).is_some()),
    }
}
