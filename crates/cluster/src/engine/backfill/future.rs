//! When the running jobs, going by their time limits, will have left room for a job.

use super::BackfillPass;
use crate::engine::queue::Terms;
use crate::engine::{Engine, RunIndex};
use crate::selection::{NodeSet, Part};

/// The first batch takes the runs that end within this many seconds of the first, and each later one twice as many.
const FIRST_WINDOW: i64 = 30;
/// A run that is past its limit is expected to end this many seconds after it, which is the usual `KillWait`.
const KILL_WAIT: i64 = 30;

pub(super) struct Opening {
    /// The time is in whole seconds.
    pub start: i64,
    pub parts: Vec<Part>,
}

#[derive(Default)]
pub(super) struct Releases;

impl Releases {
    pub fn forget(&mut self) {}
}

impl Engine {
    /// Finds room on the pass's usable nodes, now or once some runs have ended.
    pub(super) fn first_opening(
        &mut self,
        terms: &Terms,
        pass: &mut BackfillPass,
    ) -> Option<Opening> {
        let usable = &pass.usable;
        let now = self.now.whole_secs();
        if let Some(parts) = self.machine.choose(terms.shape, usable) {
            return Some(Opening { start: now, parts });
        }
        if !self.machine.fits_when_idle(terms.shape, usable) {
            return None;
        }
        let mut removed = self.preemptable_runs(terms, usable);
        for &index in &removed {
            self.machine.give_back(&self.runs[index as usize].allocation.nodes);
        }
        let opening = match self.machine.choose(terms.shape, usable) {
            Some(parts) => Some(Opening { start: now, parts }),
            None => self.remove_in_batches(terms, usable, &mut removed),
        };
        for &index in &removed {
            self.machine.take(&self.runs[index as usize].allocation.nodes);
        }
        opening
    }

    fn remove_in_batches(
        &mut self,
        terms: &Terms,
        usable: &NodeSet,
        removed: &mut Vec<RunIndex>,
    ) -> Option<Opening> {
        let running: Vec<(i64, RunIndex)> = self
            .machine
            .running
            .iter()
            .copied()
            .filter(|(_, index)| !removed.contains(index))
            .collect();
        let mut anchor = None;
        let mut window = FIRST_WINDOW;
        let mut position = 0;
        loop {
            let mut last_end = None;
            while let Some(&(end, index)) = running.get(position) {
                position += 1;
                let shares = &self.runs[index as usize].allocation.nodes;
                if !shares.iter().any(|share| usable[share.node]) {
                    continue;
                }
                let mark = self.timers.phases.resolution.whole_secs();
                let anchor = *anchor
                    .get_or_insert(end - (end - mark).rem_euclid(FIRST_WINDOW) + FIRST_WINDOW);
                self.machine.give_back(shares);
                removed.push(index);
                last_end = Some(end);
                if running.get(position).is_none_or(|&(next, _)| next > anchor + window) {
                    break;
                }
            }
            let last_end = last_end?;
            window *= 2;
            while running
                .get(position)
                .is_some_and(|&(next, _)| next > anchor.unwrap_or(0) + window)
            {
                window *= 2;
            }
            let now = self.now.whole_secs();
            let start = if last_end > now { last_end } else { (last_end + KILL_WAIT).max(now + 1) };
            if let Some(parts) = self.machine.choose(terms.shape, usable) {
                return Some(Opening { start, parts });
            }
        }
    }
}
