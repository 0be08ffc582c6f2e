//! The settings of energy: what the hardware draws, and what a kilowatt-hour costs and emits.

use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Serialize, Serializer};

use super::{Rate, per_site};
use crate::{Metric, Span};

const USUAL_CARBON_WEIGHT: Span = Span::from_secs(3_600.0);
const MOST_WATTS: f64 = 1e6;

/// Each list has one value for all sites, or one for each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Energy {
    /// What each processor draws, as BUSY:IDLE. Without it, no energy is counted.
    #[serde(deserialize_with = "per_site::deserialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "json-schema", schemars(schema_with = "per_site::schema"))]
    pub watts: Vec<Watts>,
    /// What each GPU draws.
    #[serde(deserialize_with = "per_site::deserialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "json-schema", schemars(schema_with = "per_site::schema"))]
    pub gpu_watts: Vec<Watts>,
    /// The GPUs of a site. Without them, only the GPUs that jobs hold are counted.
    #[serde(deserialize_with = "per_site::deserialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "json-schema", schemars(schema_with = "per_site::schema"))]
    pub gpus: Vec<Gpus>,
    /// The carbon intensity, in grams for each kilowatt-hour.
    #[serde(deserialize_with = "per_site::deserialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "json-schema", schemars(schema_with = "per_site::schema"))]
    pub carbon: Vec<Rate>,
    /// The price of a kilowatt-hour.
    #[serde(deserialize_with = "per_site::deserialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "json-schema", schemars(schema_with = "per_site::schema"))]
    pub price: Vec<Rate>,
    /// The delay of a job's finish that the broker Min_CO2 accepts to save one kilogram of carbon.
    #[serde(skip_serializing_if = "is_usual_weight")]
    pub carbon_weight: Span,
}

fn is_usual_weight(weight: &Span) -> bool {
    *weight == USUAL_CARBON_WEIGHT
}

impl Default for Energy {
    fn default() -> Self {
        Self {
            watts: Vec::new(),
            gpu_watts: Vec::new(),
            gpus: Vec::new(),
            carbon: Vec::new(),
            price: Vec::new(),
            carbon_weight: USUAL_CARBON_WEIGHT,
        }
    }
}

impl Energy {
    pub fn is_counted(&self) -> bool {
        !self.watts.is_empty()
    }

    /// Whether these settings are enough to work out this metric of energy.
    pub fn gives(&self, metric: Metric) -> bool {
        self.is_counted()
            && (metric != Metric::CarbonKg || !self.carbon.is_empty())
            && (metric != Metric::EnergyCost || !self.price.is_empty())
    }

    /// Whether the hour at which a job runs can change its carbon.
    pub fn has_cleaner_hours(&self) -> bool {
        !self.carbon.iter().all(Rate::is_constant)
    }

    /// The name of each list, with its length.
    pub fn list_lengths(&self) -> [(&'static str, usize); 5] {
        [
            ("watts", self.watts.len()),
            ("gpu_watts", self.gpu_watts.len()),
            ("gpus", self.gpus.len()),
            ("carbon", self.carbon.len()),
            ("price", self.price.len()),
        ]
    }
}

/// What one processor or GPU draws. It is written `BUSY:IDLE`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Watts {
    pub busy: f64,
    pub idle: f64,
}

impl fmt::Display for Watts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.busy, self.idle)
    }
}

impl FromStr for Watts {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (busy, idle) = typed.split_once(':').ok_or_else(|| {
            format!("\"{typed}\" needs the watts when busy and when idle. Write, say, 12:4.")
        })?;
        let watts = Self { busy: text::parse_number(busy)?, idle: text::parse_number(idle)? };
        if watts.idle < 0.0 || watts.busy < 0.0 || watts.busy > MOST_WATTS {
            return Err("Watts must be from 0 to 1,000,000.".into());
        }
        if watts.idle > watts.busy {
            return Err(format!(
                "\"{typed}\" draws more when idle than when busy. Write BUSY:IDLE."
            ));
        }
        Ok(watts)
    }
}

serde_as_text!(Watts);

/// The number of a site's GPUs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpus(pub u32);

impl fmt::Display for Gpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Gpus {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        text::parse_whole(typed).map(Self)
    }
}

impl Serialize for Gpus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}
