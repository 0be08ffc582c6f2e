//! The candidates of a search, and how far each has come.
//!
//! All are scored on the first few draws, and only the better ones go on to more. This is asynchronous successive
//! halving, after Li et al., "A System for Massively Parallel Hyperparameter Tuning".

use std::collections::BTreeSet;

use gridloom_schema::scenario::{Settings, Tune};

use super::score::{Pair, Score};
use super::space::Genome;
use super::trial::{Draw, Measurement, Trial, Trials, to_line};
use crate::StudyError;

/// How many draws a candidate has been scored on, at each rung of the race.
pub(super) const RUNGS: [u32; 3] = [3, 6, 12];
pub(super) const TOP_RUNG: usize = RUNGS.len() - 1;
/// The index of the baseline among the candidates.
pub(super) const BASELINE: usize = 0;

/// Why a search cannot go on.
pub(super) enum Halt {
    /// These trials must run first.
    Needs(Vec<String>),
    Failed(StudyError),
}

pub(super) enum Origin {
    Baseline,
    Preset(String),
    Bred(Genome),
}

pub(super) struct Candidate {
    pub origin: Origin,
    pub settings: Settings,
    /// Its settings as JSON, by which its trials are found.
    pub key: String,
    complexity: u32,
    /// There is one for each rung that it has reached. One that cannot be scored is out of the race.
    pub scores: Vec<Option<Score>>,
}

impl Candidate {
    pub fn score(&self, rung: usize) -> Option<Score> {
        self.scores.get(rung).copied().flatten()
    }

    pub fn is_preset(&self) -> bool {
        matches!(self.origin, Origin::Preset(_))
    }
}

pub(super) struct Race<'a> {
    pub tune: &'a Tune,
    pub trials: &'a Trials,
    pub candidates: Vec<Candidate>,
    keys: BTreeSet<String>,
}

/// A candidate's index, and the rung that it is to reach.
pub(super) type Climb = (usize, usize);

impl<'a> Race<'a> {
    pub fn new(tune: &'a Tune, trials: &'a Trials) -> Self {
        let mut race = Self { tune, trials, candidates: Vec::new(), keys: BTreeSet::new() };
        race.enter(Origin::Baseline, Settings::new(), 0);
        race
    }

    /// Gives the candidate's index, unless its settings are in the race already.
    pub fn enter(&mut self, origin: Origin, settings: Settings, complexity: u32) -> Option<usize> {
        let key = to_line(&settings);
        if !self.keys.insert(key.clone()) {
            return None;
        }
        self.candidates.push(Candidate { origin, settings, key, complexity, scores: Vec::new() });
        Some(self.candidates.len() - 1)
    }

    fn new_draws(&self, (index, rung): Climb) -> impl Iterator<Item = Draw> + use<> {
        let reached = self.candidates[index].scores.len().checked_sub(1);
        (reached.map_or(0, |reached| RUNGS[reached])..RUNGS[rung]).map(Draw::Seen)
    }

    pub fn evaluations_of(&self, climbs: &[Climb]) -> u32 {
        climbs.iter().map(|&climb| self.new_draws(climb).count() as u32).sum()
    }

    /// Halts unless all these trials have ended.
    pub fn require(&self, wanted: impl Iterator<Item = (usize, Draw)>) -> Result<(), Halt> {
        let mut missing = Vec::new();
        for (index, draw) in wanted {
            let Candidate { key, settings, .. } = &self.candidates[index];
            if self.trials.ending(key, draw).is_none() {
                missing.push(to_line(&Trial { settings: settings.clone(), draw }));
            }
        }
        if missing.is_empty() { Ok(()) } else { Err(Halt::Needs(missing)) }
    }

    /// Scores each candidate at every rung up to the one given.
    pub fn climb(&mut self, climbs: &[Climb]) -> Result<(), Halt> {
        let draws_of = |&climb: &Climb| self.new_draws(climb).map(move |draw| (climb.0, draw));
        self.require(climbs.iter().flat_map(draws_of))?;
        for &(index, last_rung) in climbs {
            let candidate = &self.candidates[index];
            let score_at = |&draws: &u32| {
                let pairs = self.pairs(index, (0..draws).map(Draw::Seen)).ok()?;
                Score::of(&pairs, candidate.complexity, self.tune)
            };
            let rungs = RUNGS.iter().take(last_rung + 1).skip(candidate.scores.len());
            let scores: Vec<Option<Score>> = rungs.map(score_at).collect();
            self.candidates[index].scores.extend(scores);
        }
        Ok(())
    }

    /// The trial must have ended. The error is the reason for which it failed.
    pub fn measurement(&self, index: usize, draw: Draw) -> Result<&'a Measurement, &'a String> {
        let ending = self.trials.ending(&self.candidates[index].key, draw);
        ending.expect("a trial is required before it is read").as_ref()
    }

    pub fn pairs(
        &self,
        index: usize,
        draws: impl Iterator<Item = Draw>,
    ) -> Result<Vec<Pair<'a>>, &'a String> {
        let pair = |draw| Ok((self.measurement(index, draw)?, self.measurement(BASELINE, draw)?));
        draws.map(pair).collect()
    }

    /// The candidates that have a score at this rung, with the best first. Of equals, the earlier comes first.
    pub fn ranking(&self, rung: usize) -> Vec<(usize, Score)> {
        let scores = self.candidates.iter().map(|candidate| candidate.score(rung));
        let mut ranking: Vec<(usize, Score)> =
            scores.enumerate().filter_map(|(index, score)| Some((index, score?))).collect();
        ranking.sort_by(|(_, a), (_, b)| a.compare(b));
        ranking
    }
}
