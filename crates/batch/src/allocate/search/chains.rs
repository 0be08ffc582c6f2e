//! The search as several chains, which go in rounds and can each have a core.
//!
//! A site's schedule depends on its own queue alone. So in each round the sites are dealt into groups, a chain improves
//! each group, and all their gains are put together. One chain in four is a scout, which widens the front.

use std::sync::Arc;

use gridloom_base::errands::{Errand, Errands, from_text};
use gridloom_base::random;
use gridloom_schema::scenario::Weights;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::leg::{Leg, Order, Outcome};
use super::{Search, start, temperature};
use crate::allocate::{Allocation, Front, Optimiser};

/// A chain does at most this much work in a round, which takes about a tenth of a second. The search does as much as a
/// single chain before it branches, as less is not worth sharing out.
const WORK_PER_LEG: f64 = 1.5e6;
/// However large the batch is, a chain makes this many evaluations in a round, to be worth setting up.
const FEWEST_PER_LEG: u32 = 50;
/// The losses that the chains accept add up, so each is this much cooler than a single chain would be.
const COOLER: f64 = 0.25;
const CHAINS_PER_SCOUT: usize = 4;
/// A group has at least this many sites, so that its jobs have somewhere to go.
const SMALLEST_GROUP: usize = 2;
/// A scout's weight on the makespan is drawn between these.
const LEAST_SCOUT_WEIGHT: f64 = 0.002;
const MOST_SCOUT_WEIGHT: f64 = 0.6;

/// The round that is under way.
struct Round {
    /// The chains that are not scouts come first, and take these groups of sites in turn.
    groups: Vec<Vec<usize>>,
    evaluations: u32,
}

pub struct Chains {
    /// The single chain with which the search opens. It keeps the front and the count of evaluations to the end.
    search: Search,
    count: usize,
    opening_evaluations: u64,
    evaluations_per_leg: u32,
    /// Where the main chains stand. There is none during the opening.
    allocation: Option<Allocation>,
    round: Option<Round>,
    pub errands: Errands,
}

impl Chains {
    /// `count` is at least 2.
    pub fn new(search: Search, count: usize) -> Self {
        let affordable = (WORK_PER_LEG / search.work_per_evaluation()) as u32;
        let landscape = Arc::clone(&search.landscape);
        let weights = search.weights;
        let begin = move |order: &str| -> Box<dyn Errand> {
            Box::new(Leg::new(&landscape, weights, from_text(order)))
        };
        Self {
            search,
            count,
            opening_evaluations: u64::from(affordable).max(start::RULES.len() as u64),
            evaluations_per_leg: affordable.max(FEWEST_PER_LEG),
            allocation: None,
            round: None,
            errands: Errands::new(Arc::new(begin)),
        }
    }

    pub fn front(&self) -> &Front {
        self.search.front()
    }

    pub fn has_branched(&self) -> bool {
        self.search.evaluations >= self.opening_evaluations
    }

    /// How many evaluations of the round under way are done. They count only once it ends.
    pub fn evaluations_under_way(&self) -> f64 {
        self.round
            .as_ref()
            .map_or(0.0, |round| f64::from(round.evaluations) * self.errands.progress())
    }

    /// Does a little work, and gives the number of evaluations that have ended with it. A round makes at most `most`.
    pub fn advance(&mut self, most: u32) -> u32 {
        if !self.has_branched() {
            self.search.step();
            return 1;
        }
        if self.round.is_none() {
            self.begin_round(most.min(self.evaluations_per_leg.saturating_mul(self.count as u32)));
            return 0;
        }
        self.errands.step().map_or(0, |outcomes| self.end_round(outcomes))
    }

    fn main_count(&self) -> usize {
        self.count - self.count.div_ceil(CHAINS_PER_SCOUT)
    }

    /// Deals the sites into groups at random. The sites with jobs go first, so that each group has one.
    fn deal_sites(&mut self, allocation: &Allocation) -> Vec<Vec<usize>> {
        let mut sites: Vec<usize> = (0..allocation.len()).collect();
        sites.shuffle(&mut self.search.random);
        sites.sort_by_key(|&site| allocation[site].is_empty());
        let with_jobs = allocation.iter().filter(|queue| !queue.is_empty()).count();
        let count = (sites.len() / SMALLEST_GROUP).clamp(1, self.main_count().min(with_jobs));
        (0..count).map(|group| sites.iter().copied().skip(group).step_by(count).collect()).collect()
    }

    fn begin_round(&mut self, evaluations: u32) {
        let opened_with =
            || self.search.main.as_ref().expect("the starts come first").allocation.clone();
        let allocation = self.allocation.take().unwrap_or_else(opened_with);
        let groups = self.deal_sites(&allocation);
        let mut orders = Vec::new();
        for chain in 0..self.count {
            let share = (evaluations as usize + chain) / self.count;
            let Weights { makespan, turnaround } = self.search.weights;
            let main = Order {
                from: allocation.clone(),
                sites: groups[chain % groups.len()].clone(),
                weights: (makespan, turnaround),
                temperature: COOLER * temperature(&self.search.landscape, self.search.evaluations),
                evaluations: share as u32,
                seed: self.search.random.random(),
            };
            orders.push(if chain < self.main_count() { main } else { self.as_scout(main) });
        }
        self.errands.begin_round(&orders);
        self.allocation = Some(allocation);
        self.round = Some(Round { groups, evaluations });
    }

    /// A scout walks greedily over all sites, from the point of the front that suits its own weights.
    fn as_scout(&mut self, order: Order) -> Order {
        let makespan =
            random::log_uniform(&mut self.search.random, LEAST_SCOUT_WEIGHT, MOST_SCOUT_WEIGHT);
        let turnaround = 1.0 - makespan;
        let front = self.front();
        let best =
            front.best_for(Weights { makespan, turnaround }).expect("the starts are on the front");
        Order {
            from: front.points()[best].allocation.clone(),
            sites: (0..order.from.len()).collect(),
            weights: (makespan, turnaround),
            temperature: 0.0,
            ..order
        }
    }

    /// Takes each group's queues from the chain that did best on it.
    fn end_round(&mut self, outcomes: Vec<Outcome>) -> u32 {
        let Round { groups, evaluations } = self.round.take().expect("a round is under way");
        for point in outcomes.iter().flat_map(|outcome| &outcome.front) {
            self.search.front.offer(&point.allocation, point.fitness);
        }
        let main_outcomes = &outcomes[..self.main_count()];
        let allocation = self.allocation.as_mut().expect("the round began from an allocation");
        for (index, sites) in groups.iter().enumerate() {
            let of_group = main_outcomes.iter().skip(index).step_by(groups.len());
            let best =
                of_group.min_by(|a, b| a.energy.total_cmp(&b.energy)).expect("a group has a chain");
            for &site in sites {
                allocation[site].clone_from(&best.allocation[site]);
            }
        }
        self.search.evaluations += u64::from(evaluations);
        evaluations
    }
}
