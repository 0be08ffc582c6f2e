//! A queue that finds a job to fit a hole without scanning it: real logs queue tens of thousands.
//!
//! Jobs of one width share a lane, which keeps a tree of least estimates. With `w` distinct widths
//! queued, each operation costs O(w log n).

use gridloom_base::{JobId, Time};

use crate::job::Waiting;

/// A job fits if it is no wider than `free`, and either no longer than `length` or no wider than `extra`.
pub(super) struct Hole {
    pub free: u32,
    pub length: Time,
    pub extra: u32,
}

#[derive(Default)]
pub(super) struct BackfillQueue {
    /// Narrowest first. None is empty.
    lanes: Vec<Lane>,
    /// Emptied lanes, kept for their memory.
    spare: Vec<Lane>,
    head: Option<Waiting>,
    pushed: u64,
}

impl BackfillQueue {
    pub fn head(&self) -> Option<Waiting> {
        self.head
    }

    pub fn has_width_within(&self, free: u32) -> bool {
        self.lanes.first().is_some_and(|lane| lane.width <= free)
    }

    pub fn push(&mut self, job: Waiting) {
        let lane = self.lane_of(job.width);
        if self.lanes.get(lane).is_none_or(|lane| lane.width != job.width) {
            let fresh = Lane { width: job.width, ..self.spare.pop().unwrap_or_default() };
            self.lanes.insert(lane, fresh);
        }
        self.pushed += 1;
        self.lanes[lane].push(self.pushed, job);
        self.head.get_or_insert(job);
    }

    pub fn pop_head(&mut self) {
        if let Some(head) = self.head {
            let lane = self.lane_of(head.width);
            self.take(lane, self.lanes[lane].front);
            let first = self.lanes.iter().min_by_key(|lane| lane.turn(lane.front));
            self.head = first.map(|lane| lane.get(lane.front));
        }
    }

    /// The head must not fit the hole.
    pub fn take_earliest(&mut self, hole: &Hole) -> Option<Waiting> {
        let mut best: Option<(u64, usize, usize)> = None;
        for (index, lane) in self.lanes_that_fit(hole) {
            if best.is_some_and(|(turn, ..)| turn < lane.turn(lane.front)) {
                continue;
            }
            let slot =
                if lane.width <= hole.extra { lane.front } else { lane.first_within(hole.length) };
            if best.is_none_or(|(turn, ..)| lane.turn(slot) < turn) {
                best = Some((lane.turn(slot), index, slot));
            }
        }
        best.map(|(_, lane, slot)| self.take(lane, slot))
    }

    /// The head must not fit the hole.
    pub fn take_shortest(&mut self, hole: &Hole) -> Option<Waiting> {
        let shortest_of = |(index, lane): (usize, &Lane)| {
            let slot = lane.first_within(lane.shortest());
            (lane.shortest(), lane.turn(slot), index, slot)
        };
        let (.., lane, slot) = self.lanes_that_fit(hole).map(shortest_of).min()?;
        Some(self.take(lane, slot))
    }

    pub fn list(&self, into: &mut Vec<Waiting>) {
        super::list_by_turn(self.lanes.iter().flat_map(Lane::queued), into);
    }

    fn lane_of(&self, width: u32) -> usize {
        self.lanes.partition_point(|lane| lane.width < width)
    }

    fn lanes_that_fit(&self, hole: &Hole) -> impl Iterator<Item = (usize, &Lane)> {
        let narrow = self.lanes.iter().take_while(|lane| lane.width <= hole.free).enumerate();
        narrow.filter(|(_, lane)| lane.width <= hole.extra || lane.shortest() <= hole.length)
    }

    fn take(&mut self, lane: usize, slot: usize) -> Waiting {
        let job = self.lanes[lane].take(slot);
        if self.lanes[lane].jobs.is_empty() {
            self.spare.push(self.lanes.remove(lane));
        }
        job
    }
}

const VACANT: Time = Time::MAX;

#[derive(Default)]
struct Lane {
    width: u32,
    /// By slot, in order of arrival, with those that have left. Each has its turn in the whole queue.
    jobs: Vec<(u64, JobId)>,
    /// The first slot that is not vacant.
    front: usize,
    /// A binary tree from index 1. Its second half holds each slot's estimate.
    least: Vec<Time>,
}

impl Lane {
    fn slots(&self) -> usize {
        self.least.len() / 2
    }

    fn shortest(&self) -> Time {
        self.least[1]
    }

    fn get(&self, slot: usize) -> Waiting {
        Waiting {
            job: self.jobs[slot].1,
            width: self.width,
            estimate: self.least[self.slots() + slot],
        }
    }

    fn turn(&self, slot: usize) -> u64 {
        self.jobs[slot].0
    }

    fn queued(&self) -> impl Iterator<Item = (u64, Waiting)> {
        (self.front..self.jobs.len())
            .map(|slot| (self.turn(slot), self.get(slot)))
            .filter(|(_, job)| job.estimate != VACANT)
    }

    /// There must be one.
    fn first_within(&self, length: Time) -> usize {
        let mut node = 1;
        while node < self.slots() {
            node = 2 * node + usize::from(self.least[2 * node] > length);
        }
        node - self.slots()
    }

    fn set(&mut self, slot: usize, estimate: Time) {
        let (mut node, mut least) = (self.slots() + slot, estimate);
        while node >= 1 && self.least[node] != least {
            self.least[node] = least;
            least = least.min(self.least[node ^ 1]);
            node /= 2;
        }
    }

    fn push(&mut self, turn: u64, job: Waiting) {
        if self.jobs.len() == self.slots() {
            self.close_gaps();
        }
        self.set(self.jobs.len(), job.estimate);
        self.jobs.push((turn, job.job));
    }

    /// Leaves at least half of the slots open, so that a push costs O(log n) amortised.
    fn close_gaps(&mut self) {
        let queued: Vec<_> = self.queued().collect();
        self.least = vec![VACANT; 2 * (2 * queued.len()).next_power_of_two().max(4)];
        self.jobs.clear();
        self.front = 0;
        queued.into_iter().for_each(|(turn, job)| self.push(turn, job));
    }

    fn take(&mut self, slot: usize) -> Waiting {
        let job = self.get(slot);
        self.set(slot, VACANT);
        if self.shortest() == VACANT {
            self.jobs.clear();
            self.front = 0;
        } else {
            while self.least[self.slots() + self.front] == VACANT {
                self.front += 1;
            }
        }
        job
    }
}
