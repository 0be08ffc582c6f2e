//! Simulated annealing over layouts, on the makespan with a penalty for missing the aim.

use std::sync::Arc;

use gridloom_base::random::{self, Random, Stream};

use super::layout::Layout;
use super::moves::Mover;
use super::oracle::{Oracle, TRIALS_PER_ROUND};
use super::start::{self, Rule};
use crate::builder::Builder;
use crate::{Problem, Tally};

/// What falling short of the aim by a factor of e in the odds costs, in the logarithm of the makespan.
const PENALTY: f64 = 0.2;
const FIRST_TEMPERATURE: f64 = 0.006;
const LAST_TEMPERATURE: f64 = 0.0005;
/// The chains get fresh trials after this many moves.
const MOVES_PER_SALT: usize = 200;
/// The cost grows with this power of the replicas, so twice as many are worth it only for a makespan about 2% shorter.
const REPLICA_EXPONENT: f64 = 0.03;
const CHAINS: usize = 4;
/// The search may build or score this many replicas and messages for each task and edge of the graph.
const WORK_PER_PART: f64 = 10_000.0;
const MOST_WORK: f64 = 2e7;
/// A layout has at least this many rounds of fresh trials before it joins the front.
const SCREENING_ROUNDS: usize = 16;
/// A layout is not worth screening if one that is reliable enough costs at most this many times as much.
const COST_TOLERANCE: f64 = 1.002;
/// A chain's trials hold about this many failures at the aim.
const FAILURES_SEEN: f64 = 100.0;
const MOST_ROUNDS: usize = 16;
/// Moves rank the nodes as if each did half of the work, with this weight on its failure rate.
const MOVE_CAUTION: f64 = 0.3;

/// A layout, and how it did in trials.
#[derive(Clone)]
pub(super) struct Found {
    pub layout: Layout,
    /// The makespan, raised a little for the replicas that it takes.
    pub cost: f64,
    /// The logarithm of the odds of success. It is infinite until the layout has had trials.
    pub log_odds: f64,
}

pub(super) struct Search {
    builder: Builder,
    oracle: Oracle,
    random: Random,
    /// The tasks by bottom level, which is the order of every starting layout.
    order: Vec<usize>,
    /// All nodes, best first.
    nodes: Vec<usize>,
    /// HEFT's makespan, by which patience is scaled.
    time_scale: f64,
    /// The logarithm of the odds to reach.
    pub aim: f64,
    /// The salts of the rounds of trials on which the chains are compared.
    salts: Vec<u64>,
    /// The starting rules that are still to be tried.
    rules: Vec<Rule>,
    /// The present state of each annealing chain.
    chains: Vec<Found>,
    moves: usize,
    /// The replicas and messages built or scored so far. The search ends when they reach `budget`.
    work: f64,
    budget: f64,
    /// The Pareto front of cost and reliability, shortest first. Its odds come from trials that did not choose it.
    pub front: Vec<Found>,
}

/// The logarithm of the odds of success, which is kept finite even if every trial went one way.
fn log_odds(tally: Tally) -> f64 {
    let failures = tally.trials - tally.successes;
    libm::log((f64::from(tally.successes) + 0.5) / (f64::from(failures) + 0.5))
}

impl Search {
    pub fn new(problem: Arc<Problem>, aim: f64, time_scale: f64, effort: f64, seed: u64) -> Self {
        let mut random = random::stream(seed, Stream::Planning);
        let trials = FAILURES_SEEN * (1.0 + libm::exp(aim));
        let rounds = (trials / f64::from(TRIALS_PER_ROUND)).ceil().min(MOST_ROUNDS as f64);
        let size = (problem.graph.tasks.len() + problem.graph.edges.len()) as f64;
        Self {
            oracle: Oracle::new(&mut random),
            salts: Oracle::draw_salts(rounds as usize, &mut random),
            random,
            order: problem.by_bottom_level(),
            nodes: start::ranked_nodes(&problem, 2, MOVE_CAUTION),
            time_scale,
            aim,
            rules: start::rules(&problem),
            chains: Vec::new(),
            moves: 0,
            work: 0.0,
            budget: effort * (WORK_PER_PART * size).min(MOST_WORK),
            front: Vec::new(),
            builder: Builder::new(problem),
        }
    }

    pub fn progress(&self) -> f64 {
        if self.rules.is_empty() { (self.work / self.budget).min(1.0) } else { 0.0 }
    }

    /// Tries one starting rule or one move, and says whether the search has ended.
    pub fn step(&mut self) -> bool {
        if let Some(rule) = self.rules.pop() {
            self.try_start(rule);
            return false;
        }
        let progress = self.progress();
        // The chains race, and the last is left alone for the second half.
        let racing = (CHAINS as f64 * (1.0 - 2.0 * progress)).ceil().max(1.0) as usize;
        if self.chains.len() > racing || self.moves.is_multiple_of(MOVES_PER_SALT) {
            self.salts = Oracle::draw_salts(self.salts.len(), &mut self.random);
            self.rescore(racing);
        }
        self.moves += 1;
        let temperature =
            FIRST_TEMPERATURE * libm::pow(LAST_TEMPERATURE / FIRST_TEMPERATURE, progress);
        self.anneal(self.moves % self.chains.len(), temperature);
        progress >= 1.0
    }

