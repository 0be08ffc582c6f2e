use serde::{Deserialize, Serialize};

use super::Distribution;
use crate::Span;

/// Each figure comes from the first that gives it: the lists here, the ranges here, the workflow's
/// own file, the usual hardware.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Platform {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Distribution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bandwidth: Option<Distribution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_mtbf: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_mtbf: Option<Span>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
}

/// Both are per second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub speed: f64,
    #[serde(default)]
    pub failure_rate: f64,
}

/// It stands for both directions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub a: u32,
    pub b: u32,
    /// Data per second.
    pub bandwidth: f64,
    #[serde(default)]
    pub failure_rate: f64,
}
