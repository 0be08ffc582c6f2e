//! What a figure measures, and which way is better. Formats and rankings follow from these two.

use crate::text;

const SECONDS_IN_AN_HOUR: f64 = 3_600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Seconds,
    /// Processor time. It is shown in processor-hours.
    ProcessorSeconds,
    /// A rate. It is shown per hour.
    PerSecond,
    /// A part of a whole, from 0 to 1. It is shown in percent.
    Share,
    /// A probability, whose distance from 0 and from 1 matters.
    Probability,
    /// A whole number of things.
    Count,
    /// A ratio to a bound. It lies near 1, so it is shown with three decimals.
    RatioToBound,
    /// An amount in the currency of the scenario's prices.
    Money,
    KilowattHours,
    Kilograms,
    /// A number without a dimension, such as a slowdown or a mean of counts.
    Number,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Seconds => text::duration(value),
            Self::ProcessorSeconds => {
                format!("{} proc·h", text::number(value / SECONDS_IN_AN_HOUR))
            }
            Self::PerSecond => format!("{}/h", text::number(value * SECONDS_IN_AN_HOUR)),
            Self::Share => text::percent(value),
            Self::Probability => text::chance(value),
            Self::Count => text::whole(value),
            Self::RatioToBound => format!("{value:.3}"),
            Self::KilowattHours => format!("{} kWh", text::number(value)),
            Self::Kilograms => format!("{} kg", text::number(value)),
            Self::Money | Self::Number => text::number(value),
        }
    }

    /// Shows the value, or a dash if it is undefined.
    pub fn show_or_dash(self, value: Option<f64>) -> String {
        match value {
            Some(value) => self.show(value),
            None => "–".into(),
        }
    }

    /// The unit of a mean of such figures. A mean of counts need not be whole.
    pub fn of_mean(self) -> Self {
        if self == Self::Count { Self::Number } else { self }
    }
}

/// Which of two values of a figure is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    Lower,
    Higher,
    /// The figure describes and does not judge. Where an order is needed, the lowest comes first.
    Neither,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unit_has_its_format() {
        let cases = [
            (Unit::Seconds, 90.0, "1 min 30 s"),
            (Unit::ProcessorSeconds, 5_400.0, "1.50 proc·h"),
            (Unit::PerSecond, 0.5, "1,800/h"),
            (Unit::Share, 0.25, "25.0%"),
            (Unit::Probability, 0.25, "0.250"),
            (Unit::Count, 1_200.0, "1,200"),
            (Unit::RatioToBound, 1.0626, "1.063"),
            (Unit::Money, 12.5, "12.5"),
            (Unit::Number, 1.5, "1.50"),
        ];
        for (unit, value, expected) in cases {
            assert_eq!(unit.show(value), expected, "{unit:?}");
        }
    }

    #[test]
    fn a_mean_of_counts_keeps_its_decimals() {
        assert_eq!(Unit::Count.of_mean().show(2.5), "2.50");
        assert_eq!(Unit::Seconds.of_mean(), Unit::Seconds);
    }
}
