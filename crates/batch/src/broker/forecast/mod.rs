//! A site's tentative schedule under FCFS or EASY, kept while jobs are added at the end of its queue.
//!
//! A job at the end changes nothing before it starts. It starts in the first hole that it fits, and if
//! every pass during its run could have spared its processors, it changes nothing afterwards either.
//! Otherwise, only what follows the first pass that it disturbs is simulated again.

mod ends;
mod line;
mod sieve;

use std::ops::Range;

use ends::Ends;
use gridloom_base::Time;
use line::Line;

use super::delays::Delays;
use crate::job::Waiting;
use crate::site::Site;

/// Looking at this many passes costs about as much as one event.
const PASSES_PER_EFFORT: u64 = 64;

/// What a pass left over.
#[derive(Clone, Copy)]
struct Gap {
    time: Time,
    /// `Time::MAX` if no job was left waiting.
    shadow: Time,
    free: u32,
    extra: u32,
}

impl Gap {
    fn takes(&self, width: u32, end: Time) -> bool {
        width <= self.free && (end <= self.shadow || width <= self.extra)
    }

    fn fill(&mut self, width: u32, end: Time) {
        self.free -= width;
        self.extra -= if end > self.shadow { width } else { 0 };
    }
}

/// The site at some moment of the schedule.
struct Tail {
    machine: Ends,
    clock: Time,
    delays: Delays,
}

pub(super) struct Forecast {
    now: Time,
    /// Under FCFS, only `tail` is kept.
    backfills: bool,
    line: Line,
    /// One for each pass, up to the last start.
    gaps: Vec<Gap>,
    /// Just after the last start.
    tail: Tail,
}

impl Forecast {
    pub fn new(site: &Site, queued: &[Waiting], now: Time, backfills: bool, none: Delays) -> Self {
        let line = Line::new(site, now, none);
        let tail = Tail { machine: Ends::of(&site.machine), clock: now, delays: none };
        let mut forecast = Self { now, backfills, line, gaps: Vec::new(), tail };
        if backfills {
            queued.iter().for_each(|&job| forecast.line.push(job, now));
            forecast.tail = forecast.line.redo_from(now, &mut forecast.gaps);
        } else {
            queued.iter().for_each(|&job| forecast.add(job));
        }
        forecast
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.line.effort)
    }

    /// What `add` would lead to.
    pub fn probe(&mut self, job: Waiting, wants_start_only: bool) -> Delays {
        let (start, during) = self.place(&job);
        let mut delays = self.tail.delays;
        delays.add(&job, start, self.now);
        if !wants_start_only && let Some(disturbed) = self.first_disturbed(&job, start, during) {
            delays = self.line.try_from(disturbed, &job, start);
        }
        Delays { new_start: start, ..delays }
    }

    pub fn add(&mut self, job: Waiting) {
        let (start, during) = self.place(&job);
        let end = start + job.estimate;
        if !self.backfills {
            self.tail.machine.release_due(start);
            self.tail.machine.start(&job, start);
            self.tail.clock = start;
            return self.tail.delays.add(&job, start, self.now);
        }
        let is_inside = !during.is_empty() && during.end < self.gaps.len();
        let redone = self
            .first_disturbed(&job, start, during.clone())
            .or((!is_inside).then(|| start.min(self.tail.clock)));
        let kept =
            redone.map_or(during.end, |from| self.gaps.partition_point(|gap| gap.time < from));
        if redone.is_none() && self.gaps[kept].time > end {
            self.gaps.insert(kept, Gap { time: end, ..self.gaps[kept - 1] });
        }
        self.gaps[during.start.min(kept)..kept].iter_mut().for_each(|gap| gap.fill(job.width, end));
        self.line.push(job, start);
        match redone {
            Some(from) => {
                self.gaps.truncate(kept);
                self.tail = self.line.redo_from(from, &mut self.gaps);
            }
            None => self.tail.delays.add(&job, start, self.now),
        }
    }

    /// When a further job would start, and the passes from then until it ends. O(passes).
    fn place(&mut self, job: &Waiting) -> (Time, Range<usize>) {
        let first = self
            .gaps
            .iter()
            .position(|gap| gap.takes(job.width, gap.time + job.estimate))
            .unwrap_or(self.gaps.len());
        self.line.effort += 1 + first as u64 / PASSES_PER_EFFORT;
        let start = self.gaps.get(first).map_or_else(
            || self.tail.machine.reservation(job.width, self.tail.clock).0,
            |gap| gap.time,
        );
        (
            start,
            first
                ..first + self.gaps[first..].partition_point(|gap| gap.time < start + job.estimate),
        )
    }

    fn first_disturbed(&self, job: &Waiting, start: Time, during: Range<usize>) -> Option<Time> {
        self.gaps[during]
            .iter()
            .find(|gap| !gap.takes(job.width, start + job.estimate))
            .map(|gap| gap.time)
    }
}
