//! Sets of nodes, as host lists name them.

use std::collections::BTreeSet;

use gridloom_base::text::count;
use gridloom_schedule::recorded::hostlist;

use super::limits::{self, MOST_NAME_BYTES, MOST_NODES};
use super::settings::quoted;

/// The nodes of a partition or a reservation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    /// `Nodes=ALL`, which takes in the nodes that are added later.
    All,
    Named(BTreeSet<String>),
}

impl Default for Members {
    fn default() -> Self {
        Self::Named(BTreeSet::new())
    }
}

impl Members {
    pub fn contains(&self, node: &str) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.contains(node),
        }
    }

    pub fn insert(&mut self, node: &str) {
        if let Self::Named(names) = self {
            names.insert(node.into());
        }
    }

    /// `all` are the cluster's nodes, which `ALL` is spelled out as.
    pub fn remove<'a>(&mut self, nodes: &[String], all: impl Iterator<Item = &'a String>) {
        if *self == Self::All {
            *self = Self::Named(all.cloned().collect());
        }
        if let Self::Named(names) = self {
            for node in nodes {
                names.remove(node);
            }
        }
    }

    pub fn host_list(&self) -> String {
        match self {
            Self::All => "ALL".into(),
            Self::Named(names) => host_list(names),
        }
    }
}

/// Expands a host list such as `n[1-4],gpu2`.
pub(crate) fn expand(list: &str) -> Result<Vec<String>, String> {
    limits::check(longest_name(list), MOST_NAME_BYTES, "characters in a node's name")?;
    let is_name = |host: &hostlist::Host| {
        let is_odd = |c: char| c.is_whitespace() || "]=\"'".contains(c);
        host.processors.is_none() && !host.name.contains(is_odd)
    };
    match hostlist::expand(list) {
        Some(hosts) if hosts.len() <= MOST_NODES && hosts.iter().all(is_name) => {
            Ok(hosts.into_iter().map(|host| host.name).collect())
        }
        _ => Err(format!(
            "{} is not a host list such as n[1-4],g1, or it passes the limit of {} nodes.",
            quoted(list),
            count(MOST_NODES as u64)
        )),
    }
}

/// The most bytes that any pattern of a list has outside its brackets, which each of its names repeats.
fn longest_name(list: &str) -> usize {
    let mut is_in_brackets = false;
    let mut length = 0;
    let mut longest = 0;
    for byte in list.bytes() {
        match byte {
            b']' => is_in_brackets = false,
            _ if is_in_brackets => {}
            b',' => length = 0,
            _ => {
                is_in_brackets = byte == b'[';
                length += 1;
            }
        }
        longest = longest.max(length);
    }
    longest
}

/// Writes names as a short host list.
pub(crate) fn host_list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    hostlist::compress(names.into_iter().map(String::as_str))
}

/// A name without the number at its end, such as `gpu` for `gpu07`.
pub(crate) fn prefix(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}
