use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Generator;
use crate::{Estimates, Span, text};

/// Jobs come from `traces` or from `generator`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Workload {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<String>,
    pub estimates: Estimates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fluctuation: Option<Fluctuation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<Generator>,
    #[serde(skip_serializing_if = "Window::is_whole")]
    pub window: Window,
}

/// The first `first` jobs submitted in `[from, to)`, measured from the workload's first submit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Window {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<u32>,
}

impl Window {
    pub fn is_whole(&self) -> bool {
        *self == Self::default()
    }
}

/// Each run time becomes the estimate times a uniform draw from `centre ± range`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fluctuation {
    pub centre: f64,
    pub range: f64,
}

impl Fluctuation {
    /// The setting of Ramírez et al.
    pub const PAPER: Self = Self { centre: 0.8, range: 0.3 };
}

impl fmt::Display for Fluctuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.centre, self.range)
    }
}

impl FromStr for Fluctuation {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (centre, range) =
            typed.split_once(':').ok_or("Write a fluctuation as centre:range, such as 0.8:0.3.")?;
        Ok(Self { centre: text::parse_number(centre)?, range: text::parse_number(range)? })
    }
}

serde_as_text!(Fluctuation);
