//! A site's tentative schedule under EASY, kept while jobs are added at the end of its queue.
//!
//! A job at the end changes nothing before it starts. It starts in the first hole that it fits, and if
//! every pass during its run could have spared its processors, it changes nothing afterwards either.
//! Otherwise, only what follows the first pass that it disturbs is simulated again.

mod queue;
mod sieve;

use std::ops::Range;

use gridloom_base::Time;
use queue::PlannedQueue;

use super::delays::Delays;
use super::planned_machine::PlannedMachine;
use crate::Waiting;
use crate::site::Site;

/// Looking at this many passes costs about as much as one event.
const PASSES_PER_EFFORT: u64 = 64;

/// The processors that one pass of the scheduler left idle.
#[derive(Clone, Copy)]
struct Gap {
    time: Time,
    /// The shadow time, at which the head of the queue starts. It is `Time::MAX` if no job was left waiting.
    shadow: Time,
    free: u32,
    /// The extra processors, which the head does not need at the shadow time.
    extra: u32,
}

impl Gap {
    /// Whether a job that runs until `end` fits without delaying the head.
    fn takes(&self, width: u32, end: Time) -> bool {
        width <= self.free && (end <= self.shadow || width <= self.extra)
    }

    /// Takes away the processors of a job that runs until `end`.
    fn fill(&mut self, width: u32, end: Time) {
        self.free -= width;
        self.extra -= if end > self.shadow { width } else { 0 };
    }
}

/// The site at some moment of the schedule.
struct Moment {
    machine: PlannedMachine,
    clock: Time,
    delays: Delays,
}

/// Where a further job would go in the schedule.
struct Placement {
    start: Time,
    /// The indices of the gaps from its start until its end.
    passes: Range<usize>,
}

pub(super) struct Forecast {
    now: Time,
    queue: PlannedQueue,
    /// There is a gap for each pass, up to the last start.
    gaps: Vec<Gap>,
    /// The site just after the last start.
    tail: Moment,
}

impl Forecast {
    /// Plans the `queued` jobs. `no_delays` is the empty totals, which say whether the weighted sum is wanted.
    pub fn new(site: &Site, queued: &[Waiting], now: Time, no_delays: Delays) -> Self {
        let mut queue = PlannedQueue::new(site, now, no_delays);
        for &job in queued {
            queue.push(job, now);
        }
        let mut gaps = Vec::new();
        let tail = queue.redo_from(now, &mut gaps);
        Self { now, queue, gaps, tail }
    }

    /// The work done since the last call, counted in events.
    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.queue.effort)
    }

    /// The totals that adding `job` would lead to. With `wants_start_only`, only their `new_start` can be trusted.
    /// Every site is probed, as a bound from its remaining work would spare only 7% of the simulating.
    pub fn probe(&mut self, job: Waiting, wants_start_only: bool) -> Delays {
        let placement = self.place(&job);
        let start = placement.start;
        let mut delays = self.tail.delays;
        delays.add(&job, start, self.now);
        if !wants_start_only && let Some(disturbed) = self.first_disturbed(&job, &placement) {
            delays = self.queue.try_from(disturbed, &job, start);
        }
        Delays { new_start: start, ..delays }
    }

    /// Adds `job` at the end of the queue.
    pub fn add(&mut self, job: Waiting) {
        let placement = self.place(&job);
        let start = placement.start;
        let ends_before_tail =
            !placement.passes.is_empty() && placement.passes.end < self.gaps.len();
        if let Some(disturbed) = self.first_disturbed(&job, &placement) {
            self.add_and_redo(job, placement, disturbed);
        } else if ends_before_tail {
            self.add_in_gaps(job, placement);
        } else {
            self.add_and_redo(job, placement, start.min(self.tail.clock));
        }
    }

    /// Adds a job that only uses up idle processors, and moves no other.
    fn add_in_gaps(&mut self, job: Waiting, Placement { start, passes }: Placement) {
        let end = start + job.estimate;
        // The job's end brings a pass of its own, unless there is one at that time.
        if self.gaps[passes.end].time > end {
            self.gaps.insert(passes.end, Gap { time: end, ..self.gaps[passes.end - 1] });
        }
        for gap in &mut self.gaps[passes] {
            gap.fill(job.width, end);
        }
        self.queue.push(job, start);
        self.tail.delays.add(&job, start, self.now);
    }

    /// Adds a job, and simulates the schedule again from `from` on. It goes to the end, as the
    /// new plan rejoins the old one too late to spare more than about a third of the jobs.
    fn add_and_redo(&mut self, job: Waiting, Placement { start, passes }: Placement, from: Time) {
        let kept = self.gaps.partition_point(|gap| gap.time < from);
        self.gaps.truncate(kept);
        for gap in &mut self.gaps[passes.start.min(kept)..] {
            gap.fill(job.width, start + job.estimate);
        }
        self.queue.push(job, start);
        self.tail = self.queue.redo_from(from, &mut self.gaps);
    }

    /// Finds the first gap that takes a further job, or else its start after the tail, in O(passes).
    fn place(&mut self, job: &Waiting) -> Placement {
        let takes_job = |gap: &Gap| gap.takes(job.width, gap.time + job.estimate);
        let first = self.gaps.iter().position(takes_job).unwrap_or(self.gaps.len());
        self.queue.effort += 1 + first as u64 / PASSES_PER_EFFORT;
        let start = if let Some(gap) = self.gaps.get(first) {
            gap.time
        } else {
            let (enough_free_at, _) = self.tail.machine.reservation(job.width, self.tail.clock);
            enough_free_at
        };
        let pass_count = self.gaps[first..].partition_point(|gap| gap.time < start + job.estimate);
        Placement { start, passes: first..first + pass_count }
    }

    /// The time of the first pass during the job's run that could not have spared its processors.
    fn first_disturbed(&self, job: &Waiting, placement: &Placement) -> Option<Time> {
        let end = placement.start + job.estimate;
        let disturbed =
            self.gaps[placement.passes.clone()].iter().find(|gap| !gap.takes(job.width, end))?;
        Some(disturbed.time)
    }
}
