//! The bands of reliability, each of which has its own chain. Reliabilities are logarithms of the odds of success.
//!
//! No chain knows the target R, which only decides the lowest band that is searched. A lower R therefore chooses among
//! all the schedules that a higher one does, and never gets a longer one.

use serde::{Deserialize, Serialize};

/// The inner edges lie just above the usual targets: 0.3, 0.6, 0.8, 0.9, 0.95, 0.99 and 0.999. Beyond the outer two,
/// the search cannot tell the rarer outcome from none.
const EDGES: [f64; 9] = [-5.0, -0.75, 0.5, 1.48, 2.29, 3.04, 4.69, 7.0, 9.0];
/// A chain looks this far above a target, so that what it finds can pass its confirmation.
pub(super) const MARGIN: f64 = 0.1;
/// Annealing does not raise the odds of the most reliable start by more than this.
const REACH: f64 = 2.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Band(usize);

impl Band {
    /// The bands from the target's up to the highest that is within reach of the most reliable start. If the target is
    /// out of reach, that highest band is the only one.
    pub fn to_search(target: f64, most_reliable_start: f64) -> impl Iterator<Item = Self> {
        let holding = |log_odds: f64| {
            let inner_edges = &EDGES[1..EDGES.len() - 1];
            inner_edges.partition_point(|&edge| edge <= log_odds)
        };
        let highest = holding(most_reliable_start + REACH);
        (holding(target + MARGIN).min(highest)..=highest).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn floor(self) -> f64 {
        EDGES[self.0]
    }

    pub fn ceiling(self) -> f64 {
        EDGES[self.0 + 1]
    }
}
