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
    pub fn strike(&mut self, trials: &mut [u64], random: &mut impl Rng) {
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
            Self::Common(chance) => trials
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|words| strike_below(*chance, words, random)),
        }
    }
}

/// Each trial draws a number one binary digit at a time, until it differs from `chance`. It fails if
/// its number is the smaller. A few digits settle all of them.
fn strike_below(mut chance: u64, trials: &mut [u64; 2], random: &mut impl Rng) {
    let mut unsettled = *trials;
    while unsettled != [0; 2] && chance != 0 {
        let digit = (chance.cast_signed() >> 63).cast_unsigned();
        for (trials, unsettled) in trials.iter_mut().zip(&mut unsettled) {
            let differing = *unsettled & random.next_u64();
            *trials &= !(differing & digit);
            *unsettled &= !differing;
        }
        chance <<= 1;
    }
}
