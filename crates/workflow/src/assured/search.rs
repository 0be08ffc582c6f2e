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
/// At the start and at the end.
const TEMPERATURES: (f64, f64) = (0.006, 0.0005);
const MOVES_PER_SALT: usize = 200;
/// Twice the replicas are worth it only for a makespan about 2% shorter.
const THRIFT: f64 = 0.03;
const CHAINS: usize = 4;
/// Replicas and messages built or scored, for each task and edge of the graph.
const WORK_PER_PART: f64 = 10_000.0;
const MOST_WORK: f64 = 2e7;
const SCREENING_ROUNDS: usize = 16;
/// A chain's trials hold about this many failures at the aim.
const FAILURES_SEEN: f64 = 100.0;
const MOST_ROUNDS: usize = 16;

/// A layout, and how it did in trials that it was not chosen on.
#[derive(Clone)]
pub(super) struct Found {
    pub layout: Layout,
    /// The makespan, raised a little for the replicas that it takes.
    pub cost: f64,
    pub odds: f64,
}

pub(super) struct Search {
    builder: Builder,
    oracle: Oracle,
    random: Random,
    order: Vec<usize>,
    nodes: Vec<usize>,
    time_scale: f64,
    /// The logarithm of the odds to reach.
    pub aim: f64,
    salts: Vec<u64>,
    rules: Vec<Rule>,
    chains: Vec<Found>,
    moves: usize,
    work: f64,
    budget: f64,
    /// None is both longer and less reliable than another. Shortest first.
    pub front: Vec<Found>,
}

/// As a logarithm, and finite even if every trial went one way.
fn odds(tally: Tally) -> f64 {
    libm::log(
        (f64::from(tally.successes) + 0.5) / (f64::from(tally.trials - tally.successes) + 0.5),
    )
}

impl Search {
    pub fn new(problem: Arc<Problem>, aim: f64, time_scale: f64, effort: f64, seed: u64) -> Self {
        let mut random = random::stream(seed, Stream::Planning);
        let rounds = (FAILURES_SEEN * (1.0 + libm::exp(aim)) / f64::from(TRIALS_PER_ROUND))
            .ceil()
            .min(MOST_ROUNDS as f64);
        let size = (problem.graph.tasks.len() + problem.graph.edges.len()) as f64;
        Self {
            oracle: Oracle::new(&mut random),
            salts: Oracle::draw_salts(rounds as usize, &mut random),
            random,
            order: problem.by_bottom_level(),
            nodes: start::ranked_nodes(&problem, 2, 0.3),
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

    /// Says whether the search has ended.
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
        let temperature = TEMPERATURES.0 * libm::pow(TEMPERATURES.1 / TEMPERATURES.0, progress);
        self.anneal(self.moves % self.chains.len(), temperature);
        progress >= 1.0
    }

    pub fn schedule_of(&mut self, layout: &Layout) -> crate::Schedule {
        layout.build(&mut self.builder);
        self.builder.schedule.clone()
    }

    fn energy(&self, found: &Found) -> f64 {
        libm::log(found.cost.max(f64::MIN_POSITIVE)) + PENALTY * (self.aim - found.odds).max(0.0)
    }

    fn score(&mut self, salts: &[u64]) -> f64 {
        let schedule = &self.builder.schedule;
        self.work +=
            0.5 * (salts.len() * (schedule.replicas.len() + schedule.deliveries.len())) as f64;
        odds(self.oracle.tally(&self.builder.problem, schedule, salts))
    }

    fn built(&mut self, layout: Layout) -> Found {
        let schedule = &self.builder.schedule;
        self.work += (schedule.replicas.len() + schedule.deliveries.len()) as f64;
        let copies = schedule.replicas.len() as f64 / self.order.len() as f64;
        Found {
            layout,
            cost: schedule.makespan(&self.builder.problem) * libm::pow(copies, THRIFT),
            odds: f64::INFINITY,
        }
    }

    fn try_start(&mut self, rule: Rule) {
        let layout = start::build(&mut self.builder, &self.order, rule, self.time_scale);
        let mut state = self.built(layout);
        state.odds = self.score(&self.salts.clone());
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

    /// Fresh trials keep a chain from fitting the luck of one set.
    fn rescore(&mut self, racing: usize) {
        for index in 0..self.chains.len() {
            self.chains[index].layout.build(&mut self.builder);
            self.chains[index].odds = self.score(&self.salts.clone());
        }
        self.keep_best(racing);
    }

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
        let mut state = self.built(layout);
        if self.energy(&state) > allowed {
            return;
        }
        state.odds = self.score(&self.salts.clone());
        if self.energy(&state) <= allowed {
            self.screen(&state);
            self.chains[index] = state;
        }
    }

    /// `found` must be the layout last built. If it looks good enough for the front, it gets more trials.
    fn screen(&mut self, found: &Found) {
        let is_beaten = |front: &[Found], cost: f64, odds: f64| {
            front.iter().any(|other| other.cost <= cost && other.odds >= odds)
        };
        let is_of_use =
            found.odds >= self.aim || self.front.last().is_none_or(|best| best.odds < found.odds);
        if !is_of_use
            || is_beaten(
                &self.front,
                found.cost * 1.002,
                if self.rules.is_empty() { found.odds.min(self.aim) } else { found.odds },
            )
        {
            return;
        }
        let salts =
            Oracle::draw_salts(SCREENING_ROUNDS.max(2 * self.salts.len()), &mut self.random);
        let found = Found { odds: self.score(&salts), ..found.clone() };
        if !is_beaten(&self.front, found.cost, found.odds) {
            self.front.retain(|other| other.cost < found.cost || other.odds > found.odds);
            self.front.insert(self.front.partition_point(|other| other.cost < found.cost), found);
        }
    }
}
