//! A queue that finds a job to fit a hole without scanning it: real logs queue tens of thousands.
//!
//! Jobs of one width share a lane, which keeps a tree of least estimates. With `w` distinct widths
//! queued, each operation costs O(w log n).

use gridloom_base::Time;
use rustc_hash::FxHashMap;

use super::lane::{Lane, VACANT};
use crate::job::Waiting;

/// A job fits if it is no wider than `free`, and either no longer than `length` or no wider than `extra`.
pub(super) struct Hole {
    pub free: u32,
    pub length: Time,
    pub extra: u32,
}

impl Hole {
    /// What is left beside the reservation of a blocked head.
    pub fn beside(head: &Waiting, pass: &super::Pass<'_>) -> Self {
        let (shadow_time, extra) = pass.machine.reservation(head.width, pass.now);
        Self { free: pass.free(), length: shadow_time - pass.now, extra }
    }

    /// Takes the job in, if it fits.
    pub fn admit(&mut self, job: &Waiting) -> bool {
        let extra = if job.estimate > self.length { job.width } else { 0 };
        let fits = job.width <= self.free && extra <= self.extra;
        if fits {
            (self.free, self.extra) = (self.free - job.width, self.extra - extra);
        }
        fits
    }
}

/// What a search needs of a lane, kept apart so that it scans little memory.
#[derive(Clone, Copy)]
struct Sign {
    width: u32,
    lane: u32,
    first_turn: u64,
    shortest: Time,
}

#[derive(Default)]
pub(super) struct BackfillQueue {
    /// Of the lanes that are not empty, narrowest first.
    signs: Vec<Sign>,
    lanes: Vec<Lane>,
    /// By width. A width keeps its lane, which then has the size that it needs.
    lane_numbers: FxHashMap<u32, u32>,
    head: Option<Waiting>,
    pushed: u64,
}

impl BackfillQueue {
    pub fn head(&self) -> Option<Waiting> {
        self.head
    }

    pub fn has_width_within(&self, free: u32) -> bool {
        self.signs.first().is_some_and(|sign| sign.width <= free)
    }

    pub fn push(&mut self, job: Waiting) {
        self.pushed += 1;
        let at = self.place_of(job.width);
        if self.signs.get(at).is_none_or(|sign| sign.width != job.width) {
            let lane = *self.lane_numbers.entry(job.width).or_insert(self.lanes.len() as u32);
            self.lanes.resize_with(self.lane_numbers.len(), Lane::default);
            self.signs.insert(
                at,
                Sign { width: job.width, lane, first_turn: self.pushed, shortest: VACANT },
            );
        }
        let sign = &mut self.signs[at];
        sign.shortest = sign.shortest.min(job.estimate);
        self.lanes[sign.lane as usize].push(self.pushed, job.job, job.estimate);
        self.head.get_or_insert(job);
    }

    pub fn pop_head(&mut self) {
        if let Some(head) = self.head {
            let at = self.place_of(head.width);
            self.take(at, self.lane(&self.signs[at]).front);
            self.head = self
                .signs
                .iter()
                .min_by_key(|sign| sign.first_turn)
                .map(|sign| self.job(sign, self.lane(sign).front));
        }
    }

    /// The head must not fit the hole.
    pub fn take_earliest(&mut self, hole: &Hole) -> Option<Waiting> {
        let (mut earliest, mut best) = (u64::MAX, None);
        for (at, sign) in self.signs_that_fit(hole) {
            if sign.first_turn < earliest {
                let lane = self.lane(sign);
                let slot = if sign.width <= hole.extra {
                    lane.front
                } else {
                    lane.first_within(hole.length)
                };
                if lane.turn(slot) < earliest {
                    (earliest, best) = (lane.turn(slot), Some((at, slot)));
                }
            }
        }
        best.map(|(at, slot)| self.take(at, slot))
    }

    /// The head must not fit the hole.
    pub fn take_shortest(&mut self, hole: &Hole) -> Option<Waiting> {
        let shortest_of = |(at, sign): (usize, &Sign)| {
            let slot = self.lane(sign).first_within(sign.shortest);
            (sign.shortest, self.lane(sign).turn(slot), at, slot)
        };
        let (.., at, slot) = self.signs_that_fit(hole).map(shortest_of).min()?;
        Some(self.take(at, slot))
    }

    pub fn list(&self, into: &mut Vec<Waiting>) {
        let jobs = self.signs.iter().flat_map(|sign| {
            self.lane(sign).queued().map(|slot| (self.lane(sign).turn(slot), self.job(sign, slot)))
        });
        super::list_by_turn(jobs, into);
    }

    fn lane(&self, sign: &Sign) -> &Lane {
        &self.lanes[sign.lane as usize]
    }

    fn job(&self, sign: &Sign, slot: usize) -> Waiting {
        let (job, estimate) = self.lane(sign).get(slot);
        Waiting { job, width: sign.width, estimate }
    }

    fn place_of(&self, width: u32) -> usize {
        self.signs.partition_point(|sign| sign.width < width)
    }

    fn signs_that_fit(&self, hole: &Hole) -> impl Iterator<Item = (usize, &Sign)> {
        let narrow = self.signs.iter().take_while(|sign| sign.width <= hole.free).enumerate();
        narrow.filter(|(_, sign)| (sign.width <= hole.extra) | (sign.shortest <= hole.length))
    }

    fn take(&mut self, at: usize, slot: usize) -> Waiting {
        let job = self.job(&self.signs[at], slot);
        let lane = &mut self.lanes[self.signs[at].lane as usize];
        lane.vacate(slot);
        match lane.shortest() {
            VACANT => _ = self.signs.remove(at),
            shortest => {
                self.signs[at] =
                    Sign { first_turn: lane.turn(lane.front), shortest, ..self.signs[at] }
            }
        }
        job
    }
}
