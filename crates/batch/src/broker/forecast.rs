//! A site's tentative schedule under FCFS or EASY, kept while jobs are added at the end of its queue.
//!
//! A job at the end changes nothing before it starts. It starts in the first hole that it fits, and if
//! every pass during its run could have spared its processors, it changes nothing afterwards either.
//! Otherwise, only what follows the first pass that it disturbs is simulated again.

use std::ops::Range;

use gridloom_base::{JobId, Time};

use crate::job::Waiting;
use crate::local::{Candidates, Easy, Pass, Queue};
use crate::machine::Machine;
use crate::site::Site;

/// Looking at this many passes costs about as much as one event.
const PASSES_PER_EFFORT: u64 = 64;

/// How much later than now the queued jobs start, in milliseconds.
#[derive(Clone, Copy, Default)]
pub(super) struct Delays {
    pub last_finish: Time,
    pub new_start: Time,
    pub sum: u128,
    /// By work.
    pub weighted: u128,
}

impl Delays {
    pub fn add(&mut self, job: &Waiting, start: Time, now: Time) {
        let delay = (start - now).wide();
        self.last_finish = self.last_finish.max(start + job.estimate);
        self.sum += delay;
        self.weighted = self.weighted.saturating_add(job.work().saturating_mul(delay));
    }
}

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
}

/// The site just after its last queued job has started.
struct Tail {
    machine: Machine,
    clock: Time,
    delays: Delays,
}

pub(super) struct Forecast {
    now: Time,
    /// The site's, as it is now.
    machine: Machine,
    backfills: bool,
    /// In the order of the queue, each with its start. Under FCFS, only `tail` is kept.
    jobs: Vec<(Waiting, Time)>,
    /// One for each pass, up to the last start.
    gaps: Vec<Gap>,
    tail: Tail,
    /// Empty between runs. It knows jobs by their index in `jobs`.
    queue: Easy,
    started: Vec<Waiting>,
    effort: u64,
}

impl Forecast {
    pub fn new(site: &Site, now: Time, backfills: bool) -> Self {
        let mut queued = Vec::new();
        site.queue.list(&mut queued);
        let tail = Tail { machine: site.machine.clone(), clock: now, delays: Delays::default() };
        let mut forecast = Self {
            now,
            machine: site.machine.clone(),
            backfills,
            jobs: Vec::new(),
            gaps: Vec::new(),
            tail,
            queue: Easy::new(Candidates::ByArrival),
            started: Vec::new(),
            effort: 0,
        };
        if backfills {
            queued.into_iter().for_each(|job| forecast.push(job, now));
            forecast.tail = forecast.run_from(now, true);
        } else {
            queued.into_iter().for_each(|job| forecast.add(job));
        }
        forecast
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    /// What `add` would lead to.
    pub fn probe(&mut self, job: Waiting, wants_start_only: bool) -> Delays {
        let (start, during) = self.place(&job);
        let mut delays = self.tail.delays;
        delays.add(&job, start, self.now);
        if !wants_start_only && let Some(disturbed) = self.first_disturbed(&job, start, during) {
            self.push(job, start);
            delays = self.run_from(disturbed, false).delays;
            self.jobs.pop();
        }
        Delays { new_start: start, ..delays }
    }

    pub fn add(&mut self, job: Waiting) {
        let (start, during) = self.place(&job);
        let end = start + job.estimate;
        if !self.backfills {
            self.tail.machine.release_due(start);
            self.tail.machine.start(job, start);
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
        for gap in &mut self.gaps[during.start.min(kept)..kept] {
            gap.free -= job.width;
            gap.extra -= if end > gap.shadow { job.width } else { 0 };
        }
        self.push(job, start);
        match redone {
            Some(from) => {
                self.gaps.truncate(kept);
                self.tail = self.run_from(from, true);
            }
            None => self.tail.delays.add(&job, start, self.now),
        }
    }

    fn push(&mut self, job: Waiting, start: Time) {
        self.jobs.push((Waiting { job: JobId::new(self.jobs.len()), ..job }, start));
    }

    /// When a further job would start, and the passes from then until it ends. O(passes).
    fn place(&mut self, job: &Waiting) -> (Time, Range<usize>) {
        let first = self
            .gaps
            .iter()
            .position(|gap| gap.takes(job.width, gap.time + job.estimate))
            .unwrap_or(self.gaps.len());
        self.effort += 1 + first as u64 / PASSES_PER_EFFORT;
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

    /// Simulates again all that starts at `from` or later.
    fn run_from(&mut self, from: Time, records: bool) -> Tail {
        let (mut machine, mut delays, mut clock) = (self.machine.clone(), Delays::default(), from);
        machine.release_due(from);
        for &(job, start) in &self.jobs {
            if start >= from {
                self.queue.push(job);
            } else {
                delays.add(&job, start, self.now);
                if start + job.estimate > from {
                    machine.start(job, start);
                }
            }
        }
        loop {
            self.effort += Pass::run(&mut self.queue, &mut machine, clock, &mut self.started);
            self.started.iter().for_each(|job| delays.add(job, clock, self.now));
            let head = self.queue.head();
            if records {
                self.started.iter().for_each(|job| self.jobs[job.job.index()].1 = clock);
                let (shadow, extra) = head
                    .filter(|_| machine.free() > 0)
                    .map_or((Time::MAX, 0), |head| machine.reservation(head.width, clock));
                self.gaps.push(Gap { time: clock, shadow, free: machine.free(), extra });
            }
            if head.is_none() {
                return Tail { machine, clock, delays };
            }
            clock = machine.next_end();
            machine.release_due(clock);
        }
    }
}
