//! When the running jobs, going by their time limits, will have left room for a job.

use crate::engine::queue::Entry;
use crate::engine::{Engine, RunIndex};
use crate::selection::{NodeSet, Part};

/// The first batch takes the runs that end within this many seconds of the first, and each later one twice as many.
const FIRST_WINDOW: i64 = 30;

pub(super) struct Opening {
    /// The time is in whole seconds.
    pub start: i64,
    pub parts: Vec<Part>,
}

impl Engine {
    /// Finds room on the `usable` nodes, now or once some runs have ended.
    pub(super) fn first_opening(&mut self, entry: &Entry, usable: &NodeSet) -> Option<Opening> {
        let now = self.now.whole_secs();
        if let Some(parts) = self.machine.choose(entry.shape, usable) {
            return Some(Opening { start: now, parts });
        }
        if !self.machine.fits_when_idle(entry.shape, usable) {
            return None;
        }
        let mut removed = self.preemptable_runs(entry, usable);
        for &index in &removed {
            self.machine.give_back(&self.runs[index as usize].allocation.nodes);
        }
        let opening = match self.machine.choose(entry.shape, usable) {
            Some(parts) => Some(Opening { start: now, parts }),
            None => self.remove_in_batches(entry, usable, &mut removed),
        };
        for &index in &removed {
            self.machine.take(&self.runs[index as usize].allocation.nodes);
        }
        opening
    }

    fn remove_in_batches(
        &mut self,
        entry: &Entry,
        usable: &NodeSet,
        removed: &mut Vec<RunIndex>,
    ) -> Option<Opening> {
        let running = std::mem::take(&mut self.machine.running);
        let preempted = removed.clone();
        let is_in_the_way = |&(_, index): &(i64, RunIndex)| {
            let shares = &self.runs[index as usize].allocation.nodes;
            shares.iter().any(|share| usable[share.node]) && !preempted.contains(&index)
        };
        let mut ends = running.iter().copied().filter(is_in_the_way).peekable();
        let first_end = ends.peek().map_or(0, |&(end, _)| end);
        let past_a_mark =
            (first_end - self.timers.phases.resolution.whole_secs()).rem_euclid(FIRST_WINDOW);
        let anchor = first_end - past_a_mark + FIRST_WINDOW;

        let mut window = FIRST_WINDOW;
        let mut opening = None;
        while opening.is_none() && ends.peek().is_some() {
            let mut last_end = None;
            while let Some((end, index)) = ends.next_if(|&(end, _)| end <= anchor + window) {
                self.machine.give_back(&self.runs[index as usize].allocation.nodes);
                removed.push(index);
                last_end = Some(end);
            }
            window *= 2;
            let Some(last_end) = last_end else { continue };
            // A run that is past its limit is expected to end at any moment.
            let start = last_end.max(self.now.whole_secs() + 1);
            opening =
                self.machine.choose(entry.shape, usable).map(|parts| Opening { start, parts });
        }
        self.machine.running = running;
        opening
    }
}
