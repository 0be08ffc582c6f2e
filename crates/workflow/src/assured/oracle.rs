//! Quick trials for the search. Every node and channel reads its fate from its own stretch of one
//! table, so a schedule is scored without a draw, and two schedules meet the same failures.

use std::sync::Arc;

use gridloom_base::random::Random;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::reliability::{Hardware, Survival};
use crate::{Problem, Schedule, Tally};

/// A round of trials takes this many words, with one bit for each trial.
const WORDS: usize = 32;
pub(super) const TRIALS_PER_ROUND: u32 = 64 * WORDS as u32;
/// A stretch is `WORDS` adjacent words of a row, and can begin at this many places.
const STRETCHES: usize = 2_048;
const WORDS_PER_ROW: usize = STRETCHES + WORDS;
/// Hazards are rounded to eight levels for each doubling, by dropping this many bits.
const DROPPED_BITS: u32 = 49;
const LEAST_HAZARD: f64 = 1.0 / (1 << 18) as f64;
/// The levels span 22 doublings, from the least hazard up to 16.
const LEVELS: usize = 22 * 8;

/// Estimates the reliability of schedules from a table of failures that is drawn once.
#[derive(Clone)]
pub(super) struct Oracle {
    /// The table has a row for each level of hazard, in which a bit is set for each trial that outlasts it.
    table: Arc<[u64]>,
    survival: Survival<WORDS>,
}

/// One round of trials of one schedule.
struct Round<'a> {
    table: &'a [u64],
    problem: &'a Problem,
    schedule: &'a Schedule,
    /// The salt of the hash that gives each node and channel its stretch.
    salt: u64,
}

impl Round<'_> {
    /// The trials in which a channel outlasts `hazard`. A node is the channel from itself to itself.
    fn lasts(&self, from: usize, to: usize, hazard: f64) -> &[u64; WORDS] {
        let bits_above_least = hazard.to_bits().saturating_sub(LEAST_HAZARD.to_bits());
        let level = (bits_above_least >> DROPPED_BITS).min(LEVELS as u64 - 1) as usize;
        let channel = self.problem.platform.channel_index(from, to) as u64;
        let mixed = (channel + 1).wrapping_mul(self.salt);
        let hash = (mixed ^ (mixed >> 32)).wrapping_mul(self.salt) >> 40;
        let stretch = hash as usize % STRETCHES;
        self.table[level * WORDS_PER_ROW + stretch..]
            .first_chunk()
            .expect("a row has room for its last stretch")
    }
}

impl Hardware<WORDS> for Round<'_> {
    fn node_lasts(&self, replica: usize) -> &[u64; WORDS] {
        let replica = &self.schedule.replicas[replica];
        self.lasts(replica.node, replica.node, replica.hazard(self.problem, self.problem.exposure))
    }

    fn channel_lasts(&self, delivery: usize) -> &[u64; WORDS] {
        let copy = &self.schedule.deliveries[delivery];
        if copy.is_message() {
            self.lasts(copy.from, copy.to, copy.hazard(self.problem, self.problem.exposure))
        } else {
            &[u64::MAX; WORDS]
        }
    }
}

impl Oracle {
    /// Draws the table. Each row has exactly its share of failures, which include those of the row before.
    pub fn new(random: &mut Random) -> Self {
        let mut failing_order: Vec<u32> = (0..64 * WORDS_PER_ROW as u32).collect();
        failing_order.shuffle(random);
        let mut table = Vec::with_capacity(LEVELS * WORDS_PER_ROW);
        let mut row = vec![u64::MAX; WORDS_PER_ROW];
        let mut failed_before = 0;
        for level in 0..LEVELS as u64 {
            let bits_to_middle = (2 * level + 1) << (DROPPED_BITS - 1);
            let middle_hazard = f64::from_bits(LEAST_HAZARD.to_bits() + bits_to_middle);
            let failed = (-libm::expm1(-middle_hazard) * failing_order.len() as f64) as usize;
            for &trial in &failing_order[failed_before..failed] {
                row[trial as usize / 64] &= !(1 << (trial % 64));
            }
            table.extend(&row);
            failed_before = failed;
        }
        Self { table: table.into(), survival: Survival::default() }
    }

    /// Draws a salt for each of `count` rounds. Salts are odd, so that multiplying by one loses no bits.
    pub fn draw_salts(count: usize, random: &mut Random) -> Vec<u64> {
        (0..count).map(|_| random.random::<u64>() | 1).collect()
    }

    /// Runs one round of trials for each salt.
    pub fn tally(&mut self, problem: &Problem, schedule: &Schedule, salts: &[u64]) -> Tally {
        let mut successes = 0;
        for &salt in salts {
            let round = Round { table: &self.table, problem, schedule, salt };
            let succeeded = self.survival.run(schedule, &round);
            successes += succeeded.into_iter().map(u64::count_ones).sum::<u32>();
        }
        Tally { successes, trials: TRIALS_PER_ROUND * salts.len() as u32 }
    }
}
