//! An errand of simulated annealing over layouts, on the makespan with a penalty for missing an aim. The aim is the
//! floor of the chain's band, and in the end rises to its ceiling. The chain keeps the shortest layouts that it meets
//! on the way.

use std::sync::Arc;

use gridloom_base::errands::{Errand, to_text};
use gridloom_base::random::{self, Random, Stream};
use serde::{Deserialize, Serialize};

use super::band::Band;
use super::bench::{Bench, Ground, Score, rounds_for};
use super::layout::Layout;
use super::moves::Mover;
use super::oracle::Oracle;
use super::start::{self, Rule};

const FIRST_TEMPERATURE: f64 = 0.006;
const LAST_TEMPERATURE: f64 = 0.0005;
/// The walks get fresh trials after this many moves.
const MOVES_PER_SALT: usize = 200;
/// A chain begins with this many walks, which race until one is left.
pub(super) const WALKS: usize = 4;
/// The race takes this share of the work.
const RACING_SHARE: f64 = 0.3;
/// The aim rises during this last share of the work. A walk that began with a high aim would settle on few nodes, with
/// no messages to lose, and never find its way back to a shorter layout.
const RISING_SHARE: f64 = 0.2;
/// A chain may build or try this many replicas and messages for each task and edge of the graph.
const WORK_PER_PART: f64 = 6_000.0;
const MOST_WORK: f64 = 1.2e7;
/// A layout has at least this many rounds of fresh trials before it joins the front.
const SCREENING_ROUNDS: usize = 16;
/// A layout is not worth screening if one that is reliable enough costs at most this many times as much.
const COST_TOLERANCE: f64 = 1.004;
/// Moves rank the nodes as if each did half of the work, with this weight on its failure rate.
const MOVE_CAUTION: f64 = 0.3;

/// A chain's outcome is a list of these.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Found {
    pub layout: Layout,
    pub score: Score,
}

pub(super) struct Chain {
    bench: Bench,
    random: Random,
    band: Band,
    /// All nodes, best first.
    nodes: Vec<usize>,
    /// The rules of the walks that are yet to begin.
    rules: Vec<Rule>,
    /// The present state of each walk.
    walks: Vec<Found>,
    /// The salts of the rounds of trials on which the walks are compared.
    salts: Vec<u64>,
    moves: usize,
    /// The chain ends when the bench's work reaches this.
    budget: f64,
    /// The Pareto front of cost and reliability. Its odds come from trials that did not choose it.
    front: Vec<Found>,
}

impl Chain {
    pub fn new(ground: &Arc<Ground>, band: Band, rules: Vec<Rule>) -> Self {
        let graph = &ground.problem.graph;
        let size = (graph.tasks.len() + graph.edges.len()) as f64;
        let seed = random::derived_seed(ground.seed, band.index());
        let mut random = random::stream(seed, Stream::Planning);
        Self {
            bench: Bench::new(ground),
            salts: Oracle::draw_salts(rounds_for(band.floor()), &mut random),
            random,
            band,
            nodes: start::ranked_nodes(&ground.problem, 2, MOVE_CAUTION),
            rules,
            walks: Vec::new(),
            moves: 0,
            budget: ground.effort * (WORK_PER_PART * size).min(MOST_WORK),
            front: Vec::new(),
        }
    }

    fn aim(&self) -> f64 {
        let risen = (1.0 - (1.0 - self.progress()) / RISING_SHARE).max(0.0);
        self.band.floor() + risen * (self.band.ceiling() - self.band.floor())
    }

    /// Gives the walks fresh trials, so that none fits the luck of one set, and keeps the best `racing`.
    fn rescore(&mut self, racing: usize) {
        self.salts = Oracle::draw_salts(self.salts.len(), &mut self.random);
        for walk in &mut self.walks {
            walk.layout.build(&mut self.bench.builder);
            walk.score.log_odds = self.bench.log_odds(&self.salts);
        }
        let floor = self.band.floor();
        self.walks.sort_by(|a, b| a.score.energy(floor).total_cmp(&b.score.energy(floor)));
        self.walks.truncate(racing);
    }

    /// Tries one move on the walk at `index`.
    fn anneal(&mut self, index: usize, temperature: f64) {
        let aim = self.aim();
        let present = &self.walks[index];
        let problem = &self.bench.ground.problem;
        let mut mover = Mover { problem, nodes: &self.nodes, random: &mut self.random };
        let Some(layout) = mover.changed(&present.layout) else {
            self.bench.work += present.layout.order.len() as f64;
            return;
        };
        let allowed =
            present.score.energy(aim) + random::exponential(&mut self.random, temperature);
        layout.build(&mut self.bench.builder);
        let mut score = self.bench.untried_score();
        // Trials can only raise the energy, so a layout that already costs too much needs none.
        if score.energy(aim) > allowed {
            return;
        }
        score.log_odds = self.bench.log_odds(&self.salts);
        if score.energy(aim) <= allowed {
            let found = Found { layout, score };
            self.screen(&found, aim);
            self.walks[index] = found;
        }
    }

    /// Gives a layout more trials if it looks good enough for the front, and adds it if it is. `found` must be the
    /// layout last built.
    fn screen(&mut self, Found { layout, score }: &Found, aim: f64) {
        let is_most_reliable = self.front.iter().all(|other| other.score.log_odds < score.log_odds);
        let is_of_use = score.log_odds >= aim || is_most_reliable;
        // Reliability beyond the aim earns nothing.
        let credited = Score {
            cost: score.cost * COST_TOLERANCE,
            log_odds: score.log_odds.min(aim),
            ..*score
        };
        if !is_of_use || self.is_covered(credited) {
            return;
        }
        let rounds = SCREENING_ROUNDS.max(2 * self.salts.len());
        let salts = Oracle::draw_salts(rounds, &mut self.random);
        let score = Score { log_odds: self.bench.log_odds(&salts), ..*score };
        if !self.is_covered(score) {
            self.front.retain(|other| !score.covers(other.score));
            self.front.push(Found { layout: layout.clone(), score });
        }
    }

    fn is_covered(&self, score: Score) -> bool {
        self.front.iter().any(|other| other.score.covers(score))
    }
}

impl Errand for Chain {
    fn step(&mut self) -> Option<String> {
        if let Some(rule) = self.rules.pop() {
            let layout = self.bench.build_by_rule(rule);
            self.walks.push(Found { layout, score: self.bench.untried_score() });
            return None;
        }
        let progress = self.progress();
        let racing = (WALKS as f64 * (1.0 - progress / RACING_SHARE)).ceil().max(1.0) as usize;
        if self.walks.len() > racing || self.moves.is_multiple_of(MOVES_PER_SALT) {
            self.rescore(racing);
        }
        self.moves += 1;
        let temperature =
            FIRST_TEMPERATURE * libm::pow(LAST_TEMPERATURE / FIRST_TEMPERATURE, progress);
        self.anneal(self.moves % self.walks.len(), temperature);
        (progress >= 1.0).then(|| to_text(&self.front))
    }

    fn progress(&self) -> f64 {
        if self.bench.work < self.budget { self.bench.work / self.budget } else { 1.0 }
    }
}
