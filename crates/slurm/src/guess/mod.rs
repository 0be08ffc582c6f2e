//! Infers from a dump what a site's files leave out.
//!
//! Each guess is an edit, so that a user can copy it and correct it.

mod accounting;
mod down_nodes;
mod downtime;
mod level;
mod limits;
mod machine_size;
mod node_uses;
mod nodes;
mod partitions;
mod priority;
mod sharing;

use std::collections::BTreeSet;

use crate::edit::Subject;
use crate::site::log::Log;
use crate::{Configuration, DumpClock, Edit, SiteError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// A sentence on what was guessed, and from what.
    pub text: String,
    pub edit: Edit,
}

pub(crate) struct Guessed {
    pub guesses: Vec<Guess>,
    /// The nodes that the files show as down, and that a guess has brought up.
    pub revived_nodes: BTreeSet<String>,
}

/// Applies its guesses to the configuration, and lists them. The user's `edits` are not applied here.
pub(crate) fn fill_in(
    configuration: &mut Configuration,
    log: &Log<'_>,
    edits: &[Edit],
    clock: &DumpClock,
) -> Result<Guessed, SiteError> {
    let has_nodes = configuration.has_nodes();
    let has_slurm_conf = configuration.has_scheduler_settings();
    let mut guesses = Guesses { configuration, list: Vec::new() };
    if !has_nodes {
        let uses = node_uses::NodeUses::of(log);
        if !uses.is_empty() {
            nodes::guess(&uses, &mut guesses)?;
            downtime::guess(log, clock, &mut guesses)?;
        } else if !edits.iter().any(describes_nodes) {
            machine_size::guess(log, &mut guesses)?;
        }
    }
    let revived_nodes = down_nodes::guess(log, clock, &mut guesses)?;
    partitions::guess(log, &mut guesses)?;
    accounting::guess(log, clock, &mut guesses)?;
    if !has_slurm_conf {
        sharing::guess(log, &mut guesses)?;
        priority::guess(log, &mut guesses)?;
    }
    limits::guess(log, &mut guesses)?;
    Ok(Guessed { guesses: guesses.list, revived_nodes })
}

fn describes_nodes(edit: &Edit) -> bool {
    edit.subject == Subject::Nodes
        && ["CPUs", "RealMemory"].iter().all(|key| edit.value(key).is_some())
}

struct Guesses<'a> {
    configuration: &'a mut Configuration,
    list: Vec<Guess>,
}

impl Guesses<'_> {
    /// A guess fails if the dump has a name that Slurm would not allow.
    fn add(&mut self, text: String, edit: &str) -> Result<(), SiteError> {
        let explain =
            |error| SiteError::Whole(format!("What the dump shows cannot be set up: {error}"));
        let edit: Edit = edit.parse().map_err(explain)?;
        self.configuration.apply(&edit).map_err(explain)?;
        self.list.push(Guess { text, edit });
        Ok(())
    }
}

/// Writes names as the value of an edit's key.
fn value_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let list = names.into_iter().collect::<Vec<_>>().join(",");
    if list.contains([' ', '\t', '#', '=', '\'']) { format!("\"{list}\"") } else { list }
}
