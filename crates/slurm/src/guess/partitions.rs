//! Adds the partitions that the dump names and the files lack.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schedule::recorded::hostlist::compress;

use super::{Guesses, value_of};
use crate::SiteError;
use crate::site::log::{Job, Log};
use crate::site::names::Expander;

pub(super) fn guess(log: &Log<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let named: BTreeSet<&str> = log.jobs.iter().flat_map(Job::partitions).collect();
    let missing = named.into_iter().filter(|name| !guesses.configuration.has_partition(name));
    let mut node_lists: BTreeMap<&str, BTreeSet<&str>> =
        missing.map(|name| (name, BTreeSet::new())).collect();
    let has_unnamed = log.jobs.iter().any(|job| job.partitions().next().is_none());
    if has_unnamed && !guesses.configuration.has_partitions() {
        let text = "Some jobs name no partition, so one with all the nodes is the default.";
        guesses.add(text.into(), "add PartitionName=default-partition Nodes=ALL Default=YES")?;
    }

    for row in log.jobs.iter().flat_map(Job::rows) {
        if let Some(lists) = node_lists.get_mut(&*row.partition) {
            lists.insert(&row.node_list);
        }
    }
    let mut expander = Expander::default();
    for (name, lists) in node_lists {
        let nodes = lists.into_iter().flat_map(|list| expander.expand(list));
        let nodes: BTreeSet<String> =
            nodes.filter(|node| guesses.configuration.has_node(node)).collect();
        let (words, list) = if nodes.is_empty() {
            ("all the nodes, as the dump does not show which are its own", "ALL".into())
        } else {
            ("the nodes on which its jobs ran", compress(nodes.iter().map(String::as_str)))
        };
        let edit = format!("add PartitionName={} Nodes={list}", value_of([name]));
        guesses.add(format!("The partition {name:.40} has {words}."), &edit)?;
    }
    Ok(())
}
