//! Estimates a schedule's reliability by fault injection, 512 trials at a time.

use gridloom_base::random::Random;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::wear::Wear;
use super::{Hardware, Survival};
use crate::{Problem, Schedule};

/// A block of trials takes this many words, with one bit for each trial.
const WORDS: usize = 8;
const TRIALS_PER_BLOCK: usize = 64 * WORDS;
/// A two-sided 95% interval reaches this many standard errors to each side.
const Z_95: f64 = 1.959_963_984_540_054;

/// How many trials were run, and in how many the workflow succeeded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub successes: u32,
    pub trials: u32,
}

impl Tally {
    pub fn share(self) -> f64 {
        f64::from(self.successes) / f64::from(self.trials)
    }

    /// The low and high ends of Wilson's 95% interval for the share of successes.
    pub fn interval(self) -> (f64, f64) {
        self.interval_at(Z_95)
    }

    /// Wilson's interval at `z` standard errors.
    pub(crate) fn interval_at(self, z: f64) -> (f64, f64) {
        let weight = z * z / f64::from(self.trials);
        // This form of the low end subtracts nothing, so it keeps its precision near 0.
        let low_end = |share: f64| {
            let spread = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt();
            share * share / (share + weight / 2.0 + spread)
        };
        (low_end(self.share()), 1.0 - low_end(1.0 - self.share()))
    }
}

/// The trials of one schedule, which can be run in steps.
pub struct Trials {
    /// The uses of each node or channel are adjacent, and in order of wear.
    uses: Vec<Use>,
    lasting: Lasting,
    survival: Survival<WORDS>,
    /// Nearly all the time goes into draws, so these come from a faster generator.
    random: Xoshiro256PlusPlus,
    pub tally: Tally,
}

/// The trials of the present block in which the hardware lasts.
struct Lasting {
    /// There is a slot for each replica, and then one for each delivery.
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
        let mut random = Xoshiro256PlusPlus::from_rng(random);
        let risks = risks(problem, schedule);
        let mut uses = Vec::with_capacity(risks.len());
        for own_risks in risks.chunk_by(|a, b| a.channel == b.channel) {
            let mut follows = None;
            let mut hazard_so_far = 0.0;
            for risk in own_risks {
                let wear = Wear::new(risk.hazard - hazard_so_far, &mut random);
                uses.push(Use { slot: risk.slot, follows, wear });
                follows = Some(risk.slot);
                hazard_so_far = risk.hazard;
            }
        }
        let lasting = Lasting {
            by_slot: vec![[u64::MAX; WORDS]; schedule.size()],
            replicas: schedule.replicas.len(),
        };
        Self { uses, lasting, survival: Survival::default(), random, tally: Tally::default() }
    }

    /// Runs up to 512 more trials of the schedule that it was made for, and says whether there have been `total`.
    pub fn step(&mut self, schedule: &Schedule, total: u32) -> bool {
        self.draw_failures();
        let successes = self.survival.run(schedule, &self.lasting);
        let count = (total - self.tally.trials).min(TRIALS_PER_BLOCK as u32);
        for (word, first_trial) in successes.into_iter().zip((0..count).step_by(64)) {
            // The shift drops the trials beyond `count`.
            let counted_bits = (count - first_trial).min(64);
            self.tally.successes += (word << (64 - counted_bits)).count_ones();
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
    /// Its index in [`Lasting::by_slot`].
    slot: usize,
    /// The slot of the use before it on the same hardware.
    follows: Option<usize>,
    wear: Wear,
}

/// The hazard that the hardware has run by the end of one replica or message.
struct Risk {
    slot: usize,
    /// The index of the channel. A node is the channel from itself to itself.
    channel: usize,
    hazard: f64,
}

/// The risks of all that can fail in a schedule, in order of channel and then of hazard.
fn risks(problem: &Problem, schedule: &Schedule) -> Vec<Risk> {
    let mut risks = Vec::with_capacity(schedule.size());
    for replica in &schedule.replicas {
        let channel = problem.platform.channel_index(replica.node, replica.node);
        risks.push(Risk {
            slot: risks.len(),
            channel,
            hazard: replica.hazard(problem, problem.exposure),
        });
    }
    for copy in &schedule.deliveries {
        let channel = problem.platform.channel_index(copy.from, copy.to);
        risks.push(Risk {
            slot: risks.len(),
            channel,
            hazard: copy.hazard(problem, problem.exposure),
        });
    }
    risks.retain(|risk| risk.hazard > 0.0);
    risks.sort_by_key(|risk| (risk.channel, risk.hazard.to_bits()));
    risks
}
