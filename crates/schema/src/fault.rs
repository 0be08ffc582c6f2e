//! The faults under which a workflow's schedule is replayed.

use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use crate::Span;

/// The faults to replay a schedule under.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    pub faults: Vec<Fault>,
    /// The random faults of this trial strike too.
    pub trial: Option<u32>,
}

/// A piece of a workflow's platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Node(u32),
    /// A link between two nodes, which fails in both directions at once.
    Link(u32, u32),
    Channel(u32, u32),
}

/// A part that dies for good. Written `node:3@120`, `link:1-2@5min` or `channel:1-2@0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub part: Part,
    /// When the part dies, in seconds.
    pub time: f64,
}

impl Fault {
    pub fn check(&self, nodes: usize) -> Result<(), String> {
        match self.part {
            Part::Link(a, b) | Part::Channel(a, b) if a == b => {
                Err(format!("{self}: a link joins two different nodes."))
            }
            Part::Node(node)
            | Part::Link(node, _)
            | Part::Link(_, node)
            | Part::Channel(node, _)
            | Part::Channel(_, node)
                if node as usize >= nodes =>
            {
                Err(format!(
                    "{self}: there is no node {node}. They are numbered from 0 to {}.",
                    nodes - 1
                ))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part {
            Part::Node(node) => write!(f, "node:{node}@{}", self.time),
            Part::Link(a, b) => write!(f, "link:{a}-{b}@{}", self.time),
            Part::Channel(from, to) => write!(f, "channel:{from}-{to}@{}", self.time),
        }
    }
}

impl FromStr for Fault {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let mistake =
            || format!("\"{typed}\" is not a fault. Write, say, node:3@120 or link:1-2@5min.");
        let (part, time) = typed.split_once('@').ok_or_else(mistake)?;
        let (kind, ends) = part.split_once(':').ok_or_else(mistake)?;
        let ends: Vec<u32> = ends.split('-').map(text::parse_whole).collect::<Result<_, _>>()?;
        let part = match (kind.trim().to_lowercase().as_str(), ends.as_slice()) {
            ("node", &[node]) => Part::Node(node),
            ("link", &[a, b]) => Part::Link(a, b),
            ("channel", &[from, to]) => Part::Channel(from, to),
            _ => return Err(mistake()),
        };
        Ok(Self { part, time: time.parse::<Span>()?.secs() })
    }
}

serde_as_text!(Fault);
