//! Quick trials for the search. Every node and channel reads its fate from its own stretch of one
//! table, so a schedule is scored without a draw, and two schedules meet the same failures.

use gridloom_base::random::Random;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::reliability::{Hardware, Survival};
use crate::{Problem, Schedule, Tally};

const WORDS: usize = 32;
pub(super) const TRIALS_PER_ROUND: u32 = 64 * WORDS as u32;
const STRETCHES: usize = 2_048;
const ROW: usize = STRETCHES + WORDS;
/// Hazards are rounded to eight levels for each doubling, by dropping this many bits.
const DROPPED_BITS: u32 = 49;
const LEAST_HAZARD: f64 = 1.0 / (1 << 18) as f64;
const LEVELS: usize = 22 * 8;

pub(super) struct Oracle {
    /// Row by row, the trials that outlast each level of hazard.
    table: Vec<u64>,
    survival: Survival<WORDS>,
}

struct Round<'a> {
    table: &'a [u64],
    problem: &'a Problem,
    schedule: &'a Schedule,
    salt: u64,
}

impl Round<'_> {
    fn lasts(&self, from: usize, to: usize, hazard: f64) -> &[u64; WORDS] {
        let level = (hazard.to_bits().saturating_sub(LEAST_HAZARD.to_bits()) >> DROPPED_BITS)
            .min(LEVELS as u64 - 1) as usize;
        let mixed =
            (self.problem.platform.channel_index(from, to) as u64 + 1).wrapping_mul(self.salt);
        let stretch = ((mixed ^ (mixed >> 32)).wrapping_mul(self.salt) >> 40) as usize % STRETCHES;
        self.table[level * ROW + stretch..]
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
    /// Each row has exactly its share of failures, and those of the row before.
    pub fn new(random: &mut Random) -> Self {
        let mut doomed: Vec<u32> = (0..64 * ROW as u32).collect();
        doomed.shuffle(random);
        let (mut row, mut table, mut failed) =
            (vec![u64::MAX; ROW], Vec::with_capacity(LEVELS * ROW), 0);
        for level in 0..LEVELS as u64 {
            let middle =
                f64::from_bits(LEAST_HAZARD.to_bits() + ((2 * level + 1) << (DROPPED_BITS - 1)));
            let failing = (-libm::expm1(-middle) * doomed.len() as f64) as usize;
            doomed[failed..failing]
                .iter()
                .for_each(|&trial| row[trial as usize / 64] &= !(1 << (trial % 64)));
            table.extend(&row);
            failed = failing;
        }
        Self { table, survival: Survival::default() }
    }

    pub fn draw_salts(count: usize, random: &mut Random) -> Vec<u64> {
        (0..count).map(|_| random.random::<u64>() | 1).collect()
    }

    /// One round for each salt, which decides who reads where.
    pub fn tally(&mut self, problem: &Problem, schedule: &Schedule, salts: &[u64]) -> Tally {
        let rounds = salts.iter().flat_map(|&salt| {
            self.survival.run(schedule, &Round { table: &self.table, problem, schedule, salt })
        });
        Tally {
            successes: rounds.map(u64::count_ones).sum(),
            trials: TRIALS_PER_ROUND * salts.len() as u32,
        }
    }
}
