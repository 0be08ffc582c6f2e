//! The settings of the nodes and links that a workflow runs on.

use serde::{Deserialize, Serialize};

use super::Distribution;
use crate::Span;

/// The nodes and links that a workflow runs on. Each figure comes from the first of these that gives it: the lists
/// here, the ranges here, the workflow's own file, and the usual hardware.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Platform {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_count: Option<u32>,
    /// How many tasks each node runs at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cores: Option<u32>,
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

/// A node's speed is its work per second, and its failure rate is its failures per second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    pub speed: f64,
    #[serde(default)]
    pub failure_rate: f64,
    /// How many tasks it runs at once, each at its full speed.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub cores: u32,
}

fn one() -> u32 {
    1
}

fn is_one(cores: &u32) -> bool {
    *cores == 1
}

/// A link joins the nodes `a` and `b` in both directions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub a: u32,
    pub b: u32,
    /// The data that the link carries in a second.
    pub bandwidth: f64,
    #[serde(default)]
    pub failure_rate: f64,
}
