//! Graphs whose tasks exchange files. An edge's data is what its parent writes and its child reads.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schema::text::counted;
use gridloom_workflow::{Graph, Task};

use crate::Cause;

#[derive(Default)]
pub(super) struct Step {
    pub id: String,
    pub seconds: f64,
    pub reads: BTreeSet<String>,
    /// With their sizes.
    pub writes: BTreeMap<String, f64>,
}

impl Step {
    /// O(the shorter list), as one task may feed thousands.
    fn data_for(&self, child: &Self) -> f64 {
        match self.writes.len() < child.reads.len() {
            true => self
                .writes
                .iter()
                .filter(|(file, _)| child.reads.contains(*file))
                .fold(0.0, |sum, (_, size)| sum + size),
            false => child
                .reads
                .iter()
                .filter_map(|file| self.writes.get(file))
                .fold(0.0, |sum, size| sum + size),
        }
    }
}

/// `ends` are parent and child. Negative run times and sizes occur in published workflows, and become 0.
pub(super) fn graph(
    mut steps: Vec<Step>,
    ends: &BTreeSet<(String, String)>,
    notes: &mut Vec<String>,
) -> Result<Graph, Cause> {
    notes
        .extend(raise_to_zero(steps.iter_mut().map(|step| &mut step.seconds), "negative run time"));
    notes.extend(raise_to_zero(
        steps.iter_mut().flat_map(|step| step.writes.values_mut()),
        "negative file size",
    ));
    let by_id: BTreeMap<&String, &Step> = steps.iter().map(|step| (&step.id, step)).collect();
    let data = |parent, child| {
        by_id
            .get(parent)
            .zip(by_id.get(child))
            .map_or(0.0, |(parent, child)| parent.data_for(child))
    };
    let edges: Vec<_> =
        ends.iter().map(|(parent, child)| (parent, child, data(parent, child))).collect();
    Ok(Graph::by_ids(steps.iter().map(|step| Task::new(&step.id, step.seconds)).collect(), &edges)?)
}

fn raise_to_zero<'a>(amounts: impl Iterator<Item = &'a mut f64>, what: &str) -> Option<String> {
    let raised = amounts
        .filter(|amount| **amount < 0.0)
        .map(std::mem::take)
        .fold(0_u64, |count, _| count + 1);
    (raised > 0).then(|| format!("Took {} as 0.", counted(raised, what)))
}
