//! Builds a cluster from a Slurm site's settings, and edits it.

use gridloom_formats::slurm::read_settings;
use gridloom_slurm::{Configuration, DumpClock, Edit};

use crate::input::Input;

/// A line that begins with this is a comment to the reader, and an edit here.
const EDIT_MARK: &str = "#edit ";

pub fn read_and_edit(input: &Input<'_>) {
    let Some(Ok(file)) = input.source().map(read_settings) else { return };
    let Ok(mut configuration) = Configuration::of_files(&[&file]) else { return };
    let text = String::from_utf8_lossy(input.file);
    let lines = text.lines().filter_map(|line| line.strip_prefix(EDIT_MARK));
    let edits: Vec<Edit> = lines.filter_map(|line| line.parse().ok()).collect();
    let clock = DumpClock::default();
    configuration.instructions(&edits, &clock);
    for edit in &edits {
        let _ = configuration.apply(edit);
    }
    let Ok(built) = configuration.build(&clock) else { return };

    // The engine relies on this order.
    for (index, association) in built.cluster.associations.iter().enumerate() {
        assert!(association.parent.map_or(index == 0, |parent| parent < index));
    }
    for partition in &built.cluster.partitions {
        assert!(partition.nodes.is_sorted_by(|a, b| a < b));
    }
}
