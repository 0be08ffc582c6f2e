//! Fault injection, 512 trials at a time.

use gridloom_base::random::Random;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::wear::Wear;
use super::{Hardware, Survival};
use crate::{Problem, Schedule};

const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;
/// Of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub successes: u32,
    pub trials: u32,
}

impl Tally {
    pub fn share(self) -> f64 {
        f64::from(self.successes) / f64::from(self.trials)
    }

    /// Wilson's, at 95%.
    pub fn interval(self) -> (f64, f64) {
        self.interval_at(Z)
    }

    pub(crate) fn interval_at(self, z: f64) -> (f64, f64) {
        let (share, weight) = (self.share(), z * z / f64::from(self.trials));
        let low_end = |share: f64| {
            share * share
                / (share + weight / 2.0 + (weight * (share * (1.0 - share) + weight / 4.0)).sqrt())
        };
        (low_end(share), 1.0 - low_end(1.0 - share))
    }
}

pub struct Trials {
    /// By resource, in order of wear.
    uses: Vec<Use>,
    lasting: Lasting,
    survival: Survival<WORDS>,
    /// Nearly all the time goes into draws, so these come from a faster generator.
    random: Xoshiro256PlusPlus,
    pub tally: Tally,
}

struct Lasting {
    by_slot: Vec<[u64; WORDS]>,
    replicas: usize,
}

impl Hardware<WORDS> for Lasting {
    fn node_lasts(&self, replica: usize) -> &[u64; WORDS] {
        &self.by_slot[replica]
    }

    fn channel_lasts(&self, delivery: usize) -> &[u64; WORDS] {
        &self.by_slot[self.replicas + delivery]
    }
}

impl Trials {
    pub fn new(problem: &Problem, schedule: &Schedule, random: &mut Random) -> Self {
        let (resource, exposure) =
            (|from, to| problem.platform.channel_index(from, to), problem.exposure);
        let replicas = schedule.replicas.iter().map(|replica| {
            (resource(replica.node, replica.node), replica.hazard(problem, exposure))
        });
        let deliveries = schedule
            .deliveries
            .iter()
            .map(|copy| (resource(copy.from, copy.to), copy.hazard(problem, exposure)));
        let mut hazards: Vec<_> = replicas.chain(deliveries).enumerate().collect();
        let lasting = Lasting {
            by_slot: vec![[u64::MAX; WORDS]; hazards.len()],
            replicas: schedule.replicas.len(),
        };
        hazards.retain(|&(_, (_, hazard))| hazard > 0.0);
        hazards.sort_by_key(|&(_, (resource, hazard))| (resource, hazard.to_bits()));
        let mut random = Xoshiro256PlusPlus::from_rng(random);
        let uses = hazards.iter().enumerate().map(|(index, &(slot, (resource, hazard)))| {
            let before = hazards[..index].last().filter(|(_, (other, _))| *other == resource);
            let wear =
                Wear::new(hazard - before.map_or(0.0, |&(_, (_, so_far))| so_far), &mut random);
            Use { slot, follows: before.map(|&(slot, _)| slot), wear }
        });
        Self {
            uses: uses.collect(),
            lasting,
            survival: Survival::default(),
            random,
            tally: Tally::default(),
        }
    }

    /// Runs up to 512 more trials of the schedule that it was made for, and says whether there have been `total`.
    pub fn step(&mut self, schedule: &Schedule, total: u32) -> bool {
        self.draw_failures();
        let (successes, count) = (
            self.survival.run(schedule, &self.lasting),
            (total - self.tally.trials).min(BLOCK as u32),
        );
        for (word, first) in successes.into_iter().zip((0..count).step_by(64)) {
            self.tally.successes += (word << (64 - (count - first).min(64))).count_ones();
        }
        self.tally.trials += count;
        self.tally.trials == total
    }

    pub fn run(mut self, schedule: &Schedule, total: u32) -> Tally {
        while !self.step(schedule, total) {}
        self.tally
    }

    fn draw_failures(&mut self) {
        let lasts = &mut self.lasting.by_slot;
        for used in &mut self.uses {
            lasts[used.slot] = used.follows.map_or([u64::MAX; WORDS], |before| lasts[before]);
            used.wear.strike(&mut lasts[used.slot], &mut self.random);
        }
    }
}

/// A replica's use of its node, or a message's use of its channel. Lifetimes have no memory, so
/// hardware that has lasted through the use before runs only the risk of the wear since then.
struct Use {
    /// The replicas come first, and then the deliveries.
    slot: usize,
    follows: Option<usize>,
    wear: Wear,
}
