//! Gridloom's own optimiser: simulated annealing from a constructed start.
//!
//! The temperature falls with the number of evaluations made, and not with the share of a budget
//! used, so the search is worth stopping at any time.

mod chain;
mod chains;
mod landscape;
mod leg;
mod moves;
mod norm;
mod start;

use std::sync::Arc;

use chain::Chain;
pub use chains::Chains;
use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::scenario::Weights;
use landscape::Landscape;

use super::{Beliefs, Front, Optimiser, Problem};

/// The temperature halves over this many evaluations, and then falls as their inverse.
const COOLING_EVALUATIONS: f64 = 10_000.0;
/// One evaluation in this many goes to a scout, which is a short greedy walk with other weights that widens the front.
const SCOUTING_PERIOD: u64 = 10;
/// Each scout in turn weighs the makespan by one of these.
const SCOUT_WEIGHTS: [f64; 4] = [0.3, 0.02, 0.1, 0.95];
/// A scout is replaced after this many evaluations.
const SCOUT_EVALUATIONS: u64 = 250;

/// An evaluation runs about this many worlds, as most changes are dropped long before the last.
const USUAL_WORLDS: usize = 32;

/// With no budget, the search runs its sites this many times, or fewer if that would be more than this much work.
const USUAL_SIMULATIONS: f64 = 320_000.0;
const USUAL_WORK: f64 = 1e8;
/// In a queue of this length, a job takes twice the work that it takes in a short one.
const LONG_QUEUE: f64 = 1_000.0;

fn temperature(landscape: &Landscape, evaluations: u64) -> f64 {
    landscape.tuning.first_temperature / (1.0 + evaluations as f64 / COOLING_EVALUATIONS)
}

/// The search as one chain.
pub struct Search {
    landscape: Arc<Landscape>,
    weights: Weights,
    random: Random,
    front: Front,
    /// The walk with the problem's own weights, which sets out from the best start.
    main: Option<Chain>,
    scout: Option<Chain>,
    evaluations: u64,
}

impl Search {
    /// At least one job must fit a site.
    pub fn new(problem: &Problem, beliefs: Beliefs, seed: u64) -> Self {
        Self {
            landscape: Landscape::new(problem, beliefs, seed).into(),
            weights: problem.weights,
            random: random::stream(seed, Stream::Search),
            front: Front::new(problem.weights),
            main: None,
            scout: None,
            evaluations: 0,
        }
    }

    /// About how many worlds an evaluation runs its sites in, on average.
    pub fn worlds_per_evaluation(&self) -> usize {
        self.landscape.worlds.len().min(USUAL_WORLDS)
    }

    /// About how much work an evaluation is, where running one job in a short queue counts as 1.
    fn work_per_evaluation(&self) -> f64 {
        let allocation = start::build(&self.landscape, start::RULES[0]);
        let jobs = self.landscape.job_count as f64;
        let squares = allocation.iter().map(|queue| queue.len() as f64 * queue.len() as f64);
        // A move takes a random job, which is likelier to be in a long queue, and mostly touches two queues.
        let queue_length = squares.sum::<f64>() / jobs;
        let jobs_run = (2.0 * queue_length).min(jobs);
        self.worlds_per_evaluation() as f64 * jobs_run * (1.0 + queue_length / LONG_QUEUE)
    }

    /// The evaluations that take a few seconds. They depend on the problem alone, and not on the computer.
    pub fn usual_evaluations(&self) -> u32 {
        let of_a_small_batch = USUAL_SIMULATIONS / self.worlds_per_evaluation() as f64;
        let affordable = USUAL_WORK / self.work_per_evaluation();
        (of_a_small_batch.min(affordable) as u32).max(start::RULES.len() as u32)
    }

    fn try_start(&mut self, rule: start::Rule) {
        let allocation = start::build(&self.landscape, rule);
        let chain = Chain::new(&self.landscape, allocation, self.weights, &mut self.front);
        if self.main.as_ref().is_none_or(|best| chain.energy < best.energy) {
            self.main = Some(chain);
        }
    }

    /// Advances the scout, or replaces it when its time is up.
    fn scout(&mut self) {
        let turn = self.evaluations / SCOUTING_PERIOD;
        if let Some(scout) = &mut self.scout
            && !turn.is_multiple_of(SCOUT_EVALUATIONS)
        {
            scout.step(&self.landscape, 0.0, &mut self.random, &mut self.front);
            return;
        }
        let scouts_so_far = turn / SCOUT_EVALUATIONS;
        let makespan = SCOUT_WEIGHTS[(scouts_so_far % SCOUT_WEIGHTS.len() as u64) as usize];
        let weights = Weights { makespan, turnaround: 1.0 - makespan };
        let best = self.front.best_for(weights).expect("the starts are on the front");
        let allocation = self.front.points()[best].allocation.clone();
        self.scout = Some(Chain::new(&self.landscape, allocation, weights, &mut self.front));
    }
}

impl Optimiser for Search {
    fn step(&mut self) {
        if let Some(&rule) = start::RULES.get(self.evaluations as usize) {
            self.try_start(rule);
        } else if self.evaluations.is_multiple_of(SCOUTING_PERIOD) {
            self.scout();
        } else if let Some(main) = &mut self.main {
            let temperature = temperature(&self.landscape, self.evaluations);
            main.step(&self.landscape, temperature, &mut self.random, &mut self.front);
        }
        self.evaluations += 1;
    }

    fn has_stalled(&self) -> bool {
        false
    }

    fn front(&self) -> &Front {
        &self.front
    }
}
