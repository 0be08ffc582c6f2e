//! What is wrong with a formula, and where.

use std::fmt;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    pub message: String,
    /// The bytes at fault. The range is empty where something is missing at the end.
    pub place: Range<usize>,
    typed: String,
}

impl FormulaError {
    pub(crate) fn new(typed: &str, place: Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), place, typed: typed.into() }
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_QUOTED: usize = 30;
        let at_fault = &self.typed[self.place.clone()];
        if at_fault.is_empty() {
            return write!(f, "At the end of the formula: {}", self.message);
        }
        let position = self.typed[..self.place.start].chars().count() + 1;
        if self.message.contains(&format!("\"{at_fault}\"")) {
            return write!(f, "At character {position}: {}", self.message);
        }
        write!(f, "At character {position}, \"{at_fault:.MOST_QUOTED$}\": {}", self.message)
    }
}

impl std::error::Error for FormulaError {}
