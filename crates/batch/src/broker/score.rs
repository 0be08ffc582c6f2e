//! The number by which a broker ranks a site for a job.

use std::cmp::Ordering;

/// All the scores of one broker are of one kind.
#[derive(Clone, Copy, Debug)]
pub enum Score {
    /// A numerator and a denominator. They compare exactly, so that no rounding decides between two sites.
    Ratio(u128, u128),
    /// The value of a formula, such as a user's.
    Formula(f64),
}

impl Score {
    pub(crate) fn whole(value: u128) -> Self {
        Self::Ratio(value, 1)
    }

    /// The score as a float. The times in a ratio are in milliseconds.
    pub fn value(self) -> f64 {
        match self {
            Self::Ratio(numerator, denominator) => numerator as f64 / denominator as f64,
            Self::Formula(value) => value,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        // The full 256-bit product has its high half first, so that the pairs compare as the numbers do.
        let product = |a: u128, b: u128| {
            let (low, high) = a.carrying_mul(b, 0);
            (high, low)
        };
        match (*self, *other) {
            (Self::Ratio(a, b), Self::Ratio(c, d)) if b == d => a.cmp(&c),
            (Self::Ratio(a, b), Self::Ratio(c, d)) => product(a, d).cmp(&product(c, b)),
            _ => self.value().total_cmp(&other.value()),
        }
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Score {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_apart_fractions_that_floats_cannot() {
        let huge = 1 << 100;
        assert!(Score::Ratio(huge + 1, huge) < Score::Ratio(huge, huge - 1));
        assert_eq!(Score::Ratio(3 * huge, 6 * huge), Score::Ratio(1, 2));
    }
}
