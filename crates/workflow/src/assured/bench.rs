//! Builds layouts and scores them in quick trials, for the survey and for the chains alike.

use std::sync::Arc;

use gridloom_base::random::{self, Stream};
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::oracle::{Oracle, TRIALS_PER_ROUND};
use super::start::{self, Rule};
use crate::builder::Builder;
use crate::{Problem, Tally};

/// The cost grows with this power of the replicas, so twice as many are worth it only for a makespan about 2% shorter.
const REPLICA_EXPONENT: f64 = 0.03;
/// What falling short of the aim by a factor of e in the odds costs, in the logarithm of the makespan.
const PENALTY: f64 = 0.2;
/// A layout's trials should hold about this many failures.
const FAILURES_SEEN: f64 = 100.0;
const MOST_ROUNDS: f64 = 16.0;

/// What all parts of one search share. None of it depends on the target R.
pub(super) struct Ground {
    pub problem: Arc<Problem>,
    /// The tasks by bottom level, which is the order of every starting layout.
    order: Vec<usize>,
    /// HEFT's makespan, by which patience is scaled.
    time_scale: f64,
    oracle: Oracle,
    pub effort: f64,
    pub seed: u64,
}

impl Ground {
    pub fn new(problem: Arc<Problem>, time_scale: f64, effort: f64, seed: u64) -> Self {
        let oracle = Oracle::new(&mut random::stream(seed, Stream::Planning));
        Self { order: problem.by_bottom_level(), problem, time_scale, oracle, effort, seed }
    }
}

/// How long and how reliable a schedule is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Score {
    pub makespan: f64,
    pub replicas: usize,
    /// The makespan, raised a little for the replicas that it takes.
    pub cost: f64,
    /// The logarithm of the odds of success. It is infinite until the schedule has had trials.
    pub log_odds: f64,
}

impl Score {
    /// What the annealing minimises.
    pub fn energy(self, aim: f64) -> f64 {
        let shortfall = (aim - self.log_odds).max(0.0);
        libm::log(self.cost.max(f64::MIN_POSITIVE)) + PENALTY * shortfall
    }

    /// Whether it is at least as good in both cost and reliability.
    pub fn covers(self, other: Self) -> bool {
        self.cost <= other.cost && self.log_odds >= other.log_odds
    }
}

/// The rounds of trials that tell schedules of about these odds apart.
pub(super) fn rounds_for(log_odds: f64) -> usize {
    let trials = FAILURES_SEEN * (1.0 + libm::exp(log_odds));
    (trials / f64::from(TRIALS_PER_ROUND)).ceil().min(MOST_ROUNDS) as usize
}

pub(super) struct Bench {
    pub ground: Arc<Ground>,
    pub builder: Builder,
    oracle: Oracle,
    /// The replicas and messages built or tried so far.
    pub work: f64,
}

impl Bench {
    pub fn new(ground: &Arc<Ground>) -> Self {
        Self {
            ground: Arc::clone(ground),
            builder: Builder::new(Arc::clone(&ground.problem)),
            oracle: ground.oracle.clone(),
            work: 0.0,
        }
    }

    pub fn build_by_rule(&mut self, rule: Rule) -> Layout {
        start::build(&mut self.builder, &self.ground.order, rule, self.ground.time_scale)
    }

    /// The score of the layout last built, before any trials.
    pub fn untried_score(&mut self) -> Score {
        let schedule = &self.builder.schedule;
        self.work += schedule.size() as f64;
        let makespan = schedule.makespan(&self.ground.problem);
        let replicas = schedule.replicas.len();
        let replicas_per_task = replicas as f64 / self.ground.order.len() as f64;
        let cost = makespan * libm::pow(replicas_per_task, REPLICA_EXPONENT);
        Score { makespan, replicas, cost, log_odds: f64::INFINITY }
    }

    /// The logarithm of the odds of the layout last built, in one round of trials for each salt. It is finite even if
    /// every trial goes one way.
    pub fn log_odds(&mut self, salts: &[u64]) -> f64 {
        let schedule = &self.builder.schedule;
        // A round of trials counts as half the work of building the schedule.
        self.work += 0.5 * (salts.len() * schedule.size()) as f64;
        let Tally { successes, trials } = self.oracle.tally(&self.ground.problem, schedule, salts);
        libm::log((f64::from(successes) + 0.5) / (f64::from(trials - successes) + 0.5))
    }
}
