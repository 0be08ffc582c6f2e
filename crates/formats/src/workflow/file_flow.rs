//! Graphs whose tasks exchange files. An edge's data is what its parent writes and its child reads.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::text::counted;
use gridloom_schema::limits::MAX_DOCUMENT_BYTES;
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

/// The distinct edges, each as its parent's id and its child's.
#[derive(Default)]
pub(super) struct Ends {
    pairs: BTreeSet<(String, String)>,
    /// A file names a task once for all of its edges, so these can outgrow the file.
    id_bytes: u64,
}

impl Ends {
    pub fn insert(&mut self, parent: &str, child: &str) -> Result<(), String> {
        if self.pairs.insert((parent.into(), child.into())) {
            self.id_bytes += (parent.len() + child.len()) as u64;
        }
        if self.id_bytes > MAX_DOCUMENT_BYTES {
            let most = MAX_DOCUMENT_BYTES >> 20;
            return Err(format!("the ids at the ends of its edges pass the limit of {most} MiB."));
        }
        Graph::check_size(0, self.pairs.len()).map_err(|error| error.to_string())
    }
}

/// Negative run times and sizes occur in published workflows, and become 0.
pub(super) fn graph(
    mut steps: Vec<Step>,
    ends: &Ends,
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
        ends.pairs.iter().map(|(parent, child)| (parent, child, data(parent, child))).collect();
    Ok(Graph::by_ids(steps.iter().map(|step| Task::new(&step.id, step.seconds)).collect(), &edges)?)
}

fn raise_to_zero<'a>(amounts: impl Iterator<Item = &'a mut f64>, what: &str) -> Option<String> {
    let raised = amounts
        .filter(|amount| **amount < 0.0)
        .map(std::mem::take)
        .fold(0_u64, |count, _| count + 1);
    (raised > 0).then(|| format!("Took {} as 0.", counted(raised, what)))
}
