//! One risk, run in many trials: each fails with chance 1 − e^−hazard.

use gridloom_base::random::exponential;
use rand::Rng;

/// Below this hazard, a draw for each failure is cheaper than draws for every trial.
const RARE: f64 = 0.004;

pub(super) enum Wear {
    /// With the trials that are to pass before the next failure.
    Rare { hazard: f64, passes: u64 },
    /// The chance of failing, in 2^−64ths.
    Common(u64),
}

fn passes_before_failure(hazard: f64, random: &mut impl Rng) -> u64 {
    if hazard > 0.0 { exponential(random, 1.0 / hazard) as u64 } else { u64::MAX }
}

impl Wear {
    pub fn new(hazard: f64, random: &mut impl Rng) -> Self {
        match hazard < RARE {
            true => Self::Rare { hazard, passes: passes_before_failure(hazard, random) },
            false => Self::Common((-libm::expm1(-hazard) * u64::MAX as f64) as u64),
        }
    }

    /// Clears the bit of each trial that fails.
    pub fn strike(&mut self, trials: &mut [u64], random: &mut (impl Rng + Clone)) {
        match self {
            Self::Rare { hazard, passes } => {
                while let Some(word) =
                    trials.get_mut(usize::try_from(*passes / 64).unwrap_or(usize::MAX))
                {
                    *word &= !(1 << (*passes % 64));
                    *passes = passes_before_failure(*hazard, random).saturating_add(*passes + 1);
                }
                *passes -= 64 * trials.len() as u64;
            }
            Self::Common(chance) => {
                // In WebAssembly, only a local copy stays in registers.
                let mut local = random.clone();
                trials
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .for_each(|words| strike_below(*chance, words, &mut local));
                *random = local;
            }
        }
    }
}

/// Each trial draws a number one binary digit at a time, until it differs from `chance`. It fails if
/// its number is the smaller. A few digits settle all of them.
fn strike_below(mut chance: u64, trials: &mut [u64; 2], random: &mut impl Rng) {
    let join = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
    let mut lasting = join(trials[0], trials[1]);
    let mut unsettled = lasting;
    while unsettled != 0 && chance != 0 {
        let digit = i128::from(chance.cast_signed() >> 63).cast_unsigned();
        let differing = unsettled & join(random.next_u64(), random.next_u64());
        lasting &= !(differing & digit);
        unsettled &= !differing;
        chance <<= 1;
    }
    *trials = [lasting as u64, (lasting >> 64) as u64];
}
