//! The evolutionary search, written as if trials took no time.
//!
//! It halts at the first round whose trials have not all ended, and starts again from the top once they have. So the
//! ended trials are its whole state, and neither their order nor a stop and a resumption can change its course. The
//! budget decides only where it ends. Nothing here reads the held-out part.

use gridloom_base::random::{Random, Stream, stream};
use gridloom_schema::Metric;
use rand::RngExt;

use super::race::{BASELINE, Climb, Halt, Origin, RUNGS, Race, TOP_RUNG};
use super::space::{AxesSpace, Gene, Genome, Space};
use super::subject::Subject;
use super::trial::Draw;
use crate::StudyError;

const CHILDREN: usize = 6;
/// One in so many of the candidates at a rung goes on to the next.
const PROMOTED_ONE_IN: usize = 3;
/// At most so many go up from each rung in one generation.
const MOST_PROMOTED: [usize; TOP_RUNG] = [3, 2];
const PARENTS: usize = 8;
/// A generation gives up on new children after so many that were known already.
const MOST_REPEATS: usize = 200;

pub(super) struct Search<'a> {
    pub race: Race<'a>,
    pub evaluations: u32,
    random: Random,
}

impl<'a> Search<'a> {
    pub fn new(race: Race<'a>, seed: u64) -> Self {
        Self { race, evaluations: 0, random: stream(seed, Stream::Tuning) }
    }

    pub fn run(&mut self, subject: &dyn Subject) -> Result<(), Halt> {
        self.spend(&[(BASELINE, TOP_RUNG)])?;
        let longest_wait = self.baseline_longest_wait().map_err(Halt::Failed)?;
        let space = match self.race.tune.vary.as_slice() {
            [] => subject.usual_space(longest_wait),
            axes => Box::new(AxesSpace::new(axes)),
        };
        let mut climbs = Vec::new();
        for seed in space.seeds() {
            climbs.extend(self.enter(&*space, seed));
        }
        for preset in subject.presets() {
            let entered = self.race.enter(Origin::Preset(preset.name), preset.settings, 1);
            climbs.extend(entered.map(|index| (index, 0)));
        }
        self.spend(&climbs)?;

        loop {
            let known = self.race.candidates.len();
            let mut climbs = self.promotions();
            climbs.extend(self.children(&*space));
            let cost = self.race.evaluations_of(&climbs);
            if cost == 0 || self.evaluations + cost > self.race.tune.evaluations {
                self.race.candidates.truncate(known);
                return self.close();
            }
            self.spend(&climbs)?;
        }
    }

    fn spend(&mut self, climbs: &[Climb]) -> Result<(), Halt> {
        let cost = self.race.evaluations_of(climbs);
        self.race.climb(climbs)?;
        self.evaluations += cost;
        Ok(())
    }

    /// Gives the median over the draws, as a resampled draw can overload the machine for weeks.
    ///
    /// It fails if the baseline cannot run, or lacks a metric that the search reads.
    fn baseline_longest_wait(&self) -> Result<f64, StudyError> {
        let mut waits = Vec::new();
        for draw in (0..RUNGS[TOP_RUNG]).map(Draw::Seen) {
            let measured = self.race.measurement(BASELINE, draw);
            let measured = measured.map_err(|why| StudyError::Unsuited(why.clone()))?;
            let Some(wait) = measured.value(Metric::MaxWait) else {
                return Err(StudyError::Unsuited(
                    "No job runs, so there is nothing to tune.".into(),
                ));
            };
            let mut metrics = self.race.tune.metrics().into_iter();
            if let Some(metric) = metrics.find(|&metric| measured.value(metric).is_none()) {
                return Err(StudyError::Unsuited(format!("This log gives {metric} no value.")));
            }
            waits.push(wait);
        }
        waits.sort_by(f64::total_cmp);
        Ok(waits[waits.len() / 2])
    }

    fn enter(&mut self, space: &dyn Space, genome: Genome) -> Option<Climb> {
        let settings = space.settings(&genome);
        let complexity = space.complexity(&genome);
        Some((self.race.enter(Origin::Bred(genome), settings, complexity)?, 0))
    }

