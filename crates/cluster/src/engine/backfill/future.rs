//! When the running jobs, going by their time limits, will have left room for a job. Times are in whole seconds.
//!
//! Slurm does not look after each end. It takes the runs away in batches, whose window of time doubles, and plans the
//! job for the end of the first batch that leaves room.

use crate::engine::Engine;
use crate::engine::machine::{LimitEnd, Machine};
use crate::engine::queue::Terms;
use crate::selection::{NodeSet, Part, ShapeIndex};

const FIRST_WINDOW: i64 = 30;
/// A run that is past its limit is expected to end this long after it, which is the usual `KillWait`.
const KILL_WAIT: i64 = 30;

pub(super) struct Opening {
    pub start: i64,
    pub parts: Vec<Part>,
}

impl Engine {
    /// Finds room on the `usable` nodes, now or once some runs have ended. It may leave out room after `latest`.
    pub(super) fn first_opening(
        &mut self,
        terms: &Terms,
        usable: &NodeSet,
        latest: i64,
    ) -> Option<Opening> {
        let preemptable = self.preemptable_runs(terms, usable);
        if preemptable.is_empty() {
            return self.opening_among_runs(terms.shape, usable, latest);
        }
        if let Some(parts) = self.machine.choose(terms.shape, usable) {
            return Some(Opening { start: self.now.whole_secs(), parts });
        }
        for &index in &preemptable {
            self.machine.remove_run(index, &self.runs[index as usize]);
        }
        let opening = self.opening_among_runs(terms.shape, usable, latest);
        for &index in &preemptable {
            self.machine.add_run(index, &self.runs[index as usize]);
        }
        opening
    }

    fn opening_among_runs(
        &mut self,
        shape: ShapeIndex,
        usable: &NodeSet,
        latest: i64,
    ) -> Option<Opening> {
        let now = self.now.whole_secs();
        let earliest = self
            .outlook
            .earliest(&self.machine, shape, usable)
            .filter(|end| end.second <= latest)?;
        if earliest == LimitEnd::NONE
            && let Some(parts) = self.machine.choose(shape, usable)
        {
            return Some(Opening { start: now, parts });
        }
        let mut batches =
            Batches::new(&self.machine, usable, self.timers.phases.resolution.whole_secs())?;
        loop {
            let end = batches.next_end(&self.machine, usable).filter(|end| end.second <= latest)?;
            if end >= earliest
                && let Some(parts) = self.outlook.choose_at(end, &mut self.machine, shape, usable)
            {
                let start = if end.second > now {
                    end.second
                } else {
                    (end.second + KILL_WAIT).max(now + 1)
                };
                return Some(Opening { start, parts });
            }
        }
    }
}

struct Batches {
    /// Every window begins here.
    anchor: i64,
    window: i64,
    /// The ends before this position in the machine's list are in earlier batches, or on other nodes.
    position: usize,
}

impl Batches {
    /// `mark` is a time that Slurm's clock shows as a whole minute.
    fn new(machine: &Machine, usable: &NodeSet, mark: i64) -> Option<Self> {
        let position = machine.ends.iter().position(|&(_, node)| usable[node])?;
        let first = machine.ends[position].0.second;
        let anchor = first - (first - mark).rem_euclid(FIRST_WINDOW) + FIRST_WINDOW;
        Some(Self { anchor, window: FIRST_WINDOW, position })
    }

    /// A batch goes on to the first run on a usable node after which no run, on any node, ends within the window.
    fn next_end(&mut self, machine: &Machine, usable: &NodeSet) -> Option<LimitEnd> {
        let ends = &machine.ends[self.position..];
        while ends.first()?.0.second > self.anchor + self.window {
            self.window *= 2;
        }
        let within = count_while(ends, |end| end.second <= self.anchor + self.window);
        let (last_within, _) = ends[within - 1];
        // A run has an entry for each of its nodes.
        let its_entries = ends[..within].iter().rev().take_while(|&&(end, _)| end == last_within);
        let (earlier, later) = ends.split_at(within - its_entries.count());
        let is_usable = |&&(_, node): &&(LimitEnd, usize)| usable[node];
        let &(last, _) =
            later.iter().find(is_usable).or_else(|| earlier.iter().rfind(is_usable))?;
        self.position += count_while(ends, |end| end <= last);
        self.window *= 2;
        Some(last)
    }
}

/// Counts the first `ends` for which a bound `holds`. They are few as a rule, so it doubles its way out from the start.
fn count_while(ends: &[(LimitEnd, usize)], holds: impl Fn(LimitEnd) -> bool) -> usize {
    let mut reach = 1;
    while ends.get(reach).is_some_and(|&(end, _)| holds(end)) {
        reach *= 2;
    }
    let known = reach / 2;
    known + ends[known..reach.min(ends.len())].partition_point(|&(end, _)| holds(end))
}
