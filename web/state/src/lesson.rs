//! The lessons, as far as the state knows them: the address and the scenario of each.

use gridloom_schema::scenario::Example;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lesson {
    Backfill,
    Estimates,
    Brokers,
    Genetic,
    Replicas,
    Market,
    FairShare,
    Carbon,
}

impl Lesson {
    pub const ALL: [Self; 8] = [
        Self::Backfill,
        Self::Estimates,
        Self::Brokers,
        Self::Genetic,
        Self::Replicas,
        Self::Market,
        Self::FairShare,
        Self::Carbon,
    ];

    /// The lesson's word in an address. Links hold these, so they never change.
    pub fn slug(self) -> &'static str {
        match self {
            Self::Backfill => "backfill",
            Self::Estimates => "estimates",
            Self::Brokers => "brokers",
            Self::Genetic => "genetic",
            Self::Replicas => "replicas",
            Self::Market => "market",
            Self::FairShare => "fair-share",
            Self::Carbon => "carbon",
        }
    }

    pub fn hash(self) -> String {
        format!("#/lesson/{}", self.slug())
    }

    pub fn example(self) -> Example {
        match self {
            Self::Backfill => Example::Typed,
            Self::Estimates => Example::Estimates,
            Self::Brokers => Example::ThreeSites,
            Self::Genetic => Example::Genetic,
            Self::Replicas => Example::ReplicaCost,
            Self::Market => Example::Testbed,
            Self::FairShare => Example::FairShare,
            Self::Carbon => Example::Carbon,
        }
    }
}
