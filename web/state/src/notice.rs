//! A message about what has just happened. It goes with the next change.

use crate::Work;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// This is the work that Undo brings back.
    pub undo: Option<Work>,
}

impl Notice {
    pub(crate) fn error(text: String) -> Self {
        Self { text, is_error: true, undo: None }
    }

    pub(crate) fn with_undo(text: impl Into<String>, undo: Option<Work>) -> Self {
        Self { text: text.into(), is_error: false, undo }
    }
}
