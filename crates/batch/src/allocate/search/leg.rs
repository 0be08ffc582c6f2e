//! What one chain does in one round, which is an errand that any thread or worker can run.

use gridloom_base::errands::{Errand, to_text};
use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::scenario::Weights;
use serde::{Deserialize, Serialize};

use super::chain::Chain;
use super::landscape::Landscape;
use crate::allocate::{Allocation, Candidate, Front};

/// A step of the errand makes this many evaluations in one world, and fewer in many.
const EVALUATIONS_PER_STEP: usize = 256;

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub from: Allocation,
    /// Jobs move only among these sites, of which at least one has a job.
    pub sites: Vec<usize>,
    /// The weights of the makespan and of the turnaround.
    pub weights: (f64, f64),
    pub temperature: f64,
    pub evaluations: u32,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    /// Where the chain stands at the end.
    pub allocation: Allocation,
    pub energy: f64,
    pub front: Vec<Candidate>,
}

pub(super) struct Leg {
    landscape: Landscape,
    sites: Vec<usize>,
    chain: Chain,
    front: Front,
    random: Random,
    temperature: f64,
    evaluations: u32,
    made: u32,
}

impl Leg {
    /// The front is thinned by `front_weights`, which are the problem's own.
    pub fn new(landscape: &Landscape, front_weights: Weights, order: Order) -> Self {
        let landscape = landscape.confined_to(&order.sites, &order.from);
        let mut front = Front::new(front_weights);
        let (makespan, turnaround) = order.weights;
        let chain =
            Chain::new(&landscape, order.from, Weights { makespan, turnaround }, &mut front);
        Self {
            landscape,
            sites: order.sites,
            chain,
            front,
            random: random::stream(order.seed, Stream::Search),
            temperature: order.temperature,
            evaluations: order.evaluations,
            made: 0,
        }
    }
}

impl Errand for Leg {
    fn step(&mut self) -> Option<String> {
        let in_a_step = EVALUATIONS_PER_STEP.div_ceil(self.landscape.worlds.len()) as u32;
        for _ in 0..in_a_step.min(self.evaluations - self.made) {
            self.chain.step(&self.landscape, self.temperature, &mut self.random, &mut self.front);
            self.made += 1;
        }
        if self.made < self.evaluations {
            return None;
        }
        let allocation = self.chain.allocation.clone();
        let energy = self.chain.energy;
        // Each site that gives up its makespan for its turnaround is a further point for the front.
        for &site in &self.sites {
            self.chain.put_least_work_first(&self.landscape, site, &mut self.front);
        }
        Some(to_text(&Outcome { allocation, energy, front: self.front.points().into() }))
    }

    fn progress(&self) -> f64 {
        f64::from(self.made) / f64::from(self.evaluations.max(1))
    }
}
