//! The settings of the optimisers, which allocate a whole batch of jobs to sites at once.

use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use crate::Named;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Optimize {
    pub method: Method,
    pub knows: Knows,
    pub weights: Weights,
    /// The optimiser stops at whichever of `evaluations` and `seconds` comes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluations: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// How many chains `search` runs side by side. Without it there are four, or one if `evaluations` is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chains: Option<u32>,
    /// A calibration runs each pair of operators this many times.
    pub repeats: u32,
    pub genetic: Genetic,
}

impl Default for Optimize {
    fn default() -> Self {
        Self {
            method: Method::default(),
            knows: Knows::default(),
            weights: Weights::PAPER,
            evaluations: None,
            seconds: None,
            chains: None,
            repeats: 30,
            genetic: Genetic::CALIB_GA,
        }
    }
}

impl Optimize {
    pub const USUAL_CHAINS: u32 = 4;

    /// A stored scenario that has evaluations and no chains records a run of one chain, and must go on repeating it.
    pub fn chain_count(&self) -> u32 {
        self.chains.unwrap_or(if self.evaluations.is_some() { 1 } else { Self::USUAL_CHAINS })
    }
}

named_enum! {
    /// What looks for a good allocation.
    #[derive(Default)]
    Method, "method" {
        #[default]
        Search = "search": "Gridloom's own annealing search.",
        CalibGa = "calib-ga" | "ga": "The genetic algorithm of Yaurima et al.",
    }
}

named_enum! {
    /// What an optimiser is told of run times. Its result is always scored on the actual ones.
    #[derive(Default)]
    Knows, "kind of knowledge" {
        #[default]
        Estimates = "estimates": "It sees only estimates, as the heuristics do.",
        Actual = "actual": "It sees the actual run times, which no real scheduler could.",
    }
}

/// The weights of the ordered weighted average (OWA) that an optimiser minimises. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    pub makespan: f64,
    pub turnaround: f64,
}

impl Weights {
    /// These follow from equation 2 of Yaurima et al., for two criteria.
    pub const PAPER: Self = Self { makespan: 0.75, turnaround: 0.25 };
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.makespan, self.turnaround)
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (makespan, turnaround) = typed
            .split_once([',', ':'])
            .ok_or("Write the weights as makespan,turnaround, such as 0.75,0.25.")?;
        Ok(Self {
            makespan: text::parse_number(makespan)?,
            turnaround: text::parse_number(turnaround)?,
        })
    }
}

serde_as_text!(Weights);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Genetic {
    pub population: u32,
    /// How many individuals compete to be each parent.
    pub tournament: u32,
    pub crossover: Crossover,
    pub crossover_rate: f64,
    pub mutation: Mutation,
    /// The chance that each child is mutated.
    pub mutation_rate: f64,
    /// The algorithm stops after this many generations without gain.
    pub patience: u32,
}

impl Genetic {
    pub const CALIB_GA: Self = Self {
        population: 100,
        tournament: 2,
        crossover: Crossover::Obxm,
        crossover_rate: 0.9,
        mutation: Mutation::Insert,
        mutation_rate: 0.01,
        patience: 10,
    };
}

impl Default for Genetic {
    fn default() -> Self {
        Self::CALIB_GA
    }
}

named_enum! {
    /// How two parents make a child.
    Crossover, "crossover" {
        Osxm = "OSXM": "Parent 1 before the segment, parent 2 within it, then the rest from parent 1.",
        Tpm = "TPM": "Parent 1 on both sides of the segment, and the rest from parent 2 between them.",
        Obxm = "OBXM": "Parent 1's masked columns, then the rest from parent 2.",
        Ppxm = "PPXM": "Each bit of the mask names the parent that gives its next column.",
        Osxms = "OSXMS": "OSXM, with each copied part sorted by width.",
        Obxms = "OBXMS": "OBXM, with parent 1's part sorted by width.",
    }
}

impl Crossover {
    /// Whether a mask picks each parent's columns. Otherwise a segment does.
    pub fn has_mask(self) -> bool {
        match self {
            Self::Obxm | Self::Obxms | Self::Ppxm => true,
            Self::Osxm | Self::Osxms | Self::Tpm => false,
        }
    }
}

named_enum! {
    /// A small change to every queue at once.
    Mutation, "mutation" {
        Insert = "Queue_Insert" | "insert": "Moves one column to another place.",
        Swap = "Queue_Swap" | "swap": "Swaps two columns.",
        Switch = "Queue_Switch" | "switch": "Swaps a column with the next.",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Crossover(Crossover),
    Mutation(Mutation),
}

impl Operator {
    pub fn all() -> Vec<Self> {
        let crossovers = Crossover::ALL.iter().copied().map(Self::Crossover);
        crossovers.chain(Mutation::ALL.iter().copied().map(Self::Mutation)).collect()
    }

    pub fn name_and_summary(self) -> (&'static str, &'static str) {
        match self {
            Self::Crossover(kind) => (kind.name(), kind.summary()),
            Self::Mutation(kind) => (kind.name(), kind.summary()),
        }
    }
}

impl FromStr for Operator {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match (Crossover::parse(typed), Mutation::parse(typed)) {
            (Ok(crossover), _) => Ok(Self::Crossover(crossover)),
            (_, Ok(mutation)) => Ok(Self::Mutation(mutation)),
            (Err(no_crossover), Err(no_mutation)) => Err(format!("{no_crossover} {no_mutation}")),
        }
    }
}
