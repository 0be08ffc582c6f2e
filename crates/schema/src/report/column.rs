//! The figures of a model whose runs are plain structs.

use gridloom_base::{Better, Unit};

/// One figure of a row of type `R`, as tables show it and as studies record it.
pub struct Column<R> {
    /// Scenarios and CSV files know the figure by this name.
    pub key: &'static str,
    pub label: &'static str,
    /// One sentence that defines the figure.
    pub summary: &'static str,
    pub unit: Unit,
    pub better: Better,
    pub value: fn(&R) -> f64,
}

impl<R> Column<R> {
    /// The row's value, shown in the column's unit.
    pub fn text(&self, row: &R) -> String {
        self.unit.show((self.value)(row))
    }
}