    pub fn schedule_of(&mut self, layout: &Layout) -> crate::Schedule {
        layout.build(&mut self.builder);
        self.builder.schedule.clone()
    }

    /// What the annealing minimises.
    fn energy(&self, found: &Found) -> f64 {
        let shortfall = (self.aim - found.log_odds).max(0.0);
        libm::log(found.cost.max(f64::MIN_POSITIVE)) + PENALTY * shortfall
    }

    /// The logarithm of the odds of the schedule last built, in one round of trials for each salt.
    fn score(&mut self, salts: &[u64]) -> f64 {
        let schedule = &self.builder.schedule;
        // A round of trials counts as half the work of building the schedule.
        self.work += 0.5 * (salts.len() * schedule.size()) as f64;
        log_odds(self.oracle.tally(&self.builder.problem, schedule, salts))
    }

    /// Gives `layout` its cost. It must be the layout last built.
    fn with_cost(&mut self, layout: Layout) -> Found {
        let schedule = &self.builder.schedule;
        self.work += schedule.size() as f64;
        let replicas_per_task = schedule.replicas.len() as f64 / self.order.len() as f64;
        let cost = schedule.makespan(&self.builder.problem)
            * libm::pow(replicas_per_task, REPLICA_EXPONENT);
        Found { layout, cost, log_odds: f64::INFINITY }
    }

    /// Builds the layout of a starting rule, which becomes a chain if it is among the best. This work is free.
    fn try_start(&mut self, rule: Rule) {
        let layout = start::build(&mut self.builder, &self.order, rule, self.time_scale);
        let mut state = self.with_cost(layout);
        state.log_odds = self.score(&self.salts.clone());
        self.screen(&state);
        self.chains.push(state);
        self.keep_best(CHAINS);
        self.work = 0.0;
    }

    fn keep_best(&mut self, count: usize) {
        let mut chains = std::mem::take(&mut self.chains);
        chains.sort_by(|a, b| self.energy(a).total_cmp(&self.energy(b)));
        chains.truncate(count);
        self.chains = chains;
    }

    /// Scores the chains again and keeps the best `racing`. Fresh trials keep a chain from fitting the luck of one set.
    fn rescore(&mut self, racing: usize) {
        for index in 0..self.chains.len() {
            self.chains[index].layout.build(&mut self.builder);
            self.chains[index].log_odds = self.score(&self.salts.clone());
        }
        self.keep_best(racing);
    }

    /// Tries one move on the chain at `index`.
    fn anneal(&mut self, index: usize, temperature: f64) {
        let present = &self.chains[index];
        let mut mover =
            Mover { problem: &self.builder.problem, nodes: &self.nodes, random: &mut self.random };
        let Some(layout) = mover.changed(&present.layout) else {
            self.work += self.order.len() as f64;
            return;
        };
        let allowed = self.energy(present) + random::exponential(&mut self.random, temperature);
        layout.build(&mut self.builder);
        let mut state = self.with_cost(layout);
        // Trials can only raise the energy, so a layout that already costs too much needs none.
        if self.energy(&state) > allowed {
            return;
        }
        state.log_odds = self.score(&self.salts.clone());
        if self.energy(&state) <= allowed {
            self.screen(&state);
            self.chains[index] = state;
        }
    }

    /// Gives a layout more trials if it looks good enough for the front, and adds it if it is. `found` must be the
    /// layout last built.
    fn screen(&mut self, found: &Found) {
        let is_most_reliable = self.front.last().is_none_or(|best| best.log_odds < found.log_odds);
        let is_of_use = found.log_odds >= self.aim || is_most_reliable;
        // Once the annealing has begun, reliability beyond the aim earns nothing.
        let credited =
            if self.rules.is_empty() { found.log_odds.min(self.aim) } else { found.log_odds };
        if !is_of_use || self.is_dominated(found.cost * COST_TOLERANCE, credited) {
            return;
        }
        let rounds = SCREENING_ROUNDS.max(2 * self.salts.len());
        let salts = Oracle::draw_salts(rounds, &mut self.random);
        let found = Found { log_odds: self.score(&salts), ..found.clone() };
        if !self.is_dominated(found.cost, found.log_odds) {
            self.front.retain(|other| other.cost < found.cost || other.log_odds > found.log_odds);
            let place = self.front.partition_point(|other| other.cost < found.cost);
            self.front.insert(place, found);
        }
    }

    /// Whether a layout on the front is at least as good in both respects.
    fn is_dominated(&self, cost: f64, log_odds: f64) -> bool {
        self.front.iter().any(|other| other.cost <= cost && other.log_odds >= log_odds)
    }
}