    /// A preset cannot win a search of settings that the user has named.
    pub fn can_win(&self, index: usize) -> bool {
        self.race.tune.vary.is_empty() || !self.race.candidates[index].is_preset()
    }

    fn promotions(&self) -> Vec<Climb> {
        let mut climbs = Vec::new();
        for (rung, most) in MOST_PROMOTED.into_iter().enumerate() {
            let mut ranking = self.race.ranking(rung);
            ranking.retain(|&(index, _)| self.can_win(index));
            ranking.truncate(ranking.len().div_ceil(PROMOTED_ONE_IN));
            ranking.retain(|&(index, _)| self.race.candidates[index].scores.len() == rung + 1);
            climbs.extend(ranking.iter().take(most).map(|&(index, _)| (index, rung + 1)));
        }
        climbs
    }

    /// The best few genomes of each rung, with those of the higher rungs first.
    fn parents(&self) -> Vec<Genome> {
        let mut parents: Vec<Genome> = Vec::new();
        for rung in (0..RUNGS.len()).rev() {
            let most = PARENTS - 2 * rung;
            for (index, _) in self.race.ranking(rung) {
                if let Origin::Bred(genome) = &self.race.candidates[index].origin
                    && parents.len() < most
                    && !parents.contains(genome)
                {
                    parents.push(genome.clone());
                }
            }
        }
        parents
    }

    fn children(&mut self, space: &dyn Space) -> Vec<Climb> {
        let genes = space.genes();
        let parents = self.parents();
        let mut climbs = Vec::new();
        for _ in 0..CHILDREN + MOST_REPEATS {
            let genome = breed(&parents, &genes, &mut self.random);
            climbs.extend(self.enter(space, genome));
            if climbs.len() == CHILDREN {
                break;
            }
        }
        climbs
    }

    /// Takes the best preset, and the best of each lower rung, to the top, so that the last comparison is fair.
    fn close(&mut self) -> Result<(), Halt> {
        let mut finalists =
            Vec::from_iter(self.best(|index| self.race.candidates[index].is_preset()));
        for rung in 0..TOP_RUNG {
            let ranked = self.race.ranking(rung).into_iter().map(|(index, _)| index);
            finalists.extend(ranked.filter(|&index| self.can_win(index)).take(2));
        }
        finalists.sort_unstable();
        finalists.dedup();
        self.race.climb(&Vec::from_iter(finalists.into_iter().map(|index| (index, TOP_RUNG))))
    }

    /// Of the candidates that count, gives the best at the highest rung that any has reached.
    pub fn best(&self, counts: impl Fn(usize) -> bool) -> Option<usize> {
        (0..RUNGS.len()).rev().find_map(|rung| {
            let mut ranked = self.race.ranking(rung).into_iter().map(|(index, _)| index);
            ranked.find(|&index| counts(index))
        })
    }
}

/// Most children are a parent with a gene or two changed, or a cross of two parents. A few are drawn afresh.
fn breed(parents: &[Genome], genes: &[Gene], random: &mut Random) -> Genome {
    if parents.is_empty() || random.random_bool(0.05) {
        return genes.iter().map(|gene| gene.draw(random)).collect();
    }
    // The index is drawn as a `u32`, which has the same draws on every platform.
    let any_below =
        |count: usize, random: &mut Random| random.random_range(0..count as u32) as usize;
    let mut better_of_two =
        || any_below(parents.len(), random).min(any_below(parents.len(), random));
    let mut child = parents[better_of_two()].clone();
    let other = &parents[better_of_two()];
    if random.random_bool(0.3) {
        for (level, &others) in child.iter_mut().zip(other) {
            if random.random_bool(0.5) {
                *level = others;
            }
        }
    }
    loop {
        let place = any_below(genes.len(), random);
        child[place] = genes[place].mutated(child[place], random);
        if random.random_bool(0.6) {
            return child;
        }
    }
}
