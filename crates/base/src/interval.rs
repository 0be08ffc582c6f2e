//! Writes a mean and the margin of its interval to the same precision, so that the two can be added.

use crate::{Unit, text};

const SECONDS_IN_AN_HOUR: f64 = 3_600.0;
const MOST_DECIMALS: usize = 6;

impl Unit {
    /// Shows a mean and its margin, both rounded to about the margin's second digit.
    pub fn show_with_margin(self, mean: f64, margin: f64) -> [String; 2] {
        let (scale, suffix) = match self {
            Self::Seconds => return durations(mean, margin),
            Self::ProcessorSeconds => (1.0 / SECONDS_IN_AN_HOUR, " proc·h"),
            Self::PerSecond => (SECONDS_IN_AN_HOUR, "/h"),
            Self::Share => (100.0, "%"),
            Self::KilowattHours => (1.0, " kWh"),
            Self::Kilograms => (1.0, " kg"),
            Self::Probability | Self::Count | Self::RatioToBound | Self::Money | Self::Number => {
                (1.0, "")
            }
        };
        let decimals = decimals_for(margin * scale);
        [mean, margin].map(|value| grouped(value * scale, decimals) + suffix)
    }

    /// Shows a mean with its margin if it has one, as in `12.5 ± 1.3`.
    pub fn show_interval(self, mean: f64, margin: Option<f64>) -> String {
        match margin {
            Some(margin) => self.show_with_margin(mean, margin).join(" ± "),
            None => self.show(mean),
        }
    }
}

/// The decimals that give the margin two significant digits.
fn decimals_for(mut margin: f64) -> usize {
    let mut decimals = 0;
    while margin < 9.95 && decimals < MOST_DECIMALS {
        margin *= 10.0;
        decimals += 1;
    }
    decimals
}

fn grouped(value: f64, decimals: usize) -> String {
    let plain = format!("{value:.decimals$}");
    let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
    match whole.parse::<u64>() {
        Ok(whole) => text::count(whole) + fraction,
        Err(_) => plain,
    }
}

fn durations(mean: f64, margin: f64) -> [String; 2] {
    let step = match margin {
        36_000.0.. => SECONDS_IN_AN_HOUR,
        600.0.. => 60.0,
        10.0.. => 1.0,
        1.0.. => 0.1,
        0.1.. => 0.01,
        _ => 0.001,
    };
    [mean, margin].map(|seconds| text::exact_duration((seconds / step).round() * step))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_is_as_precise_as_its_margin() {
        for (unit, mean, margin, expected) in [
            (Unit::Number, 108.347, 0.351, "108.35 ± 0.35"),
            (Unit::Money, 12_345.6, 78.9, "12,346 ± 79"),
            (Unit::Share, 0.81234, 0.000_42, "81.234% ± 0.042%"),
            (Unit::Probability, 0.9412, 0.031, "0.941 ± 0.031"),
            (Unit::PerSecond, 0.5, 0.001, "1,800.0/h ± 3.6/h"),
            (Unit::Seconds, 353_639.0, 725.0, "4 d 2 h 14 min ± 12 min"),
            (Unit::Seconds, 5_590.0, 3_532.0, "1 h 33 min ± 59 min"),
            (Unit::Seconds, 3_725.26, 4.04, "1 h 2 min 5.3 s ± 4 s"),
        ] {
            assert_eq!(unit.show_interval(mean, Some(margin)), expected);
        }
    }
}
