//! Keeps a spreadsheet from running users' text as a formula.

use std::borrow::Cow;

/// Whether the text needs an apostrophe before it, which marks it as text for a spreadsheet.
/// Text that already has such a mark gets another, so that reading can take one off.
pub fn needs_mark(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub fn as_text(text: &str) -> Cow<'_, str> {
    if needs_mark(text) { format!("'{text}").into() } else { text.into() }
}

pub fn as_number_or_text(cell: &str) -> Cow<'_, str> {
    if cell.parse().is_ok_and(f64::is_finite) { cell.into() } else { as_text(cell) }
}
