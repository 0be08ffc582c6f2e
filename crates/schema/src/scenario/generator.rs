//! The settings of the models that generate jobs, and the distributions that they draw from.

use std::fmt;
use std::str::FromStr;

use gridloom_base::random::Law;
use gridloom_base::text;
use serde::{Deserialize, Serialize};

use crate::{Named, Span};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Generator {
    Lublin(Lublin),
    Simple(Simple),
}

/// The model of Lublin and Feitelson.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Lublin {
    pub jobs: u32,
    /// The size of the modelled machine, and so of the widest job.
    pub processors: u32,
    /// Jobs arrive at this multiple of the model's own rate.
    pub arrival_rate: f64,
    /// An estimate is up to this many times the run time, before it is rounded up.
    pub inflation: f64,
}

impl Default for Lublin {
    fn default() -> Self {
        Self { jobs: 1_000, processors: 128, arrival_rate: 1.0, inflation: 5.0 }
    }
}

/// Poisson arrivals, with independent widths, run times and priorities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Simple {
    pub jobs: u32,
    /// The size of the machine. No job is wider.
    pub processors: u32,
    pub mean_gap: Span,
    pub width: Distribution,
    /// Run times are in seconds.
    pub run_time: Distribution,
    pub priority: Distribution,
    /// An estimate is up to this many times the run time.
    pub inflation: f64,
}

impl Default for Simple {
    fn default() -> Self {
        Self {
            jobs: 200,
            processors: 32,
            mean_gap: Span::from_secs(600.0),
            width: Distribution::uniform(1.0, 16.0),
            run_time: Distribution::of_one(Shape::Exponential, 1_800.0),
            priority: Distribution::of_one(Shape::Fixed, 0.0),
            inflation: 2.0,
        }
    }
}

named_enum! {
    /// A family of distributions.
    Shape, "distribution" {
        Fixed = "fixed": "Always the same value.",
        Exponential = "exponential" | "exp": "Exponential, with the given mean.",
        Uniform = "uniform": "Any value from low to high is as likely as any other.",
        LogUniform = "log-uniform": "From low to high, with each doubling as likely as any other.",
    }
}

impl Shape {
    pub fn has_range(self) -> bool {
        match self {
            Self::Uniform | Self::LogUniform => true,
            Self::Fixed | Self::Exponential => false,
        }
    }
}

/// A distribution is written `fixed:4`, `exponential:600` or `uniform:1:16`, or as `4` and `1:16` for short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distribution {
    pub shape: Shape,
    /// The low end of the range, or the one parameter of a shape that has no range.
    pub low: f64,
    pub high: f64,
}

impl From<Distribution> for Law {
    fn from(Distribution { shape, low, high }: Distribution) -> Self {
        match shape {
            Shape::Fixed => Self::Fixed(low),
            Shape::Exponential => Self::Exponential { mean: low },
            Shape::Uniform => Self::Uniform { low, high },
            Shape::LogUniform => Self::LogUniform { low, high },
        }
    }
}

impl Distribution {
    pub const fn uniform(low: f64, high: f64) -> Self {
        Self { shape: Shape::Uniform, low, high }
    }

    pub const fn of_one(shape: Shape, value: f64) -> Self {
        Self { shape, low: value, high: value }
    }
}

impl fmt::Display for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.shape, self.low)?;
        if self.shape.has_range() {
            write!(f, ":{}", self.high)?;
        }
        Ok(())
    }
}

impl FromStr for Distribution {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        if typed.trim().starts_with(|first: char| !first.is_alphabetic()) {
            let shape = if typed.contains(':') { Shape::Uniform } else { Shape::Fixed };
            return format!("{shape}:{typed}").parse();
        }
        let mut parts = typed.split(':');
        let shape = Shape::parse(parts.next().unwrap_or_default())?;
        let numbers = parts.map(text::parse_number).collect::<Result<Vec<_>, _>>()?;
        if shape.has_range() {
            let [low, high] = numbers[..] else {
                return Err(format!("Write {shape}:LOW:HIGH, such as {shape}:1:16."));
            };
            return Ok(Self { shape, low, high });
        }
        let [value] = numbers[..] else {
            return Err(format!("Write {shape}:VALUE, such as {shape}:600."));
        };
        Ok(Self::of_one(shape, value))
    }
}

serde_as_text!(Distribution);
