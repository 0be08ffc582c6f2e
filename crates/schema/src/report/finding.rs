//! What a study found of its claims.

use serde::{Deserialize, Serialize};

named_enum! {
    /// Whether a study bears a claim out. The summary is what a reader is shown.
    Verdict, "verdict" {
        Holds = "holds": "Holds",
        HoldsInPart = "holds-in-part": "Holds in part",
        DoesNotHold = "does-not-hold": "Does not hold",
        TooFewRuns = "too-few-runs": "Too few runs to tell",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub claim: String,
    pub verdict: Verdict,
    /// The figures of all the cases, and why there is no verdict if there is none, in a sentence or two.
    pub measured: String,
    /// There are none if the runs that the claim needs are missing.
    pub cases: Vec<CaseFinding>,
}

/// A claim's figure for one strategy, by one metric, under one set of conditions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseFinding {
    /// What sets this case apart from the claim's others.
    pub name: String,
    pub value: f64,
    /// Half the width of the 95% interval. Repeats that are all alike have none.
    pub margin: Option<f64>,
    /// It is `None` if the runs cannot tell.
    pub holds: Option<bool>,
    /// The value in words.
    pub measured: String,
}
