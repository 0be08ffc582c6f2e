//! Simulated time, and the work that processors do in it.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};

/// An instant or a span, in whole milliseconds, so that equal times compare equal on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

/// An amount of work, in processor-milliseconds.
pub type Work = u128;

impl Time {
    pub const ZERO: Self = Self(0);
    /// The shortest span above zero.
    pub const TICK: Self = Self(1);
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);

    pub const fn from_millis(millis: i64) -> Self {
        Self(millis)
    }

    pub const fn from_secs(seconds: i64) -> Self {
        Self(seconds * 1000)
    }

    /// Rounds to the nearest millisecond.
    pub fn from_secs_f64(seconds: f64) -> Self {
        let millis = seconds * 1000.0;
        // Logs are in whole seconds, and `round` is a slow call on most targets.
        let is_whole = millis as i64 as f64 == millis;
        let rounded = if is_whole { millis } else { millis.round() };
        Self(rounded as i64)
    }

    pub const fn millis(self) -> i64 {
        self.0
    }

    /// Rounds down to the second, as a clock without fractions would show it.
    pub const fn whole_secs(self) -> i64 {
        self.0.div_euclid(1000)
    }

    pub fn secs(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    /// Rounds to the nearest millisecond.
    pub fn scaled(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as i64)
    }

    /// The milliseconds of a span that is not negative, widened so that sums cannot overflow.
    pub const fn wide(self) -> u128 {
        debug_assert!(self.0 >= 0);
        self.0 as u64 as u128
    }

    /// The work that `width` processors do in this span.
    pub const fn on(self, width: u32) -> Work {
        self.wide() * width as u128
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Writes exact seconds, with no more decimals than needed.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let whole = self.0.unsigned_abs() / 1000;
        let millis = self.0.unsigned_abs() % 1000;
        match millis {
            0 => write!(f, "{sign}{whole}"),
            _ if millis.is_multiple_of(100) => write!(f, "{sign}{whole}.{}", millis / 100),
            _ if millis.is_multiple_of(10) => write!(f, "{sign}{whole}.{:02}", millis / 10),
            _ => write!(f, "{sign}{whole}.{millis:03}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_exact_seconds() {
        let printed = [0, 12_000, 1_500, 1_050, 1_005, -250].map(|ms| Time(ms).to_string());
        assert_eq!(printed, ["0", "12", "1.5", "1.05", "1.005", "-0.25"]);
    }
}
