//! The six crossovers of Yaurima et al., section 3.1. A column is one position across all queues.

use std::ops::Range;

use gridloom_base::JobId;
use gridloom_base::random::Random;
use gridloom_schema::scenario::Crossover;
use rand::RngExt;

use super::{Allocation, Task};

/// A crossover's random choices. Each kind reads only its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The columns from the paper's S1 up to its S2.
    pub segment: Range<usize>,
    /// A bit for each column, which is true for parent 1.
    pub mask: Vec<bool>,
}

impl Pattern {
    pub fn draw(kind: Crossover, parents: [&Allocation; 2], random: &mut Random) -> Self {
        let columns = columns(parents[0]).max(columns(parents[1]));
        if kind.has_mask() {
            Self { mask: (0..columns).map(|_| random.random()).collect(), ..Self::default() }
        } else {
            let a = random.random_range(0..=columns);
            let b = random.random_range(0..=columns);
            Self { segment: a.min(b)..a.max(b), ..Self::default() }
        }
    }
}

/// The length of the longest queue.
pub(super) fn columns(allocation: &Allocation) -> usize {
    allocation.iter().map(Vec::len).max().unwrap_or(0)
}

/// The child, and for each job whether it came from parent 1.
pub fn cross(
    kind: Crossover,
    parents: [&Allocation; 2],
    pattern: &Pattern,
    tasks: &[Task],
) -> (Allocation, Vec<Option<bool>>) {
    let Pattern { segment, mask } = pattern;
    let queues =
        parents[0].iter().map(|queue| Vec::with_capacity(queue.len() + queue.len() / 2)).collect();
    let mut child = Child { parents, queues, from_first: vec![None; tasks.len()] };
    let sort_by = matches!(kind, Crossover::Osxms | Crossover::Obxms).then_some(tasks);
    match kind {
        Crossover::Osxm | Crossover::Osxms => {
            child.copy(FIRST, |column| column < segment.start, sort_by);
            child.copy(SECOND, |column| segment.contains(&column), sort_by);
            child.copy(FIRST, |_| true, sort_by);
        }
        Crossover::Tpm => {
            child.copy(FIRST, |column| !segment.contains(&column), None);
            // What parent 1 has after the segment is set aside, so that parent 2's jobs go in between.
            let split = |queue: &mut Vec<JobId>| queue.split_off(segment.start.min(queue.len()));
            let tails: Vec<Vec<JobId>> = child.queues.iter_mut().map(split).collect();
            child.copy(SECOND, |_| true, None);
            for (queue, tail) in child.queues.iter_mut().zip(tails) {
                queue.extend(tail);
            }
        }
        Crossover::Obxm | Crossover::Obxms => {
            child.copy(FIRST, |column| mask[column], sort_by);
            child.copy(SECOND, |_| true, None);
        }
        Crossover::Ppxm => {
            let mut next_column = [0, 0];
            for &bit in mask {
                let parent = if bit { FIRST } else { SECOND };
                child.copy_column(parent, next_column[parent]);
                next_column[parent] += 1;
            }
            child.copy(FIRST, |_| true, None);
        }
    }
    (child.queues, child.from_first)
}

/// These are the indices of the two parents.
const FIRST: usize = 0;
const SECOND: usize = 1;

/// A child under construction. A job is copied once, and keeps the site that it has in the parent it is copied from.
struct Child<'a> {
    parents: [&'a Allocation; 2],
    queues: Allocation,
    /// For each job that has been copied, whether it came from parent 1.
    from_first: Vec<Option<bool>>,
}

impl Child<'_> {
    fn take(&mut self, parent: usize, site: usize, job: JobId) {
        if self.from_first[job.index()].is_none() {
            self.from_first[job.index()] = Some(parent == FIRST);
            self.queues[site].push(job);
        }
    }

    /// Copies the wanted columns of a parent. With `sort_by`, what each queue gains is put in ascending width.
    fn copy(&mut self, parent: usize, is_wanted: impl Fn(usize) -> bool, sort_by: Option<&[Task]>) {
        for (site, queue) in self.parents[parent].iter().enumerate() {
            let before = self.queues[site].len();
            for (column, &job) in queue.iter().enumerate() {
                if is_wanted(column) {
                    self.take(parent, site, job);
                }
            }
            if let Some(tasks) = sort_by {
                self.queues[site][before..].sort_by_key(|job| tasks[job.index()].width);
            }
        }
    }

    fn copy_column(&mut self, parent: usize, column: usize) {
        for (site, queue) in self.parents[parent].iter().enumerate() {
            if let Some(&job) = queue.get(column) {
                self.take(parent, site, job);
            }
        }
    }
}
