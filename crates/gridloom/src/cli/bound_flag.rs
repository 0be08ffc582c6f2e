//! The flag that every command with a bounded slowdown shares.

use clap::Args;
use gridloom_schema::{Scenario, Span};

use super::set;

#[derive(Args)]
pub struct BoundFlag {
    /// A shorter job counts as this long in its bounded slowdown [default: 10s]
    #[arg(long, value_name = "DURATION")]
    slowdown_bound: Option<Span>,
}

impl BoundFlag {
    pub fn apply(self, scenario: &mut Scenario) {
        set(&mut scenario.slowdown_bound, self.slowdown_bound);
    }
}
