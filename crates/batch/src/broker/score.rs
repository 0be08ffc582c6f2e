use std::cmp::Ordering;

/// A fraction that compares exactly, so that no rounding decides between two sites.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    numerator: u128,
    denominator: u128,
}

impl Score {
    pub(crate) fn whole(value: u128) -> Self {
        Self::ratio(value, 1)
    }

    pub(crate) fn ratio(numerator: u128, denominator: u128) -> Self {
        Self { numerator, denominator }
    }

    /// With times in milliseconds.
    pub fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let product = |a: u128, b: u128| {
            let (low, high) = a.carrying_mul(b, 0);
            (high, low)
        };
        product(self.numerator, other.denominator).cmp(&product(other.numerator, self.denominator))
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
        assert!(Score::ratio(huge + 1, huge) < Score::ratio(huge, huge - 1));
        assert_eq!(Score::ratio(3 * huge, 6 * huge), Score::ratio(1, 2));
    }
}
