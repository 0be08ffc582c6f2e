//! A queue that finds a job to fit a hole without scanning it: real logs queue tens of thousands.
//!
//! Jobs of one width share a lane, which keeps a tree of least estimates. With `w` distinct widths
//! queued, each operation costs O(w log n). A job's turn counts the arrivals, and so gives its place
//! in the whole queue.

use gridloom_base::Time;
use rustc_hash::FxHashMap;

use super::hole::Hole;
use super::lane::{Lane, VACANT};
use crate::Waiting;

/// What a search needs of a lane, kept apart so that it scans little memory.
#[derive(Clone, Copy)]
struct LaneSummary {
    width: u32,
    /// An index into the queue's lanes.
    lane: u32,
    first_turn: u64,
    shortest: Time,
}

/// Where a job stands: its lane, by the index of the lane's summary, and its slot there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    summary: usize,
    slot: usize,
}

#[derive(Default)]
pub(super) struct BackfillQueue {
    /// There is one for each lane that is not empty, narrowest first.
    summaries: Vec<LaneSummary>,
    lanes: Vec<Lane>,
    /// A width keeps its lane when that is empty, so the lane keeps the capacity that it needs.
    lane_of_width: FxHashMap<u32, u32>,
    head: Option<Waiting>,
    pushed: u64,
}

impl BackfillQueue {
    pub fn head(&self) -> Option<Waiting> {
        self.head
    }

    pub fn has_width_within(&self, free: u32) -> bool {
        self.summaries.first().is_some_and(|narrowest| narrowest.width <= free)
    }

    pub fn push(&mut self, job: Waiting) {
        self.pushed += 1;
        let index = self.summary_index(job.width);
        if self.summaries.get(index).is_none_or(|summary| summary.width != job.width) {
            let lane = *self.lane_of_width.entry(job.width).or_insert(self.lanes.len() as u32);
            self.lanes.resize_with(self.lane_of_width.len(), Lane::default);
            let summary =
                LaneSummary { width: job.width, lane, first_turn: self.pushed, shortest: VACANT };
            self.summaries.insert(index, summary);
        }
        let summary = &mut self.summaries[index];
        summary.shortest = summary.shortest.min(job.estimate);
        self.lanes[summary.lane as usize].push(self.pushed, job.job, job.estimate);
        self.head.get_or_insert(job);
    }

    pub fn pop_head(&mut self) {
        let Some(head) = self.head else { return };
        let summary = self.summary_index(head.width);
        self.take(Place { summary, slot: self.lane(&self.summaries[summary]).front });
        let next = self.summaries.iter().min_by_key(|summary| summary.first_turn);
        self.head = next.map(|summary| self.job(summary, self.lane(summary).front));
    }

    /// Takes out the job that came first among those that fit. The head must not fit the hole.
    pub fn take_earliest(&mut self, hole: &Hole) -> Option<Waiting> {
        let mut earliest_turn = u64::MAX;
        let mut best = None;
        for (index, summary) in self.lanes_that_fit(hole) {
            if summary.first_turn >= earliest_turn {
                continue;
            }
            let lane = self.lane(summary);
            let any_length_fits = summary.width <= hole.extra;
            let slot = if any_length_fits { lane.front } else { lane.first_within(hole.length) };
            if lane.turn(slot) < earliest_turn {
                earliest_turn = lane.turn(slot);
                best = Some(Place { summary: index, slot });
            }
        }
        Some(self.take(best?))
    }

    /// Takes out the shortest job that fits, with ties by arrival. The head must not fit the hole.
    pub fn take_shortest(&mut self, hole: &Hole) -> Option<Waiting> {
        let shortest_of_lane = |(index, summary): (usize, &LaneSummary)| {
            let lane = self.lane(summary);
            let slot = lane.first_within(summary.shortest);
            (summary.shortest, lane.turn(slot), Place { summary: index, slot })
        };
        let (_, _, place) = self.lanes_that_fit(hole).map(shortest_of_lane).min()?;
        Some(self.take(place))
    }

    pub fn list(&self, into: &mut Vec<Waiting>) {
        let jobs = self.summaries.iter().flat_map(|summary| {
            let lane = self.lane(summary);
            lane.queued().map(|slot| (lane.turn(slot), self.job(summary, slot)))
        });
        super::list_by_turn(jobs, into);
    }

    fn lane(&self, summary: &LaneSummary) -> &Lane {
        &self.lanes[summary.lane as usize]
    }

    fn job(&self, summary: &LaneSummary, slot: usize) -> Waiting {
        let lane = self.lane(summary);
        Waiting { job: lane.job(slot), width: summary.width, estimate: lane.estimate(slot) }
    }

    /// Where the summary of this width is, or would go.
    fn summary_index(&self, width: u32) -> usize {
        self.summaries.partition_point(|summary| summary.width < width)
    }

    fn lanes_that_fit(&self, hole: &Hole) -> impl Iterator<Item = (usize, &LaneSummary)> {
        let narrow = self.summaries.iter().take_while(|summary| summary.width <= hole.free);
        // `|` tests both sides without a branch, which is quicker here than `||`.
        narrow
            .enumerate()
            .filter(|(_, lane)| (lane.width <= hole.extra) | (lane.shortest <= hole.length))
    }

    fn take(&mut self, Place { summary: index, slot }: Place) -> Waiting {
        let job = self.job(&self.summaries[index], slot);
        let summary = &mut self.summaries[index];
        let lane = &mut self.lanes[summary.lane as usize];
        lane.vacate(slot);
        if lane.is_empty() {
            self.summaries.remove(index);
        } else {
            summary.first_turn = lane.turn(lane.front);
            summary.shortest = lane.shortest();
        }
        job
    }
}
