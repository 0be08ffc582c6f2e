//! The values that a study gives to settings, whatever their types.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// What a study gives to a setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    Whole(i64),
    Number(f64),
    /// The text `none` takes the setting away.
    Text(String),
    List(Vec<Self>),
    Table(BTreeMap<String, Self>),
}

impl Value {
    /// Reads what a user typed as a flag or a number if it is one, and otherwise as text.
    pub fn typed(text: &str) -> Self {
        if let Ok(flag) = text.parse() {
            return Self::Flag(flag);
        }
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Self::of_number(number),
            _ => Self::Text(text.into()),
        }
    }

    /// A number with no fraction becomes `Whole`, so that it also fits a setting that counts.
    pub fn of_number(number: f64) -> Self {
        if number as i64 as f64 == number {
            Self::Whole(number as i64)
        } else {
            Self::Number(number)
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Text(text) => vec![text],
            Self::List(items) => items.iter_mut().flat_map(Self::texts_mut).collect(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => {
                let texts: Vec<String> = items.iter().map(Self::to_string).collect();
                texts.join(" ").fmt(f)
            }
            Self::Table(table) => {
                let entries: Vec<String> =
                    table.iter().map(|(key, value)| format!("{key}={value}")).collect();
                entries.join(" ").fmt(f)
            }
        }
    }
}
