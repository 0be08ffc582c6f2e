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
    /// `none` takes the setting away.
    Text(String),
    List(Vec<Self>),
    Table(BTreeMap<String, Self>),
}

impl Value {
    pub fn typed(text: &str) -> Self {
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        text.parse()
            .ok()
            .map(Self::Flag)
            .or(number.map(Self::of_number))
            .unwrap_or_else(|| Self::Text(text.into()))
    }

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
                items.iter().map(Self::to_string).collect::<Vec<_>>().join(" ").fmt(f)
            }
            Self::Table(table) => table
                .iter()
                .map(|(key, value)| format!("{key}={value}"))
                .collect::<Vec<_>>()
                .join(" ")
                .fmt(f),
        }
    }
}
