//! How fast a site runs jobs, against the machine on which their times were logged.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Time, text};

/// A speed is kept in whole millionths, so that times and scores which depend on it stay exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(u32);

const MILLION: u32 = 1_000_000;

impl Speed {
    /// At this speed, jobs take the times that their workload gives.
    pub const ONE: Self = Self(MILLION);

    pub fn new(factor: f64) -> Result<Self, String> {
        if !(0.001..=1_000.0).contains(&factor) {
            return Err(format!("A speed must be from 0.001 to 1,000, and not {factor}."));
        }
        Ok(Self((factor * f64::from(MILLION)).round() as u32))
    }

    /// The speed of a site, from a list that has one for each site, one for all, or none.
    #[inline]
    pub fn of_site(speeds: &[Self], site: usize) -> Self {
        crate::of_site(speeds, site).copied().unwrap_or(Self::ONE)
    }

    pub fn factor(self) -> f64 {
        f64::from(self.0) / f64::from(MILLION)
    }

    pub fn millionths(self) -> u128 {
        self.0.into()
    }

    /// How long it takes here to do what takes `logged` at a speed of 1. It is rounded up to the millisecond, so that
    /// no schedule beats a bound that is worked out from exact speeds.
    #[inline]
    pub fn time_for(self, logged: Time) -> Time {
        if self == Self::ONE {
            return logged;
        }
        Time::from_millis((logged.wide() * u128::from(MILLION)).div_ceil(self.0.into()) as i64)
    }

    /// How long it takes at a speed of 1 to do what takes `spent` here.
    #[inline]
    pub fn logged_time(self, spent: Time) -> Time {
        if self == Self::ONE {
            return spent;
        }
        Time::from_millis((spent.wide() * self.millionths() / u128::from(MILLION)) as i64)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.factor().fmt(f)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        Self::new(text::parse_number(typed)?)
    }
}

impl Serialize for Speed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.factor())
    }
}

impl<'de> Deserialize<'de> for Speed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::from_number_or_text(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_divides_times_and_rounds_them_up() {
        let at = |factor, millis| Speed::new(factor).unwrap().time_for(Time::from_millis(millis));
        let times = [at(2.0, 10_000), at(0.5, 10_000), at(3.0, 10_000), at(1_000.0, 1), at(2.0, 0)];
        assert_eq!(times.map(Time::millis), [5_000, 20_000, 3_334, 1, 0]);
    }

    #[test]
    fn a_speed_out_of_range_is_refused() {
        for typed in ["0", "-1", "1001", "fast", "nan"] {
            assert!(typed.parse::<Speed>().is_err(), "{typed}");
        }
    }
}
