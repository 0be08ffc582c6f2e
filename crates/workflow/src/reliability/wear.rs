//! Draws the failures that one hazard causes in many trials. Each trial fails with chance 1 − e^−hazard.

use gridloom_base::random::exponential;
use rand::Rng;

/// Below this hazard, a draw for each failure is cheaper than draws for every trial.
const RARE: f64 = 0.004;

/// One hazard, in the form that is quickest to draw from.
pub(super) enum Wear {
    /// Failures are drawn one by one. `passes` is the number of trials before the next.
    Rare { hazard: f64, passes: u64 },
    /// Every trial is drawn. The number is the chance of failing, times 2^64.
    Common(u64),
}

fn passes_before_failure(hazard: f64, random: &mut impl Rng) -> u64 {
    if hazard > 0.0 { exponential(random, 1.0 / hazard) as u64 } else { u64::MAX }
}

impl Wear {
    pub fn new(hazard: f64, random: &mut impl Rng) -> Self {
        if hazard < RARE {
            Self::Rare { hazard, passes: passes_before_failure(hazard, random) }
        } else {
            let chance = -libm::expm1(-hazard);
            Self::Common((chance * u64::MAX as f64) as u64)
        }
    }

    /// Clears the bit of each trial that fails.
    pub fn strike(&mut self, trials: &mut [u64], random: &mut (impl Rng + Clone)) {
        match self {
            Self::Rare { hazard, passes } => {
                let trial_count = 64 * trials.len() as u64;
                while *passes < trial_count {
                    trials[(*passes / 64) as usize] &= !(1 << (*passes % 64));
                    *passes = passes_before_failure(*hazard, random).saturating_add(*passes + 1);
                }
                *passes -= trial_count;
            }
            Self::Common(chance) => {
                // In WebAssembly, only a local copy stays in registers.
                let mut local = random.clone();
                let (pairs, _) = trials.as_chunks_mut();
                for pair in pairs {
                    strike_below(*chance, pair, &mut local);
                }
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
        // The signed shift copies the next digit of `chance` into every trial's bit.
        let digit = i128::from(chance.cast_signed() >> 63).cast_unsigned();
        let differing = unsettled & join(random.next_u64(), random.next_u64());
        lasting &= !(differing & digit);
        unsettled &= !differing;
        chance <<= 1;
    }
    *trials = [lasting as u64, (lasting >> 64) as u64];
}
