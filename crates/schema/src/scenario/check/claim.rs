//! Checks that a claim makes sense by itself. One that does not fit its sweeps only gets no verdict, so that
//! editing a sweep never stops a study.

use super::Check;
use crate::report::Gauge;
use crate::scenario::{Claim, Figure, SECONDS_KEY, Study};

const MOST_CLAIMS: f64 = 100.0;
const NO_BOUND: &str = "A claim needs a bound: above, at_least, below or at_most.";
const NO_RIVALS: &str =
    "A ratio needs strategies to compare against, and no other figure takes them.";

impl Check {
    pub(super) fn claims(&mut self, study: &Study) {
        let count = study.claims.len() as f64;
        self.within("study.claims", "The number of claims", count, 0.0, MOST_CLAIMS);
        for (index, claim) in study.claims.iter().enumerate() {
            self.claim(&format!("study.claims[{index}]"), claim);
        }
    }

    fn claim(&mut self, path: &str, claim: &Claim) {
        let key = |name: &str| format!("{path}.{name}");
        let bounds = [claim.above, claim.at_least, claim.below, claim.at_most];
        self.require(bounds.iter().any(Option::is_some), path, NO_BOUND);
        self.require(!claim.of.is_empty(), &key("of"), "Name what the claim is about.");
        self.require(!claim.metrics.is_empty(), &key("metrics"), "Name at least one metric.");

        let is_ratio = claim.figure == Figure::Ratio;
        self.require(is_ratio != claim.against.is_empty(), &key("against"), NO_RIVALS);
        self.require(is_ratio || claim.against_sweep.is_none(), &key("against_sweep"), NO_RIVALS);
        let is_rank = claim.figure == Figure::Rank;
        self.require(is_rank || claim.among.is_none(), &key("among"), "Only a rank takes among.");
        let averages_p = claim.figure == Figure::P && !claim.over.is_empty();
        self.require(!averages_p, &key("over"), "P-values cannot be averaged.");

        // A rank may name a criterion, which only its sweep knows.
        if !is_rank {
            for metric in claim.metrics.iter().filter(|metric| *metric != SECONDS_KEY) {
                if let Err(unknown) = Gauge::of(metric) {
                    self.refuse(&key("metrics"), &unknown);
                }
            }
        }
    }
}
