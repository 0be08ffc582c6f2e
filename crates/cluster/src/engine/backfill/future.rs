//! When the running jobs, going by their time limits, will have left room for a job. Times are in whole seconds.
//!
//! Slurm does not look after each end. It takes the runs away in batches, whose window of time doubles, and plans the
//! job for the end of the first batch that leaves room.

use crate::engine::Engine;
use crate::engine::machine::{LimitEnd, Machine};
use crate::engine::queue::Terms;
use crate::selection::{NodeSet, Part, Room, ShapeIndex};

const FIRST_WINDOW: i64 = 30;
/// A run that is past its limit is expected to end this long after it, which is the usual `KillWait`.
const KILL_WAIT: i64 = 30;

pub(super) struct Opening {
    pub start: i64,
    pub parts: Vec<Part>,
}

/// When each node will have room for a part of one shape. It is kept while a pass tests copies of a job.
#[derive(Default)]
pub(super) struct Outlook {
    shape: Option<ShapeIndex>,
    ready_at: Vec<Option<LimitEnd>>,
    /// These are kept only to spare allocating them.
    times: Vec<LimitEnd>,
    ready: NodeSet,
    rooms: Vec<Room>,
}

impl Outlook {
    /// It must be told whenever the runs change.
    pub fn forget(&mut self) {
        self.shape = None;
    }

    /// When the job will first have a part's room on as many `usable` nodes as it needs.
    fn earliest(
        &mut self,
        machine: &Machine,
        shape: ShapeIndex,
        usable: &NodeSet,
    ) -> Option<LimitEnd> {
        if self.shape.replace(shape) != Some(shape) {
            self.ready_at.clear();
            self.ready_at.resize(usable.len(), None);
        }
        self.times.clear();
        for node in usable.ones() {
            self.times
                .push(*self.ready_at[node].get_or_insert_with(|| machine.ready_at(shape, node)));
        }
        match machine.shapes[shape].min_nodes as usize {
            1 => self.times.iter().copied().min(),
            count if count <= self.times.len() => {
                Some(*self.times.select_nth_unstable(count - 1).1)
            }
            _ => None,
        }
    }

    fn choose_at(
        &mut self,
        time: LimitEnd,
        machine: &mut Machine,
        shape: ShapeIndex,
        usable: &NodeSet,
    ) -> Option<Vec<Part>> {
        if self.rooms.is_empty() {
            self.rooms.clone_from(&machine.rooms);
            self.ready.grow(usable.len());
        }
        self.ready.clear();
        for node in usable.ones().filter(|&node| self.ready_at[node] <= Some(time)) {
            self.ready.insert(node);
            self.rooms[node] = machine.room_at(node, time);
        }
        machine.chooser.choose(&machine.shapes[shape], &self.ready, &self.rooms)
    }
}

impl Engine {
    /// Finds room on the `usable` nodes, now or once some runs have ended. It may leave out room after `latest`.
    pub(super) fn first_opening(
        &mut self,
        terms: &Terms,
        usable: &NodeSet,
        latest: i64,
        outlook: &mut Outlook,
    ) -> Option<Opening> {
        let preemptable = self.preemptable_runs(terms, usable);
        if preemptable.is_empty() {
            return self.opening_among_runs(terms.shape, usable, latest, outlook);
        }
        if let Some(parts) = self.machine.choose(terms.shape, usable) {
            return Some(Opening { start: self.now.whole_secs(), parts });
        }
        for &index in &preemptable {
            self.machine.remove_run(index, &self.runs[index as usize]);
        }
        outlook.forget();
        let opening = self.opening_among_runs(terms.shape, usable, latest, outlook);
        outlook.forget();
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
        outlook: &mut Outlook,
    ) -> Option<Opening> {
        let now = self.now.whole_secs();
        let earliest =
            outlook.earliest(&self.machine, shape, usable).filter(|end| end.second <= latest)?;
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
                && let Some(parts) = outlook.choose_at(end, &mut self.machine, shape, usable)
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
        let (last_within, _) =
            ends[ends.partition_point(|&(end, _)| end.second <= self.anchor + self.window) - 1];
        let (earlier, later) = ends.split_at(ends.partition_point(|&(end, _)| end < last_within));
        let is_usable = |&&(_, node): &&(LimitEnd, usize)| usable[node];
        let &(last, _) =
            later.iter().find(is_usable).or_else(|| earlier.iter().rfind(is_usable))?;
        self.position += ends.partition_point(|&(end, _)| end <= last);
        self.window *= 2;
        Some(last)
    }
}
