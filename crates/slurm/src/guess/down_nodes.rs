//! `scontrol` shows the nodes as they are today. One that is down now may have been up for the time of the dump.

use std::collections::BTreeSet;

use gridloom_base::Time;
use gridloom_base::text::counted;
use gridloom_schedule::recorded::hostlist::compress;

use super::Guesses;
use crate::site::log::Log;
use crate::site::names::Names;
use crate::{DumpClock, SiteError};

/// A node is up or down for a whole replay, so it is up if it worked in the dump's second half. Gives those nodes.
pub(super) fn guess(
    log: &Log<'_>,
    clock: &DumpClock,
    guesses: &mut Guesses<'_>,
) -> Result<BTreeSet<String>, SiteError> {
    let built = guesses.configuration.build(clock)?;
    let nodes = &built.cluster.nodes;
    let mut revived = BTreeSet::new();
    if !nodes.iter().any(|node| node.is_down) {
        return Ok(revived);
    }
    let middle =
        Time::from_secs(log.jobs[0].submit.whole_secs().midpoint(log.last_moment.whole_secs()));
    let late_runs = log.runs().filter(|(_, _, during)| during.end > middle);
    let lists: BTreeSet<&str> = late_runs.map(|(_, row, _)| &*row.node_list).collect();
    let mut names = Names::new(&built);
    for list in lists {
        let down = names.nodes(list).iter().filter(|&&node| nodes[node].is_down);
        revived.extend(down.map(|&node| nodes[node].name.clone()));
    }
    if !revived.is_empty() {
        let count = counted(revived.len() as u64, "node");
        let list = compress(revived.iter().map(String::as_str));
        let text = format!("Jobs ran late in the dump on {count} that the files show as down.");
        guesses.add(text, &format!("NodeName={list} State=IDLE"))?;
    }
    Ok(revived)
}
