//! An errand that scores the starting rules for one size of team.

use std::sync::Arc;

use gridloom_base::errands::{Errand, to_text};
use gridloom_base::random::{self, Random, Stream};

use super::bench::{Bench, Ground, Score, rounds_for};
use super::oracle::Oracle;
use super::start::{self, Rule};

/// Its outcome is a list of these.
pub(super) type ScoredRule = (Rule, Score);

pub(super) struct Survey {
    bench: Bench,
    random: Random,
    rules: Vec<Rule>,
    scored: Vec<ScoredRule>,
}

impl Survey {
    pub fn new(ground: &Arc<Ground>, team_size: usize) -> Self {
        Self {
            bench: Bench::new(ground),
            random: random::stream(random::derived_seed(ground.seed, team_size), Stream::Surveying),
            rules: start::rules(&ground.problem, team_size),
            scored: Vec::new(),
        }
    }

    fn try_in(&mut self, rounds: usize) -> f64 {
        self.bench.log_odds(&Oracle::draw_salts(rounds, &mut self.random))
    }
}

impl Errand for Survey {
    fn step(&mut self) -> Option<String> {
        let rule = self.rules[self.scored.len()];
        self.bench.build_by_rule(rule);
        let mut score = self.bench.untried_score();
        score.log_odds = self.try_in(1);
        let rounds = rounds_for(score.log_odds);
        if rounds > 1 {
            score.log_odds = self.try_in(rounds);
        }
        self.scored.push((rule, score));
        (self.scored.len() == self.rules.len()).then(|| to_text(&self.scored))
    }

    fn progress(&self) -> f64 {
        self.scored.len() as f64 / self.rules.len() as f64
    }
}
