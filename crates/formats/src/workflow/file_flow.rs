//! Graphs whose tasks exchange files. An edge's data is what its parent writes and its child reads.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::text::{counted, number};
use gridloom_schema::limits::MAX_DOCUMENT_BYTES;
use gridloom_workflow::{Graph, Task};

use crate::Cause;

/// A task, with the files that it reads and writes.
#[derive(Default)]
pub(super) struct Step {
    pub id: String,
    pub seconds: f64,
    /// The files that the task reads, with their sizes, and those that it writes.
    pub reads: BTreeMap<String, f64>,
    pub writes: BTreeMap<String, f64>,
}

impl Step {
    /// The bytes that this task hands to `child`. It walks the shorter list of files, as one task may feed thousands.
    fn data_for(&self, child: &Self) -> f64 {
        let mut bytes = 0.0;
        if self.writes.len() < child.reads.len() {
            for (file, size) in &self.writes {
                if child.reads.contains_key(file) {
                    bytes += size;
                }
            }
        } else {
            for file in child.reads.keys() {
                if let Some(size) = self.writes.get(file) {
                    bytes += size;
                }
            }
        }
        bytes
    }
}

/// The distinct edges, each as its parent's id and its child's.
#[derive(Default)]
pub(super) struct Ends {
    pairs: BTreeSet<(String, String)>,
    /// The length of all the ids in `pairs`. A file names a task once for all its edges, so this can outgrow the file.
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
    let run_times = steps.iter_mut().map(|step| &mut step.seconds);
    raise_to_zero(run_times, "negative run time", notes);
    let file_sizes = steps.iter_mut().flat_map(|step| step.writes.values_mut());
    raise_to_zero(file_sizes, "negative file size", notes);
    notes.extend(external_inputs(&steps));

    let by_id: BTreeMap<&String, &Step> = steps.iter().map(|step| (&step.id, step)).collect();
    let data = |parent, child| match (by_id.get(parent), by_id.get(child)) {
        (Some(parent), Some(child)) => parent.data_for(child),
        // `Graph::by_ids` reports the unknown task.
        _ => 0.0,
    };
    let edges: Vec<_> =
        ends.pairs.iter().map(|(parent, child)| (parent, child, data(parent, child))).collect();
    let tasks = steps.iter().map(|step| Task::new(&step.id, step.seconds)).collect();
    Ok(Graph::by_ids(tasks, &edges)?)
}

/// A note on the files that tasks read and no task writes. Only edges carry data, so these are in no schedule.
fn external_inputs(steps: &[Step]) -> Option<String> {
    let written: BTreeSet<&String> = steps.iter().flat_map(|step| step.writes.keys()).collect();
    let reads = steps.iter().flat_map(|step| &step.reads);
    let external: BTreeMap<_, _> =
        reads.filter(|&(file, &size)| size > 0.0 && !written.contains(file)).collect();
    let megabytes = external.values().copied().sum::<f64>() / 1e6;
    (!external.is_empty()).then(|| {
        format!(
            "Left out {} MB of external input, in {} that no task writes: it is taken to be on every node already.",
            number(megabytes),
            counted(external.len() as u64, "file")
        )
    })
}

/// Sets the negative amounts to 0, and adds a note if there were any. `noun` is what the note calls one.
fn raise_to_zero<'a>(
    amounts: impl Iterator<Item = &'a mut f64>,
    noun: &str,
    notes: &mut Vec<String>,
) {
    let mut raised = 0_u64;
    for amount in amounts {
        if *amount < 0.0 {
            *amount = 0.0;
            raised += 1;
        }
    }
    if raised > 0 {
        notes.push(format!("Took {} as 0.", counted(raised, noun)));
    }
}
